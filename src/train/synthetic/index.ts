import type { AnnotatedDocument } from '../../document/entity.ts'
import type { Random } from '../../learn/random.ts'
import type { FirstNames } from '../neural/variation.ts'
import { makeAgreementText } from './agreement.ts'
import { makeEpisode } from './episodes.ts'

const EPISODE_SHARE = 0.65

/** A short made-up text with its links. The corpora hold only long, edited texts, and users bring others. */
export function makeSyntheticText(id: string, names: FirstNames, random: Random): AnnotatedDocument {
  return (random() < EPISODE_SHARE ? makeEpisode : makeAgreementText)(id, names, random)
}
