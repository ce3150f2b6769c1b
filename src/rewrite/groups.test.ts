import { expect, test } from 'vitest'
import { spanOf } from '../document/document.ts'
import { runToEnd } from '../document/steps.ts'
import { readDocuments, writeDocuments } from '../formats/index.ts'
import { entitiesOf } from '../names/entities.ts'
import { loadAnalysis } from '../node/analysis.ts'
import { rewrite } from '../node/index.ts'
import { segment } from '../text/segment.ts'
import { marked } from './testing/marked.ts'

const GROUP = { g: { members: ['a', 'b'] } }

test.each([
  ['{a Ann} met {b Bo}. {g They} talked.', 'Ann met Bo. Ann and Bo talked.'],
  ["{a Ann} met {b Bo}. {g They're} selling {g their} boat.", "Ann met Bo. Ann and Bo are selling Ann and Bo's boat."],
  ['{a Ann} met {b Bo}. {g Both} laughed.', 'Ann met Bo. Ann and Bo laughed.'],
  ['{a Ann} met {b Bo}. {g The two} laughed.', 'Ann met Bo. Ann and Bo laughed.'],
  ['{a Ann} met {b Bo}. We like both of {g them}.', 'Ann met Bo. We like both Ann and Bo.'],
  ['{a Ann} met {b Bo}. The two of {g them} left.', 'Ann met Bo. Ann and Bo left.'],
  ['{a Ann} met {b Bo}. {g They} {g both} left.', 'Ann met Bo. Ann and Bo both left.'],
  ['{a A nurse} met {b a porter}. {g They} left.', 'A nurse met a porter. The nurse and the porter left.'],
  ['{a Ann} met {b {a her} son}. {g They} left.', "Ann met Ann's son. Ann and Ann's son left."],
  ['{a Ann} met {b him}. {g They} left.', 'Ann met him. They left.'],
])('%s', async (source, expected) => {
  expect((await rewrite(marked(source, GROUP))).text).toBe(expected)
})

test('a group and its members are reported, though each is mentioned once', async () => {
  const { parse, describer } = await loadAnalysis()
  const { text, entities } = marked('{a Ann} met {b Bo} in {c Oslo}. {g They} talked.')
  const document = parse(segment(text))
  const phrases = entities.map(({ mentions }) => describer(document)(spanOf(document, mentions[0])))
  const linking = { entities: [[0], [1], [2], [3]], links: [] }
  const found = runToEnd(
    entitiesOf(document, { phrases, linking, groups: [{ entity: 3, members: [0, 1], confidence: 0.7 }] }, {}),
  )
  expect(found).toMatchObject([
    { id: 'e0', name: 'Ann' },
    { id: 'e1', name: 'Bo' },
    { name: 'Ann and Bo', number: 'plural', splitAntecedents: ['e0', 'e1'], mentions: [{ nameConfidence: 0.7 }] },
  ])
})

test('members pass from a result to CoNLL-U and back', () => {
  const result = JSON.stringify(marked('{a Ann} met {b Bo}. {g They} talked.', GROUP))
  const conllu = writeDocuments(readDocuments(result, { format: 'json' }), 'conllu')
  expect(conllu).toMatch(/\tThey\t.*SplitAnte=\w+<(\w+),\w+<\1/)
  const { entities } = JSON.parse(writeDocuments(readDocuments(conllu, { format: 'conllu' }), 'json'))
  expect(entities[2].members).toEqual([entities[0].id, entities[1].id])
})
