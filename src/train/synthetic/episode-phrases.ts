// Model-written patterns for short texts in which meaning, not agreement, settles the links.

const list = (text: string): string[] => text.trim().split(/\s*[,\n]\s*/)
const lines = (text: string): string[] => text.trim().split(/\s*\n\s*/)

export const WORDS: Readonly<Record<string, readonly string[]>> = {
  city: list(`Lisbon, Oslo, Denver, Nairobi, Osaka, Glasgow, Toronto, Madrid, Vienna, Boston, Lagos, Perth, Turin, Krakow
    Seattle, Dublin, Lima, Mumbai, Hamburg, Cairo, Chicago, Naples, Antwerp, Seoul, Bristol, Geneva, Porto, Austin`),
  country: list(
    'Chile, Norway, Kenya, Japan, Canada, Poland, Brazil, India, Egypt, Spain, Peru, Ireland, Ghana, Greece',
  ),
  trade:
    list(`violinist, surveyor, baker, novelist, geologist, midfielder, sculptor, pharmacist, historian, pilot, welder
    senator, biologist, singer, banker, photographer, journalist, carpenter, diplomat, professor, nurse, judge, teacher`),
  stage: list(
    'former, retired, young, veteran, 54-year-old, award-winning, 31-year-old, self-taught, popular, elderly',
  ),
  pet: list(
    'dog, cat, horse, parrot, rabbit, puppy, kitten, goat, hamster, donkey, terrier, lamb, duck, ferret, spaniel',
  ),
  care: list('feeds, walks, washes, grooms, visits, spoils, trains, photographs, pets, weighs, cuddles, checks on'),
  gets: list('has, adopted, got, rescued, looks after, found, raised, bought, owns, keeps, was given, took in'),
  often: list('every day, twice a week, after work, at dawn, on weekends, each evening, all the time, before school'),
  kin: list(`cousin, uncle, aunt, father, mother, brother, sister, son, daughter, grandfather, grandmother, nephew, niece
    neighbour, boss, landlord, doctor, stepmother`),
  thing:
    list(`van, piano, kayak, telescope, cabin, tractor, scooter, sewing machine, desk, camera, tent, clock, laptop, sofa
    motorbike, printer, jacket, rug, phone, oven`),
  detail: list(
    'with a dented lid, from the 1970s, with brass handles, made of oak, with two spare parts, with blue stripes',
  ),
  state:
    list(`very old, quite heavy, almost new, hard to repair, worth a fortune, two metres wide, in good condition, broken
    too small, bright green, second-hand, insured`),
  goods:
    list(`solar panels, hiking boots, electric cars, board games, garden tools, wool blankets, hearing aids, headphones
    violins, water filters, e-readers, running shoes, smoke alarms, bike helmets, light bulbs, winter tyres, stamps`),
  crowd: list(
    'students, farmers, tourists, parents, nurses, collectors, teenagers, retirees, drivers, readers, shoppers',
  ),
  seller: list('shops, websites, pharmacies, dealers, supermarkets, companies, suppliers, branches, markets'),
  stuff:
    list(`tea, coffee, steel, copper, cotton, linen, rice, barley, glass, leather, butter, olive oil, granite, marble
    diesel, petrol, silver, plastic, honey, cash, wool, clay`),
  topic:
    list(`asthma, lung cancer, kidney failure, sleep apnea, Lyme disease, anemia, heart disease, hay fever, inflation
    compound interest, machine learning, solar power, yoga, chess, jazz, photosynthesis, Hungarian, Swahili, Korean, Dutch
    Python, Kubernetes, Bitcoin, Buddhism, the Bronze Age, the Paris Agreement, the keto diet, the metric system, acid rain
    a reverse mortgage, a heat pump, an index fund, a black hole, cloud storage, social anxiety, vitamin D, impressionism
    the Suez Canal, the Electoral College, renewable energy, sourdough, karate, identity theft, cold brew, dyslexia`),
  aside:
    list(`a recent survey, the government, this article, a university study, one textbook, the internet, a small clinic
    the economy, public opinion, a newspaper, the local library, modern research, the World Bank, a documentary, Europe`),
  tier: list('Starter, Gold, Family, Business, Pro, Student, Plus, Standard, Team, Silver, Deluxe, Lite, Enterprise'),
  offer: list('package, subscription, account, membership, ticket, model, tariff, licence, policy, card, edition'),
  perk: list('free delivery, a spare battery, extra storage, a two-year warranty, priority boarding, a daily backup'),
  fate: list(`failure, growth, bankruptcy, recovery, success, decline, survival, expansion, takeover, debt, reputation
    future, merger, share price, closure, strategy`),
  cause: list('a strike, new tariffs, the regulator, a rival, high rents, the recession, a supplier, the city council'),
  process: list('binding, activation, degradation, export, recruitment, phosphorylation, expression, release, entry'),
  language: list('Spanish, German, Latin, Italian, Arabic, Russian, English, maths, piano, history, chemistry, chess'),
  gift: list('flowers, money, advice, chocolates, letters, directions, lessons, books, soup, tickets, credit, photos'),
  both: list(`reports, work, answers, designs, hopes, doubts, promises, demands, remarks, moves, looks, calls, needs, fears
    visits, talks, notes, studies, views, records, changes, results, offers, estimates, attempts, wishes, dreams, acts`),
  rate: list(
    'weekly, daily, yearly, hourly, quarterly, nightly, early, late, well, fast, regularly, twice, first, less',
  ),
  year: list('1887, 1921, 1964, 1998, 2003, 2011, 2019, March, the spring, October'),
}

/** Texts that a user and an assistant speak in turn, with `//` between the turns. */
const OPENER =
  '(Tell me about [t <topic>].|What is [t <topic>]?|I want to understand [t <topic>].|Can you explain [t <topic>]?)'
const ANSWER =
  '([t <topic>] gets a lot of attention from <crowd>, according to <aside>.|Sure. <aside> has a good overview, and <aside2> adds a short history.|[t <topic>] is a broad subject. <aside> covers the basics for <crowd>.|Many <crowd> ask about [t <topic>]. A good first source is <aside>, which comes with a glossary.)'
const followUp = (id: string): string =>
  `(How does [${id} it] work?|Is [${id} it] common in <country>?|What are [${id} its] (main features|drawbacks|origins|effects)?|When did [${id} it] first appear?|Why is [${id} it] important?|Is [${id} it] (harder to grasp|older|more common) than <topic3>?|How is [${id} it] different from <topic3>?|Who studies [${id} it]?)`
const SWITCH =
  '(What about [u <topic2>]?|Now tell me about [u <topic2>].|And [u <topic2>]?|What is [u <topic2>]?|Describe [u <topic2>].)'

/**
 * `[x …]` marks a mention of `x`, and `<list>` takes a word of `WORDS`, the same each time; `<list2>` is another.
 * `{A}` and `{B}` are people of different genders, or of one after a leading `=`. `{H}` is a woman, `{P}` an animal that is
 * "he" or "she", `{C}` a company and `{X}`, `{Y}` and `{Z}` are codes. A slot that ends in `s`, `o` or `p` is a pronoun.
 */
export const EPISODES = lines(`
  The (market|firm|mill|warehouse|island) (sells|imports|offers|produces) (both |)[a <stuff>] and [b <stuff2>]. (Most|Many|Few) <crowd> (prefer|order|avoid|can afford) ([a the former]|[b the latter]).
  (We compared|The study covers|The tour visits) [a <city>] and [b <city2>]. [a The former] is (larger|cheaper|older), (while|but|and) [b the latter] is (quieter|wetter|richer).
  {A} had to choose between [a a <thing>] and [b a <thing2>], and (picked|took|went for|settled on) ([a the former]|[b the latter]).
  ={A} and {B} (applied|both spoke|were nominated). ([A The former]|[B The latter]) (is from <city>|won|withdrew|had more experience).
  {A} <gets> {P}(. | and |, and ){As} <care> {Po} <often>.
  ={A} <gets> {P}(. | and |, and ){As} <care> {Po} <often>.
  {A} <gets> {P}. {Ps} (sleeps on|chewed|hides under|is afraid of) {Ap} <thing>.
  {A} <gets> {P}. {As} (loves|adores|named) {Po} (dearly|after a singer|very much). [A The <stage> <trade>] (lives in <city>|has always liked animals).
  {A} (opened a studio|gave a talk|won a prize|bought a <thing>|was honoured) in <city> (on Monday|last week|in <year>). [A The <stage> <trade>] (said {As} was delighted|has worked there for decades|thanked {Ap} <kin>|plans to stay).
  {A} (collects|repairs|sells) [g <goods>]. {As} (stores|keeps|cleans) [g them] in a shed. [A The <stage> <trade>] (started|took up the hobby) in <year>.
  {A} is [A a (Danish|british|Mexican|french|Nigerian|well-known|shy) <trade>](| from <city>). {As} (studied|Lives|was born|Worked|trained) in <city2>(|, where {As} met {Ap} <kin>).
  {A} (owns|drives|restored|uses|inherited|rents) [t a <thing> <detail>]. [t It] is <state>, (and|but|so) {As} (wants a <thing2>|rarely complains|keeps [t it] indoors).
  ={A} (praised|thanked|rewarded|congratulated|admired|trusted|paid|hugged) {B} because {Bs} had (saved|repaired|returned|rescued|recovered|carried) {Ap} <thing>.
  ={A} (blamed|scolded|sued|punished|criticised|resented|fired|reported) {B} because {Bs} had (broken|stolen|lost|damaged|hidden|sold) {Ap} <thing>.
  ={A} (apologised to|confessed to|compensated|avoided|repaid) {B} because {As} had (broken|scratched|lost|damaged|taken) {Bp} <thing>.
  ={A} (phoned|called|wrote to|visited|approached|begged) {B} because {As} (needed|wanted|hoped for) {Bp} (help|advice|signature|opinion|support).
  ={A} (annoyed|impressed|amazed|worried|bored|disappointed|frightened) {B} because {As} (talked so much|never slept|knew everything|was so loud|drove so fast).
  ={A} (envied|feared|liked|pitied|respected|distrusted) {B} because {Bs} (was so rich|never gave up|had no friends|always won|knew so much).
  ={A} (lent|gave|sold|handed) {B} [t a <thing>] because {Bs} (needed|had asked for|wanted) [t it].
  ={A} (asked|begged|urged) {B} to (help|call|join|forgive) {Ao}, (but {Bs} refused|and {Bs} agreed).
  [t (The|That) <thing> (you ordered|we saw online|{A} recommended|from the attic)], [t it] (was <state>|never arrived|turned up at last|stopped working)(.|. [i I] (sent [t it] back|like [t it] anyway|cleaned [t it] but [i I] lost the manual).)
  [A [i My] (cousin|boss|neighbour|dentist|flatmate)], {As} (never listens|lives in <city>|just retired). [i I] (call|miss|see) {Ao} <often>.
  ={A} (works|lives|helps out) (in|at) [t [B {Ap} (friend|cousin|neighbour|partner) {Bn}]'s (shop|garage|cafe|farm)]. {As} (hopes to buy|has always loved|will inherit) [t it].
  {A} showed {B} [t a <thing>]. [t It] (used to be|is now|will soon be|was never) {Ai}.
  {A} (left|quit|fled|abandoned|swapped) [a <city>] for [b <city2>](| in <year>). [b The (city|town|new city)] (suited {Ao}|welcomed {Ao}|was expensive|changed {Ap} life|gave {Ao} work).
  {A} moved (from [a <city>] to [b <city2>]|to [b <city2>] from [a <city>]). (In [b that city]|[b There]), {As} (opened a shop|met {Ap} <kin>|became [A a <trade>]).
  {A} (emigrated|sailed|flew) from [a <country>] to [b <country2>]. [b The country] (granted {Ao} asylum|was new to {Ao}|needed <crowd>).
  {A} (made|invented|sold|tested) [g <goods>] in [c <city>]. [c (That|The) city] (still has a museum|grew quickly). [k (Many|Some) <crowd>] (use|buy) [g (these|those) products], (but|although) [k they] (know little about|rarely think of) {Ao}.
  {A} (stays with|wrote to|takes after|visited|looks after) [a {Ap} <kin>]. (On Fridays|Sometimes|Later|In <year>,) [b {Ap} <kin2>] (joins in|pays the rent|came too|brings <gift>).
  {A} (brought|phoned|thanked) [a {Ap} <kin>], and {B} (brought|phoned|thanked) [b {Bp} <kin>].
  {C} (says|insists|admits|denies|argues|believes|claims|reckons) (that |){Cp} <fate> (was due to|depends on|was helped by|had nothing to do with) <cause>.
  {C} (blames|credits) <cause> for {Cp} <fate>. [C The (company|firm|group)] (employs 300 people|is based in <city>|declined to comment).
  {C} (sued|bought|overtook|supplies) [d <tier> (Foods|Steel|Media|Air)] in <year>. [C (The buyer|The company)] (said|announced) {Cs} would (keep|review) {Cp} <fate>.
  (These data suggest that|We found that|In yeast,|Here) {X} (requires|undergoes|depends on|escapes) {Y}-(dependent|induced|mediated) <process>(| at {Z}) (prior to|for|after|during) {Xp} <process2>.
  {X} (binds|inhibits|activates|recruits) {Y} (through|via|using|with) {Xp} (N-terminal domain|kinase activity|second loop|active site).
  {X} (binds|targets|modifies) {Y} and (blocks|promotes|prevents|triggers) {Yp} <process>.
  {A} (runs|manages|owns|opened) [t a (florist's|gym|bookshop|garage|hotel|clinic)] in <city>. {As} (starts|closes|arrives) (at seven|late|early), and {Ap} (prices|staff|customers) are (well known|never a problem).
  {H} (is new here|called on Monday|works in <city>|asked for help). {B} (teaches|taught|is teaching|will teach) {Ho} <language>.
  {H} (had a birthday|was ill|came by|moved to <city>). {B} (gave|sent|brought|offered|bought|promised|owes|showed) {Ho} <gift>.
  {H} (was hired in <year>|lives alone|is [H a <trade>]). (The agency|{B}|The council|A <trade2>) (pays|visits|calls|bills|emails|sees|paid) {Ho} <rate>.
  {H} (spoke on Friday|leads the team|wrote a book|is [H a <trade>]). (<crowd>|{B}|The board|Nobody) (doubted|checked|praised|ignored|questioned|studied|backed|shared|noted) {Hp} <both>(| at once| closely| in public).
  {H} (joined us|lives in <city>). {B} (admired|corrected|mocked|read|improved|doubled) {Hp} (<language>|<gift>|weekly report|daily routine|monthly pay|early work|late replies).
  {H} (arrived|was tired|had news). {B} (let|made|helped|saw|heard|watched) {Ho} (work|talk|rest|dance|answer|cook|sleep|study|move|laugh)(| for an hour| alone).
  {H} (did well|was nervous|applied in <year>). (The news made|The board found|{B} thought|The job kept|The panel named|The club elected) {Ho} (happy|busy|famous|captain|president|ready|chair).
  {H} (missed the bus|left at ten|phoned). {B} (drove|walked|took|called|met|saw) {Ho} (home|back|last night|next morning|two days later|three times|downtown).
  {H} (needed money|was busy|fell). {Hs} (sold|painted|hurt|spent|gave|told|offered) {Hp} (home|back|last night in <city>|speech|story|resignation|two days off).
  ${OPENER} // ${ANSWER} // ${followUp('t')}
  ${OPENER} // ${ANSWER} // ${followUp('t')} // (That depends on <aside3>.|<aside3> gives a clear answer.) // ${followUp('t')}
  ${OPENER} // ${ANSWER} // ${SWITCH} // ([u <topic2>] is another matter. <aside3> has the details.|There is a chapter on [u <topic2>] in <aside3>.) // ${followUp('u')}
  ${OPENER} // // ${followUp('t')}
  ${OPENER} // // ${followUp('t')} // // ${SWITCH} // // ${followUp('u')}
  (What does|Does) [a the <tier> <offer>] (include|offer) (today|much)? // [a (It|The <tier> <offer>)] comes with <perk>. // (What about|How about|And) [b the <tier2> <offer>]? // [b (That one|The <tier2> <offer>|It)] (also has|includes) <perk2>. // (Is [b it] expensive?|Can I cancel [b it]?|What is [b its] price?|How do I get [b it]?)
  (Do any|Which|What) <seller> (in <city> |)(stock|carry|repair|rent out) [g <goods>]? // (|<aside> has a list.) // (Are [g they] (expensive|waterproof|easy to use|safe)?|How long do [g they] last?|Can I return [g them]?|What are [g they] made of?)
  (Who (is|was) {A}?|Tell me about {A}.) // {As} (is|was) [A a <trade>] who worked with {B} in <city>. // (Where was {As} born?|What is {Ap} best-known work?|Did {As} win any prizes?)
  =(Who (is|was) {A}?|Tell me about {A}.) // {An} (is|was) [A a <trade>], and (studied under|once shared a flat with|was a rival of) {B}. // (Where was {As} born?|What is {Ap} best-known work?|When did {As} retire?)
  [t [i My] <thing>] (is <state>|has not turned up|makes a noise). // [j I] (am sorry|see|will check). (When did [i you] buy [t it]?|[t It] left the depot yesterday.|[j I] can replace [t it].)
`)
