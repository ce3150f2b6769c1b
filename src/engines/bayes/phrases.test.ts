import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { textOf } from '../../document/document.ts'
import { BadHeadMiner, floorFor, HALLS_RATINGS } from '../../experiments/hall/bad-heads.ts'
import { loadAnalysis } from '../../node/analysis.ts'
import { documentOfTrees } from '../../syntax/testing/bracketed.ts'
import { segment } from '../../text/segment.ts'
import { nounPhrasesOfDependencies } from './dependency-phrases.ts'
import { effectiveHead } from './evidence.ts'
import { HALLS_BAD_HEADS } from './settings.ts'
import { nounPhrasesOfTrees } from './tree-phrases.ts'

const outermost = (tree) => nounPhrasesOfTrees(documentOfTrees(tree))[0]

const HALLS_EXAMPLES = [
  ['Perpetual preferred shares', '(NP (JJ Perpetual) (JJ preferred) (NNS shares))', 'shares'],
  ['Toronto cable television', '(NP (NNP Toronto) (NN cable) (NN television))', 'television'],
  [
    "General Motor Corp.'s beleaguered Buick division",
    "(NP (NP (NNP General) (NNP Motor) (NNP Corp.) (POS 's)) (JJ beleaguered) (NNP Buick) (NN division))",
    'division',
  ],
  ['the vice president', '(NP (DT the) (NN vice) (NN president))', 'president'],
  ['the president', '(NP (DT the) (NN president))', 'president'],
  ['American Express Co.', '(NP (NNP American) (NNP Express) (NNP Co.))', 'co'],
]

describe('from trees', () => {
  test.each(HALLS_EXAMPLES)('the head of %s', (_, tree, head) => {
    expect(outermost(tree).headWord).toBe(head)
  })

  test.each([
    ['(NP (NNS calls) (SBAR (IN for) (S (NP (NN salt)))))', { headWord: 'calls' }],
    ["(NP (NP (NNP Ada) (POS 's)) (CD two))", { headWord: 'two', determiner: 'POSS' }],
    ['(NP (DT An) (NN owl))', { determiner: 'a', leftNoun: undefined }],
    ['(NP (PDT all) (DT the) (NNS owls))', { determiner: 'the' }],
    ['(NP (PRP$ her) (NN barn) (NN owl))', { determiner: 'POSS', leftNoun: 'barn' }],
    ['(NP (NP (NNS cats)) (CC and) (NP (NNS dogs)))', { headWord: 'cats', coordinated: true }],
    ['(NP (NN oil) (CC and) (NN gas) (NNS prices))', { headWord: 'prices', coordinated: false }],
    [
      '(NP (NP (JJ new) (NNS maps)) (PP (IN of) (NP (DT the) (NN moon))))',
      { determiner: 'none', prepositions: ['of'], openWords: new Set(['new', 'maps', 'moon']) },
    ],
  ])('%s', (tree, expected) => {
    expect(outermost(tree)).toMatchObject(expected)
  })

  test('each head gives its largest phrase, and pronouns give none', () => {
    const document = documentOfTrees(
      '(S (NP (PRP She)) (VP (VBD gave) (NP (DT that)) (NP (NP (DT a) (NN map)) (PP (IN of) (NP (NNP Peru))))))',
    )
    expect(nounPhrasesOfTrees(document).map((phrase) => textOf(document, phrase))).toEqual(['a map of Peru', 'Peru'])
  })
})

describe('from the parser', async () => {
  const { parse, describer } = await loadAnalysis()
  const phrasesOf = (text) => nounPhrasesOfDependencies(parse(segment(text)), describer)

  test.each([...HALLS_EXAMPLES, ['Barack Obama', '', 'obama']])('the head of %s', (text, _, head) => {
    expect(phrasesOf(`They wrote about ${text} in the morning.`)[0].headWord).toBe(head)
  })

  test('a preposition goes with the phrase that it modifies', () => {
    expect(phrasesOf('The mayor of Oslo thanked her.').map(({ prepositions }) => prepositions)).toEqual([['of'], []])
  })
})

describe('bad heads', () => {
  test('give way to the noun on their left, if there is one', () => {
    const bad = new Set(HALLS_BAD_HEADS)
    expect(effectiveHead(outermost('(NP (NNP American) (NNP Express) (NNP Co.))'), bad)).toBe('express')
    expect(effectiveHead(outermost('(NP (DT the) (NN unit))'), bad)).toBe('unit')
  })

  test("Table 3's scores follow from its counts, and its floor from its size", () => {
    const printed = [0.714757, 0.705299, 0.683439, 0.654137, 0.623342, 0.594813, 0.589626, 0.4575, 0.444256]
    expect(HALLS_RATINGS.map(({ score }) => Number(score.toFixed(6)))).toEqual(printed)
    expect([30e6, 1.5e6, 1000].map(floorFor)).toEqual([40_000, 2000, 20])
  })

  test('the linear miner counts what Algorithm 2 does pair by pair', () => {
    const word = fc.constantFrom('co', 'acme', 'stock', 'constructor')
    const phrase = fc.record({ headWord: word, leftNoun: fc.option(word, { nil: undefined }) })
    fc.assert(
      fc.property(fc.array(fc.array(phrase), { maxLength: 3 }), (documents) => {
        const expected = new Map()
        const raise = (head, bad) => {
          const [matched, before] = expected.get(head) ?? [0, 0]
          expected.set(head, [matched + 1, before + bad])
        }
        const miner = new BadHeadMiner()
        for (const phrases of documents) {
          miner.add(phrases)
          phrases.forEach((n, place) => {
            for (const a of phrases.slice(0, place)) {
              if (n.leftNoun === a.headWord) raise(n.headWord, 1)
              if (a.leftNoun === n.headWord) raise(a.headWord, 1)
              if (a.headWord === n.headWord) for (const { headWord } of [n, a]) raise(headWord, 0)
            }
          })
        }
        expect(new Map(miner.ratings(1).map(({ head, matched, bad }) => [head, [matched, bad]]))).toEqual(expected)
      }),
    )
  })
})
