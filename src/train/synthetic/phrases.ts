// Model-written raw material for texts that agreement settles. Entries are separated by commas or line breaks.

const list = (text: string): string[] => text.trim().split(/\s*[,\n]\s*/)
const lines = (text: string): string[] => text.trim().split(/\s*\n\s*/)

export const RELATIVES = {
  feminine: list('sister, mother, daughter, aunt, wife, grandmother, niece, girlfriend, mom'),
  masculine: list('brother, father, son, uncle, husband, grandfather, nephew, boyfriend, dad'),
}
export const STRANGERS = {
  feminine: list('woman, girl, old lady, young woman, waitress, actress, queen'),
  masculine: list('man, boy, old gentleman, young man, policeman, monk, king'),
}
export const TITLES = { feminine: list('Mrs., Ms., Miss'), masculine: list('Mr.') }

/** Each is a woman as often as a man. */
export const ROLES = list(`doctor, nurse, teacher, engineer, secretary, lawyer, driver, manager, pilot, chef, mechanic
  customer, librarian, scientist, farmer, cashier, developer, designer, coach, judge, neighbor, landlord, editor, surgeon
  receptionist, plumber, student, tenant, accountant, patient, cleaner, officer, client, colleague, author, director`)

export const GROUPS = list('kids, neighbors, students, workers, guests, players, tourists, police, twins, investors')

/** A noun, and after a slash a more general word for it. */
export const THINGS = list(`laptop/computer, bicycle/bike, letter, report/document, ticket, jacket, camera, novel/book
  cake, truck/vehicle, printer/machine, painting/picture, package/parcel, guitar/instrument, phone/device, contract, lamp
  invoice, sofa/couch, wallet, script, ring, ladder, map, tablet/device, essay, suitcase/bag, spreadsheet/file, drill/tool`)
export const PLURAL_THINGS = list('keys, glasses, shoes, tickets, photos, files, flowers, cookies, tools, notes, boxes')
export const ANIMALS = list('dog, cat, puppy, horse, parrot, rabbit, kitten, goat')
export const COMPANIES =
  list(`Google, Boeing, Nokia, Siemens, Toyota, Netflix, Pfizer, Amazon, Intel, Shell, Airbus, IBM
  Samsung, Unilever, Spotify, Microsoft, Ford, Sony, Walmart, Oracle`)
export const COMPANY_ENDINGS = list('Inc., Corp., Labs, Systems, Group, Motors, Bank, Ltd')
export const COMPANY_NOUNS = list('company, company, firm, business')
export const SYLLABLES = list(
  'ka, ri, mo, zen, ta, lu, vik, no, sha, bel, dor, yu, fa, mi, ko, ran, te, osh, wi, ga, ne',
)

/**
 * `A` and `B` are people, `G` a group, `T` a thing or things, `N` an animal and `C` a company. A slot is a subject,
 * unless it ends in `o` (object), `p` (possessive) or `r` (reflexive). `(a|b)` is a choice, and `was` agrees with the
 * last subject.
 */
export const CLAUSES = lines(`
  {A} (called|met|thanked|visited|texted|helped|hired|invited|emailed|interviewed|ignored|saw) {Bo} (yesterday|on Friday|last week|at noon|again|after lunch)
  {A} (gave|sent|showed|lent|sold|brought|handed|offered) {Bo} {To}
  {A} (gave|sent|showed|returned|mailed|passed) {To} to {Bo}
  {A} (bought|found|lost|ordered|borrowed|dropped|wanted|needed|took|checked|kept|noticed) {To} (in town|last night|this morning|at work|by chance|for {Bo})
  {A} (told|promised|warned|reminded|assured) {Bo} that {A} would (be late|pay|call back|stay|leave early|help {Bo})
  {A} (asked|wondered) (whether|if) {B} (could help {Ao}|had seen {To}|was ready|would come|needed anything)
  {A} (said|thought|knew|heard|hoped|admitted) (that |){B} (was right|had left|would win|was busy|liked {Ao}|had {To})
  {A} (said|thought|explained|complained) (that |){T} was (broken|missing|perfect|too expensive|ready|useless)
  {A} (finished|started|missed|cancelled|forgot|enjoyed) {Ap} (shift|class|appointment|holiday|homework|speech|dinner)
  {A} (admired|questioned|remembered|liked|praised) {Bp} (patience|work|accent|advice|idea|answer)
  {A} (blamed|hurt|introduced|surprised|taught) {Ar}
  {A} (smiled|laughed|agreed|hesitated|apologized|arrived early|went home|stayed behind|sat down|did not answer|fell asleep)
  {A} was (tired|delighted|late|nervous|out of town|not sure|grateful|very busy|upset with {Bo}|proud of {Bo})
  {A} (talked|waved|wrote|listened|apologized|spoke) to {Bo}
  {A} (waited for|worked with|argued with|studied with|looked after|sat next to) {Bo} (all day|for years|for a while)
  {A} (will|can|should|might|must) (call|ask|meet|pay|forgive|trust) {Bo} (tomorrow|soon|later|tonight)
  {A} (will|can|should|could not) (fix|replace|find|use|keep|sell) {To}
  {T} (was cheap|was on the table|looked new|had disappeared|cost a fortune|was in the kitchen|belonged to {Ao}|arrived late)
  {G} (cheered|left together|got married|was exhausted|had a good time|shared a taxi|moved abroad|ate outside|was hungry)
  {G} (sold|changed|discussed|celebrated|painted) {Gp} (house|plans|results|office|future)
  {G} (liked|packed|carried|examined) {To}
  {A} (fed|walked|adopted|rescued|photographed|washed) {No}
  {N} (followed {Ao}|was asleep|ran off|hurt {Np} leg|ate {Np} food|looked at {Ao}|was hungry)
  {A} (joined|left|founded|sued|advised|invested in) {Co} (in 2015|last year|in March|long ago)
  {C} (raised|cut|announced|defended|doubled|published) {Cp} (prices|forecast|plans|budget|results|workforce)
  {C} (closed|moved|expanded|reorganized) {Cp} (research division|main office|sales team|factory|board)
  {A} (ran|headed|managed|designed) {Cp} (website|lab|European branch|finance department)
  {A} (said|heard) that {T} was (better|older|cheaper) than (the old one|the other one|the previous model|a new one)
  {C} (hired|promoted|fired|paid|contacted) {Ao}
  {C} (said|warned|confirmed) (that |){C} (would expand|had lost money|was hiring|would appeal)
  (it was raining|it got dark|it was too late to go out|it was hard to say why|it turned out that {A} was right)
`)

export const QUESTIONS = lines(`
  (did|could|will|can) {A} (call|help|tell|ask|see|remind) {Bo}
  (did|could|will|can|should) {A} (find|send|check|bring|keep|return) {To}
  (why|when|how) did {A} (leave|start|find out|meet {Bo}|get {To}|lose {Ap} job)
  what did {A} (say|want|do next|tell {Bo}|give {Bo}|think of {To})
  where did {A} (go|study|grow up|put {To}|spend {Ap} childhood)
  (can|could) {A} tell {Bo} (more |)about (the weather|{To}|{Co})
`)

export const FORWARD_REFERENCES = list(`when {A} woke up, after {A} retired, before {A} left, as soon as {A} arrived
  although {A} felt ill, because {A} had time, while {A} waited, in {Ap} youth, on {Ap} birthday, after {Ap} exam
  despite {Ap} doubts, during {Ap} visit, once {A} had eaten`)
export const DEEDS = list(`went for a walk, moved to Canada, opened a shop, took the train, made breakfast, came in
  wrote a song, visited the museum, watched a film, started a band, ordered pizza, flew to Rome`)

export const JOINTS = [', and ', ', but ', ', so ', ' because ', ' after ', ' while ', ' before ', ', although ']
export const OPENINGS = ['When ', 'After ', 'Because ', 'Although ', 'As soon as ']
export const REPORTING_VERBS = list('said, said, replied, added, whispered, explained, shouted')
