// Fits the small weights over a shipped network again: `npx tsx scripts/fit-linkers.ts neural`, or `large`.
// With the path of a trained model after the name, that one is shipped first.
// The network's scores are kept in checkpoints/, so only the first run is slow.
import { fileURLToPath } from 'node:url'
import { linkersToModel } from '../src/engines/neural/model.ts'
import { encodeModel } from '../src/learn/model-file.ts'
import { writeWhole } from '../src/node/files.ts'
import { CHATS, DEV, fitAfresh, fittingData, networkNamed, readShipped, SEED, TRAINING } from './linkers.ts'
import { shipNetwork } from './networks.ts'

const [name, trained] = process.argv.slice(2)
if (trained) await shipNetwork(networkNamed(name), trained)
const shipped = await readShipped(name)
const linkers = await fitAfresh(shipped, await fittingData())
const file = linkersToModel(linkers, shipped.id, {
  data: [...TRAINING, CHATS, ...DEV],
  seed: SEED,
  settings: {},
})
await writeWhole(
  fileURLToPath(new URL(`../models/${shipped.name}-linking.model`, import.meta.url)),
  await encodeModel(file),
)
