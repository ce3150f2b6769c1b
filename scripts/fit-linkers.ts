// Fits the small weights over a shipped network again: `npx tsx scripts/fit-linkers.ts neural`, or `large`.
// The network's scores are kept in checkpoints/, so only the first run is slow.
import { fileURLToPath } from 'node:url'
import { linkersToModel } from '../src/engines/neural/model.ts'
import { encodeModel } from '../src/learn/model-file.ts'
import { writeWhole } from '../src/node/files.ts'
import { DEV, fitAfresh, fittingData, readShipped, SEED, TRAIN } from './linkers.ts'

const shipped = await readShipped(process.argv[2])
const linkers = await fitAfresh(shipped, await fittingData(shipped))
const file = linkersToModel(linkers, shipped.id, { data: [...TRAIN, ...DEV], seed: SEED, settings: {} })
await writeWhole(fileURLToPath(new URL(`../models/${shipped.name}-linking.model`, import.meta.url)), await encodeModel(file))
