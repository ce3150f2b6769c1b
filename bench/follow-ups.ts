import { percent, print, table } from '../src/cli/terminal.ts'
import { loadCorpus } from '../src/corpora/load.ts'
import { isHeSheItOrThey, isInLastTurn } from '../src/corpora/marked.ts'
import { rangeOf, type TextRange } from '../src/document/document.ts'
import type { AnnotatedDocument } from '../src/document/entity.ts'
import { createResolver } from '../src/node/index.ts'
import type { Edit } from '../src/rewrite/types.ts'
import { turnsOf } from './text.ts'

const overlap = (a: TextRange, b: TextRange): number => Math.min(a.end, b.end) - Math.max(a.start, b.start)
const lengthOf = ({ start, end }: TextRange): number => end - start

/** For each pronoun of the last turn: whether it stands for anything, and what became of it. */
function verdictsOf({ document, entities }: AnnotatedDocument, edits: readonly Edit[]) {
  const { start: from } = document.sentences.find((_, sentence) => isInLastTurn(document, sentence))!
  return entities.flatMap(({ mentions }) => {
    const isPronoun = ({ start, end }: (typeof mentions)[number]): boolean =>
      end === start + 1 && isHeSheItOrThey(document.words[start]!.form)
    const names = mentions.filter((mention) => !isPronoun(mention)).map((mention) => rangeOf(document, mention))
    return mentions
      .filter((mention) => mention.start >= from && isPronoun(mention))
      .map((pronoun) => {
        const edit = edits.find((each) => !each.agreement && overlap(each, rangeOf(document, pronoun)) > 0)
        const isRight =
          edit && names.some((name) => 2 * overlap(name, edit.source) > Math.max(lengthOf(name), lengthOf(edit.source)))
        return { refers: names.length > 0, outcome: isRight ? 'right' : edit ? 'wrong' : 'left' }
      })
  })
}

/**
 * How the pronouns of follow-up questions are replaced, in the model-labelled chats. A name is right if it is taken from
 * a mention of the right thing. Further arguments: a split, and a model.
 */
export async function run(): Promise<void> {
  const [split = 'test', model] = process.argv.slice(3)
  const resolver = await createResolver({ model })
  const outcomes = new Map<string, string[]>()
  for (const key of await loadCorpus(`anaphora-chats:${split}`)) {
    const turns = turnsOf(key).map(({ speaker, text }) => ({ speaker, text }))
    const { edits } = await resolver.rewrite(turns[0]!.speaker ? { turns } : key.document.text)
    const history = turns.some(({ speaker }) => speaker === 'assistant') ? 'With answers' : 'Questions only'
    for (const { refers, outcome } of verdictsOf(key, edits)) {
      const row = refers ? history : 'Standing for no phrase'
      outcomes.set(row, [...(outcomes.get(row) ?? []), outcome])
    }
  }
  await resolver.dispose()
  const rows = [...outcomes].map(([row, all]) => [
    row,
    String(all.length),
    ...['right', 'wrong', 'left'].map((kind) => percent(all.filter((each) => each === kind).length / all.length)),
  ])
  print(table([['', 'Pronouns', 'Right', 'Wrong', 'Left alone'], ...rows.sort()]))
}
