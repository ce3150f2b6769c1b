import {
  arrayOf,
  decodeModel,
  expectModel,
  type LoadedModel,
  type ModelFile,
  type Provenance,
} from '../../learn/model-file.ts'
import type { EngineContext, Scheme } from '../../resolve/engine.ts'
import type { LinkSettings } from '../../resolve/entity-model.ts'
import { BERT_INPUT, type EncoderInput } from './pieces.ts'

const KIND = 'neural'
const LINKERS_KIND = 'neural-linking'
/** Covers the graphs' inputs and outputs, and every feature. Version 2 adds `input`, "her" and `shippedAs`. */
const VERSION = 2

/** The small weights over the shipped networks. They lie apart, so that fitting them again leaves the network alone. */
const SHIPPED_LINKERS = {
  neural: (): URL => new URL('../../../models/neural-linking.model', import.meta.url),
  large: (): URL => new URL('../../../models/large-linking.model', import.meta.url),
}
export type ShippedNetwork = keyof typeof SHIPPED_LINKERS

/** The small weights that turn a network's scores into entities. */
export interface Linkers {
  readonly defaultScheme: Scheme
  /** For each scheme that the model has learnt. */
  readonly schemes: Readonly<Partial<Record<Scheme, LinkSettings>>>
}

interface Encoder {
  /** Its dimensions, which only the trainer reads. */
  readonly shape: unknown
  readonly input: EncoderInput
}

interface Parameters extends Encoder, Linkers {
  readonly shippedAs?: ShippedNetwork | undefined
}

export interface NetworkModel extends Encoder {
  /** The ONNX graphs that find mentions and that score their antecedents. */
  readonly reader: Uint8Array
  readonly linker: Uint8Array
  /** The encoder's `tokenizer.json`. */
  readonly tokenizer: string
  /** Version 1 does, and later ones leave out the implausible. */
  readonly scoresAllPairs?: boolean
}

export interface NeuralModel extends NetworkModel, Parameters {}

export function neuralToModel(model: NeuralModel, provenance: Provenance): ModelFile<Parameters> {
  const { reader, linker, tokenizer, scoresAllPairs: _, ...parameters } = model
  const arrays = { reader, linker, tokenizer: new TextEncoder().encode(tokenizer) }
  return { kind: KIND, version: VERSION, provenance, parameters, arrays }
}

/** `network` is the id of the file that they were fitted over. */
export function linkersToModel(
  { defaultScheme, schemes }: Linkers,
  network: string,
  provenance: Provenance,
): ModelFile {
  return { kind: LINKERS_KIND, version: 1, provenance, parameters: { network, defaultScheme, schemes }, arrays: {} }
}

export function networkFromModel(loaded: LoadedModel): NetworkModel {
  const model = expectModel<Parameters>(loaded, KIND, VERSION)
  const bytesOf = (name: string): Uint8Array => arrayOf(model, name, Uint8Array)
  return {
    shape: model.parameters.shape,
    input: model.version === 1 ? BERT_INPUT : model.parameters.input,
    reader: bytesOf('reader'),
    linker: bytesOf('linker'),
    tokenizer: new TextDecoder().decode(bytesOf('tokenizer')),
    scoresAllPairs: model.version === 1,
  }
}

/**
 * A model's small weights, and an id for them and the network together. A shipped network takes the package's; one
 * from another release keeps those in its own file.
 */
export async function linkersOf(
  loaded: LoadedModel,
  { read, gunzip }: Pick<EngineContext, 'read' | 'gunzip'>,
): Promise<Linkers & { readonly id: string }> {
  const { shippedAs, defaultScheme, schemes } = expectModel<Parameters>(loaded, KIND, VERSION).parameters
  if (shippedAs) {
    const url = SHIPPED_LINKERS[shippedAs]()
    const file = await decodeModel(await read(url), url.href, gunzip)
    const { network, ...linkers } = expectModel<Linkers & { network: string }>(file, LINKERS_KIND, 1).parameters
    if (network === loaded.id) return { ...linkers, id: file.id.replace(LINKERS_KIND, shippedAs) }
  }
  return { defaultScheme, schemes, id: loaded.id }
}
