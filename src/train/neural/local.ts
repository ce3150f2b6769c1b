import { readModel } from '../../api/analysis.ts'
import { linkersOf, type NetworkModel, type NeuralModel, networkFromModel } from '../../engines/neural/model.ts'
import { type Network, openNetwork } from '../../engines/neural/network.ts'
import { loadRuntime } from '../../engines/neural/runtime.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { nodePlatform } from '../../node/platform.ts'

/** A model with its small weights, and the id of its file. */
export async function readNeural(url: URL): Promise<{ model: NeuralModel; id: string }> {
  const loaded = await readModel(nodePlatform.read, url, nodePlatform.gunzip)
  const { defaultScheme, schemes } = await linkersOf(loaded, nodePlatform)
  return { model: { ...networkFromModel(loaded), defaultScheme, schemes }, id: loaded.id }
}

/** The network as it will run for users, outside any engine. */
export async function openLocally(model: NetworkModel, threads?: number): Promise<Network> {
  const { describer } = await loadAnalysis()
  return openNetwork(
    model,
    await loadRuntime({ describer, read: nodePlatform.read, platform: 'node', threads }),
    threads,
  )
}
