import type { Option } from 'commander'
import type { ModelFile } from '../learn/model-file.ts'
import type { TrainingJob } from '../train/job.ts'

/** What each `cli/train-<engine>.ts` exports as `trainer`. */
export interface Trainer {
  /** Options of `train` that only this engine takes. */
  readonly options: readonly Option[]
  /** The arguments of `train` that make the shipped model, less `--engine` and `--out`, if one run makes it. */
  readonly shipped?: readonly string[]
  train(job: TrainingJob): Promise<ModelFile>
}
