import { describe, expect, test } from 'vitest'
import { rewrite } from '../node/index.ts'
import { marked, markedTurns, withEdits } from './testing/marked.ts'

/** Each case is a marked text and what it must become; without the latter, it must stay as it is. */
function check(title: string, cases: string[][], options = {}) {
  describe(title, () => {
    test.each(cases.map(([source, expected]) => [source, expected]))('%s', async (source, expected) => {
      const given = marked(source)
      const { text, edits } = await rewrite(given, options)
      expect(text).toBe(expected ?? given.text)
      expect(withEdits(given.text, edits)).toBe(text)
    })
  })
}

check('a name or description that is cut or borrowed still reads well', [
  ['{a Garcia et al.} slept. {a They} were tired.', 'Garcia et al. slept. Garcia et al. were tired.'],
  ['We grew {a E. coli} and froze {a it}.', 'We grew E. coli and froze E. coli.'],
  ['{a Mom} called. I told {a her}.', 'Mom called. I told Mom.'],
  ['We fed {a two cats} and washed {a them}.', 'We fed two cats and washed the two cats.'],
  ['We bought {a two litres} and drank {a them}.', 'We bought two litres and drank two litres.'],
  ["To sell {a one's house} is to lose {a it}.", "To sell one's house is to lose one's house."],
  [
    '{a The envoys of Chad, Mali and Niger} met. {a They} left.',
    'The envoys of Chad, Mali and Niger met. The envoys of Chad, Mali and Niger left.',
  ],
  [
    'We saw {a a man armed with a very old and very rusty rifle}. {a He} sat.',
    'We saw a man armed with a very old and very rusty rifle. The man sat.',
  ],
  [
    '{a Each tenant} locks {b {a his} or {a her} door} and bolts {b it}.',
    'Each tenant locks his or her door and bolts his or her door.',
  ],
  [
    'Who {a This Book} Is For\n\n{a The book} is short. Read {a it}.',
    'Who This Book Is For\n\nThe book is short. Read the book.',
  ],
  [
    'Life and {a family}\n\n{a The family} moved. We met {a the family} and liked {a it}.',
    'Life and family\n\nThe family moved. We met the family and liked the family.',
  ],
  ['{a The lava itself} was hot, and {a it} glowed.', 'The lava itself was hot, and the lava glowed.'],
  ['{a Garcia} spoke of {a Garcia et al.}, and {a he} left.', 'Garcia spoke of Garcia et al., and Garcia left.'],
  ['We rang {a the um sales team} and thanked {a them}.', 'We rang the um sales team and thanked the sales team.'],
  ['Take {a 1 onion} and chop {a it}.', 'Take 1 onion and chop the onion.'],
  ['{a Presidents} Bush and Clinton met. {a They} left.'],
])

check('names stay whole', [
  ['{a Sir Tom Holt OBE} sang. {a He} bowed.', 'Sir Tom Holt OBE sang. Sir Tom Holt bowed.'],
  ['{a Historian Eric Holt} wrote. {a He} left.', 'Historian Eric Holt wrote. Eric Holt left.'],
  ['We met {a the Russian Vera Voronina}. {a She} left.', 'We met the Russian Vera Voronina. Vera Voronina left.'],
  ['Mayor of {a Koszalin Piotr Lis} spoke. {a He} left.', 'Mayor of Koszalin Piotr Lis spoke. Piotr Lis left.'],
  ['In June 2006 {a Selena} sang. {a She} left.', 'In June 2006 Selena sang. Selena left.'],
  ['We flew {a the Junkers Ju 86}. {a It} shook.', 'We flew the Junkers Ju 86. The Junkers Ju 86 shook.'],
  ['We met {a King of Kent}. We paid {a him}.', 'We met King of Kent. We paid the King of Kent.'],
  ['We sang the anthem {a A Litany}, and liked {a it}.', 'We sang the anthem A Litany, and liked A Litany.'],
  ['{a The rescue charity Sea-Eye} renamed {a its} ship.', "The rescue charity Sea-Eye renamed Sea-Eye's ship."],
  ['We played {a the single} Down in {a It} twice.'],
  ['{a The trio} rested, and {a they} often sang songs.', 'The trio rested, and the trio often sang songs.'],
  [
    "{a The United Kingdom's Queen Elizabeth II} spoke. {a The Queen} said {a she} would go.",
    "The United Kingdom's Queen Elizabeth II spoke. The Queen said Queen Elizabeth II would go.",
  ],
  [
    '{a The California Department of Corrections and Rehabilitation} ({a CDCR}) did not name him. We called {a it}.',
    'The California Department of Corrections and Rehabilitation (CDCR) did not name him. We called the California Department of Corrections and Rehabilitation.',
  ],
  [
    'He served {a Premiers Herbert Greenfield} and John Brownlee. He left {a his} cabinet.',
    "He served Premiers Herbert Greenfield and John Brownlee. He left Herbert Greenfield's cabinet.",
  ],
  [
    'If you could build {a an electronic brain capable of making decisions}, how would you build {a it}?',
    'If you could build an electronic brain capable of making decisions, how would you build the electronic brain?',
  ],
  ['{a How many employees} were there? We met {a them}.'],
  ['The offenders, {a some of whom} are the very worst, cannot hide. We know {a them}.'],
  [
    'Lieutenant General {a Sir James McCay} KCMG (1864 – 1930) was a lawyer. {a He} left.',
    'Lieutenant General Sir James McCay KCMG (1864 – 1930) was a lawyer. Sir James McCay left.',
  ],
  ['{a Bishop Emeritus Tom Holt} died. We knew {a him}.', 'Bishop Emeritus Tom Holt died. We knew Tom Holt.'],
  ['He worked with Tom Holt, {a whose brother} married {a his} sister.'],
  [
    'A Belarusian poet spoke. {a Belarusian musicians} played between {a their} speeches.',
    "A Belarusian poet spoke. Belarusian musicians played between Belarusian musicians' speeches.",
  ],
  [
    'We saw more measles cases. {a Measles} affects the lungs, and {a it} spreads fast.',
    'We saw more measles cases. Measles affects the lungs, and measles spreads fast.',
  ],
  [
    'Praise came from {a Organisation of Islamic Cooperation} ({a OIC}) head Tom Holt. {a The OIC} met, and {a it} voted.',
    'Praise came from Organisation of Islamic Cooperation (OIC) head Tom Holt. The OIC met, and the Organisation of Islamic Cooperation voted.',
  ],
  [
    "{a Montana's Ballot Interference Prevention Act} passed. {a The BIPA} is strict, and we read {a it}.",
    "Montana's Ballot Interference Prevention Act passed. The BIPA is strict, and we read Montana's Ballot Interference Prevention Act.",
  ],
  [
    'Montana passed {a its 2018 Ballot Prevention Act}. {a The BPA} is strict, and we read {a it}.',
    'Montana passed its 2018 Ballot Prevention Act. The BPA is strict, and we read the Ballot Prevention Act.',
  ],
  [
    'They studied {a cytochrome c oxidase} ({a COX}), and they sequenced {a it}.',
    'They studied cytochrome c oxidase (COX), and they sequenced cytochrome c oxidase.',
  ],
  [
    '{a New Orleans officials} spoke. We thanked {a them}.',
    'New Orleans officials spoke. We thanked New Orleans officials.',
  ],
  ['{a Former Obama aides} spoke. We thanked {a them}.', 'Former Obama aides spoke. We thanked former Obama aides.'],
  [
    'He flipped {a the Mack truck he had been driving} on {a its} side.',
    "He flipped the Mack truck he had been driving on the Mack truck's side.",
  ],
  [
    'We saw {a the film you told us about}, and we liked {a it}.',
    'We saw the film you told us about, and we liked the film.',
  ],
  [
    'We accept {a the orderly transfer of power as called for in the charter}, and defend {a it}.',
    'We accept the orderly transfer of power as called for in the charter, and defend the orderly transfer of power.',
  ],
  ['{a Such a scheme} is lawful, but {a it} has failed.', 'Such a scheme is lawful, but such a scheme has failed.'],
  [
    'He regretted {a the murder of journalist Omar Reyes}, but denied ordering {a it}.',
    'He regretted the murder of journalist Omar Reyes, but denied ordering the murder of journalist Omar Reyes.',
  ],
  [
    'He accepted blame for {a the murder of journalist Kemal Oduya} but did not say he had ordered {a it}.',
    'He accepted blame for the murder of journalist Kemal Oduya but did not say he had ordered the murder.',
  ],
  ['As {a president}, {a he} is immune.', 'As president, he is immune.'],
  ['{a Omar} wrote, "[T]{a he} House is moving."', 'Omar wrote, "[T]he House is moving."'],
  ['Ask {a the guest} about {a his} / {a her} diet.', 'Ask the guest about his / her diet.'],
  [
    'They won six {a American League} ({a AL}) pennants. He led {a the AL}, and praised {a it}.',
    'They won six American League (AL) pennants. He led the AL, and praised the American League.',
  ],
  [
    'He left it to {a the 1900 Republican National Convention}. {a It} met in June.',
    'He left it to the 1900 Republican National Convention. The Republican National Convention met in June.',
  ],
])

check(
  'a description or short name that needs no other stays',
  [
    [
      'We met {a Ada King}. {a The daughter of a poet}, {a King} loved sums.',
      'We met Ada King. The daughter of a poet, Ada King loved sums.',
    ],
    ['We met {a Ada King}. Tom thanked {a his wife}, Sarah Ford.'],
    ['We heard {a Gipsy}. He joined {a Sabda} (later Gipsy).'],
    ['We met {a Rachel Louise Carson}. We read {a Rachel Carson}.'],
    ["We saw {a the Queen's Own Hussars}. He joined the Queen's {a Own Hussars}."],
    ['We met {a Tomasz and Marek Sekielski}. We paid {a Tomasz Sekielski}.'],
    [
      'We left {a the United States}. We met {a US} citizens.',
      'We left the United States. We met United States citizens.',
    ],
  ],
  { descriptions: true },
)

check(
  'a name does not run into the next one',
  [
    ['Today, Chief Executive of {a Hong Kong} Carrie Lam spoke. She thanked {a Hong Kong}.'],
    ['Ann Lu of Marriage Equality Coalition {a Taiwan} said so. The legislature of {a Taiwan} voted.'],
    ['The effort was in vain, {a Cyprus} Mail reported. The plan involves Greece, {a Cyprus} and Israel.'],
    ['The fact that {a U.S.} Secretary of State Ruth Calloway came pleased the {a U.S.} unions.'],
    ['{a Soleimani} left. {a General Soleimani and his Quds Force} were blamed. We met {a Soleimani}.'],
  ],
  { descriptions: true },
)

check(
  'a short name stays after "a" or "an"',
  [
    [
      '{a The National Basketball Association} grew. He was an {a NBA} champion, and left {a the NBA}.',
      'The National Basketball Association grew. He was an NBA champion, and left the National Basketball Association.',
    ],
    [
      '{a Human Rights Watch} spoke. An {a HRW} report followed. So did {a HRW}.',
      'Human Rights Watch spoke. An HRW report followed. So did Human Rights Watch.',
    ],
  ],
  { descriptions: true },
)

check('possessives', [
  ['We asked the firms. {a Most} continued to use manually guided knives to do {a their} cutting.'],
  ['{a Nadia} lost {a her} umbrella. A porter helped {a her}.', "Nadia lost Nadia's umbrella. A porter helped Nadia."],
  [
    '{a Nadia} sang. We gave {a her} a prize for {a her} very first song.',
    "Nadia sang. We gave Nadia a prize for Nadia's very first song.",
  ],
  ['{a Nadia} stayed. We let {a her} go and saw {a her} leave.', 'Nadia stayed. We let Nadia go and saw Nadia leave.'],
  ['{a Nadia} says the coat is {a hers}.', "Nadia says the coat is Nadia's."],
  ['{a James} says the coat is {a his}.', "James says the coat is James's."],
  ['{a Bakers} chill {a their} pastries.', "Bakers chill bakers' pastries."],
  ['{a The children} lost {a their} ball.', "The children lost the children's ball."],
  ['{a The boss} lost {a his} hat.', "The boss lost the boss's hat."],
  ['{a Felix and Irene} sold {a their} boat.', "Felix and Irene sold Felix and Irene's boat."],
  ['{a The United States} closed {a its} ports.', "The United States closed the United States' ports."],
  ["{a McDonald's} changed {a its} menu.", "McDonald's changed McDonald's menu."],
  ['{a Nadia} didn’t find {a her} hat.', 'Nadia didn’t find Nadia’s hat.'],
  ["{a Nadia's} hat fell, and {a she} caught it.", "Nadia's hat fell, and Nadia caught it."],
])

const afterAnn = (marked, name) => [
  `{a Ann} ran. ${marked.replace('her', '{a her}')}`,
  `Ann ran. ${marked.replace('her', name)}`,
]

check(
  'object "her" before a noun',
  [
    'Tom met her three years later.',
    'Tom saw her years ago.',
    'Tom visits her three times a week.',
    'Tom spoke to her many times.',
    'Tom saw her last night.',
    'Tom saw her yesterday.',
    'Tom married her 10 months after they met.',
    'Tom met her one day in May.',
    'Tom called her back.',
    'Tom walked her home.',
    'Tom told her stories.',
  ].map((sentence) => afterAnn(sentence, 'Ann')),
)

check(
  'possessive "her" before the same nouns',
  [
    'Tom remembers her three years in Rome.',
    'Tom described her last year at school.',
    'Tom spoke of her many years after college.',
    'Tom met her three sons later.',
    'Tom watched her every move.',
    'Tom rubbed her back.',
    'Tom sold her home.',
    'Tom told her father.',
  ].map((sentence) => afterAnn(sentence, "Ann's")),
)

check('contractions', [
  ["{a Nadia} called. {a She}'s late.", 'Nadia called. Nadia is late.'],
  ["{a Nadia} called. {a She}'s running late.", 'Nadia called. Nadia is running late.'],
  ["{a Nadia} called. {a She}'s already missed the bus.", 'Nadia called. Nadia has already missed the bus.'],
  ['{a Nadia} called. {a She}’s been ill.', 'Nadia called. Nadia has been ill.'],
  ["I bought {a a lamp}. {a It}'s made of brass.", 'I bought a lamp. The lamp is made of brass.'],
  ["{a Omar} said {a he}'d come, but {a he}'d forgotten.", 'Omar said Omar would come, but Omar had forgotten.'],
  ["{a Omar} knows {a he}'d better go, and {a he}'ll run.", 'Omar knows Omar had better go, and Omar will run.'],
  [
    "{a The twins} say {a they}'re tired and {a they}'ve eaten.",
    'The twins say the twins are tired and the twins have eaten.',
  ],
  ["{a Nadia} called. {a She's} late.", 'Nadia called. Nadia is late.'],
])

check('capitals and articles', [
  ['{a The dog} barked, and I fed {a it}.', 'The dog barked, and I fed the dog.'],
  ['I fed {a the dog}. {a It} barked.', 'I fed the dog. The dog barked.'],
  ['{a An old dog} barked. I said, "{a It} is hungry."', 'An old dog barked. I said, "The old dog is hungry."'],
  ['{a French voters} hesitated before {a they} chose.', 'French voters hesitated before French voters chose.'],
  ['{a NGOs} complained that {a they} were ignored.', 'NGOs complained that NGOs were ignored.'],
  ['I sold it on {a eBay}. {a It} took a fee.', 'I sold it on eBay. eBay took a fee.'],
  ['We crossed {a the Thames}. {a It} was high.', 'We crossed the Thames. The Thames was high.'],
  ['We met {a that Captain Wentworth}. {a He} bowed.', 'We met that Captain Wentworth. Captain Wentworth bowed.'],
  [
    'We love {a the Paris} of old. {a Paris} is big, {a Paris} is loud, and {a it} is dear.',
    'We love the Paris of old. Paris is big, Paris is loud, and Paris is dear.',
  ],
  ['{a Omar} won. {a HE} WON AGAIN!', 'Omar won. OMAR WON AGAIN!'],
  ['{a Every student} must bring {a his} pen.', "Every student must bring that student's pen."],
  ['{a Some farmers} sold {a their} land.', "Some farmers sold the farmers' land."],
])

check('names', [
  ['{a Curie} won. {a Marie Curie} spoke, and {a she} left.', 'Curie won. Marie Curie spoke, and Marie Curie left.'],
  ['{a Colin Mayhew, an engineer,} spoke. {a He} left.', 'Colin Mayhew, an engineer, spoke. Colin Mayhew left.'],
  ['{a The man who sold the farm} spoke. {a He} left.', 'The man who sold the farm spoke. The man left.'],
  ['{a Helena Voss (born 1961)} spoke. {a She} left.', 'Helena Voss (born 1961) spoke. Helena Voss left.'],
  ['{a The young poet Ada King} spoke. {a She} left.', 'The young poet Ada King spoke. Ada King left.'],
  ['{a Ludwig van Beethoven} spoke. {a He} left.', 'Ludwig van Beethoven spoke. Ludwig van Beethoven left.'],
  ['{a The Bank of England} said {a it} would wait.', 'The Bank of England said the Bank of England would wait.'],
  ['Before {a she} left, {a Nadia} ate.', 'Before Nadia left, Nadia ate.'],
  ['{a Ada\nKing} spoke. {a She} left.', 'Ada\nKing spoke. Ada King left.'],
])

check('nested mentions', [
  ['{a Oliver} met {b {a his} sister}. {b She} waved.', "Oliver met Oliver's sister. Oliver's sister waved."],
  [
    '{a Oliver} met {b {a his} sister}. {c {b Her} dog} barked, and {c it} ran.',
    "Oliver met Oliver's sister. Oliver's sister's dog barked, and Oliver's sister's dog ran.",
  ],
  ['{b {a His} sister} came, and {b she} waved.', 'His sister came, and his sister waved.'],
  ['{a A man with {a his} dog} came. {a He} waved.', "A man with the man's dog came. The man waved."],
  ['{a {b Her} husband} loves {b {a his} wife}.', "His wife's husband loves her husband's wife."],
  [
    '{a Nadia} came. Tom gave {a her} flowers, and {a she} gave {a her} speech.',
    "Nadia came. Tom gave Nadia flowers, and Nadia gave Nadia's speech.",
  ],
  [
    '{a Oliver} came. {b {a He} and Irene} sang, and {b they} left.',
    'Oliver came. Oliver and Irene sang, and Oliver and Irene left.',
  ],
  ['"{a My sister} is here," Tom said. {a She} waved.'],
])

check('singular "they"', [
  ['{a Sam} says {a they} are ready.', 'Sam says Sam is ready.'],
  ['{a Sam} cooks. {a They} wash the pots and dry them.', 'Sam cooks. Sam washes the pots and dries them.'],
  ["{a Sam} cooks, but {a they} don't eat.", "Sam cooks, but Sam doesn't eat."],
  ["{a Sam} says {a they}'re ready and {a they}'ve eaten.", 'Sam says Sam is ready and Sam has eaten.'],
  ['{a Sam} left. {a They} were tired and have gone home.', 'Sam left. Sam was tired and has gone home.'],
  ['{a Sam} left. Are {a they} well? Where do {a they} live?', 'Sam left. Is Sam well? Where does Sam live?'],
  ['{a Sam} left. {a They} can sing and dance.', 'Sam left. Sam can sing and dance.'],
  ['{a Sam} left. {a They} usually go by bus.', 'Sam left. Sam usually goes by bus.'],
  ['{a Sam} left. {a They} walked home, and we like {a them}.', 'Sam left. Sam walked home, and we like Sam.'],
  ['{a Sam} left. {a Their} friends are here.', "Sam left. Sam's friends are here."],
  ['{a The company} says {a they} have no plans.', 'The company says the company has no plans.'],
  ['{a The police} say {a they} have no leads.', 'The police say the police have no leads.'],
])

check('what is left alone', [
  ['{a She} cycles. {a Her} route is flat.'],
  ['{a Keller} taught {a himself}.'],
  ['"{a I} locked it," {a Marco} said.'],
  ['It rained on {a the roof}.'],
  ['{a Someone} lost {a their} hat.'],
  ['{a He} is {a Tom Smith}.'],
  ['{a It} was {a a mistake}.'],
  ["{a Omar} is late, isn't {a he}?"],
  ['{a The applicant} signs {a his} or {a her} form, and {a he}/she posts it.'],
  ['{a The Queen} came, and {a Her} Majesty spoke.'],
  ['{a Vitest} runs tests. Call `{a it}` to add one.\n\n```js\n{a it}("works")\n```\n'],
])

check('every other byte', [
  ['\uFEFF{a Omar}  ran.\r\n\r\n\t{a He}\u00A0fell . 🎉\n', '\uFEFFOmar  ran.\r\n\r\n\tOmar\u00A0fell . 🎉\n'],
  [
    '**{a Omar}** ran. *{a He}* fell on [{a his} arm](http://x.org/his).',
    "**Omar** ran. *Omar* fell on [Omar's arm](http://x.org/his).",
  ],
  ['Call `{a parse()}` first. {a It} returns a tree.', 'Call `parse()` first. `parse()` returns a tree.'],
])

check(
  'descriptions',
  [
    ['{a Harbor Foods} grew. {a The company} hired us.', 'Harbor Foods grew. Harbor Foods hired us.'],
    ["{a Harbor Foods} grew. {a The company}'s staff doubled.", "Harbor Foods grew. Harbor Foods' staff doubled."],
    ['{a Jonas Keller} came. {a Keller} sang.', 'Jonas Keller came. Jonas Keller sang.'],
    ['{a Marie Curie} came. {a Dr. Curie} spoke.', 'Marie Curie came. Dr. Marie Curie spoke.'],
    ['{a The European Union} met. {a The EU} agreed.', 'The European Union met. The European Union agreed.'],
    ['{a Ada} met {b Tom}. {b {a Her} brother} smiled.', 'Ada met Tom. Tom smiled.'],
    ['{a Ada King} is {a the new chair}.'],
    ['{a The chair} is {a Ada King}.'],
    ['{a The chair}, {a Ada King}, spoke.'],
    ['{a Ada King} spoke. {a A stranger} had won.'],
    ['{a A dog} barked. {a The animal} was hungry.'],
    ['{a Ada King} came. "But, {a Ada}, how can you?"'],
    ['{a Samuel Clemens} wrote as {a Twain}.'],
    ['{a Elizabeth Bennet} came. {a Lizzy} laughed.', 'Elizabeth Bennet came. Elizabeth Bennet laughed.'],
  ],
  { descriptions: true },
)

check(
  'once a sentence',
  [
    [
      '{a Oliver} painted {a his} fence. {a He} washed {a his} hands.',
      'Oliver painted his fence. Oliver washed his hands.',
    ],
    ['{a Jonas Keller} came. {a Keller} lost {a his} hat.'],
    ['When {a she} came, {a Ada} sang.', 'When Ada came, Ada sang.'],
    ['{a Sam} left. {a They} say {a they} are ill.', 'Sam left. Sam says they are ill.'],
  ],
  { oncePerSentence: true },
)

check(
  'annotation',
  [
    [
      '{a Marie Curie} came, and {a she} met {a her} friend.',
      'Marie Curie came, and she [Marie Curie] met her [Marie Curie] friend.',
    ],
    ["{a Sam} left. {a They}'re ill, and {a they} are sad.", "Sam left. They're [Sam] ill, and they [Sam] are sad."],
  ],
  { annotate: true },
)

check(
  'speakers of quotations',
  [
    ['"{a I} have locked {a my} gate," {a Marco} said.', '"Marco has locked Marco\'s gate," Marco said.'],
    ['{a I} like {a my} job.'],
  ],
  { speakers: true },
)

describe('turns', () => {
  test('"Your Honor" is no possession of the listener', async () => {
    const given = markedTurns([
      ['Judge', 'Is he here?'],
      ['Hale', 'He is, {a Your} Honor.'],
    ])
    expect((await rewrite(given, { speakers: true })).edits).toEqual([])
  })

  const said = async (turns, options = {}, attributes = {}) =>
    (await rewrite(markedTurns(turns, attributes), options)).turns.map(({ speaker, text }) => `${speaker}: ${text}`)

  test('come back rewritten, empty ones too', async () => {
    const turns = [
      ['Ann', 'I met {a Omar}.\nReally.'],
      ['Bob', ''],
      ['Bob', 'How is {a he}?'],
    ]
    expect(await said(turns)).toEqual(['Ann: I met Omar.\nReally.', 'Bob: ', 'Bob: How is Omar?'])
  })

  test('name the speaker and the hearer, and the verbs agree', async () => {
    const turns = [
      ['Ann', "I'm late. Do you have my keys? Thank you."],
      ['Bob', "I don't think so. You were holding yours, and I am sure of it. We can look."],
    ]
    expect(await said(turns, { speakers: true })).toEqual([
      "Ann: Ann is late. Does Bob have Ann's keys? Thank you.",
      "Bob: Bob doesn't think so. Ann was holding Ann's, and Bob is sure of it. We can look.",
    ])
  })

  test('leave "you" among three, and a quoted "I"', async () => {
    const turns = [
      ['Ann', 'I see you.'],
      ['Bob', 'The sign said "I am closed".'],
      ['Cy', 'Fine.'],
    ]
    expect(await said(turns, { speakers: true })).toEqual([
      'Ann: Ann sees you.',
      'Bob: The sign said "I am closed".',
      'Cy: Fine.',
    ])
  })

  test('prefer a real name to a role, and turn reflexives', async () => {
    const turns = [
      ['user', '{a I} am {a Ada King}. {a I} taught {a myself}.'],
      ['assistant', 'I can help {a you}.'],
    ]
    expect(await said(turns, { speakers: true }, { a: { gender: 'feminine' } })).toEqual([
      'user: I am Ada King. Ada King taught herself.',
      'assistant: The assistant can help Ada King.',
    ])
  })

  test('say whose sister it is when another speaker mentions her', async () => {
    const turns = [
      ['Ann', '{a My sister} called. {a She} is well.'],
      ['Bob', 'Where is {a she}?'],
    ]
    expect(await said(turns)).toEqual(['Ann: My sister called. My sister is well.', "Bob: Where is Ann's sister?"])
  })
})
