import type { Random } from '../../learn/random.ts'

/** Lists for the generated texts, with `|` between their entries. */
export const LISTS = {
  she: 'Agnes|Beatriz|Carmen|Daisy|Elena|Fiona|Greta|Hannah|Isabel|Julia|Keiko|Laura|Monica|Nadia|Olga|Priya|Rosa|Sofia|Teresa|Vera|Wendy|Yvonne|Amina|Louisa|Emily',
  he: 'Adam|Bruno|Carlos|Dennis|Edgar|Frank|George|Hassan|Ivan|Jorge|Kevin|Lucas|Martin|Nigel|Oliver|Pablo|Ravi|Simon|Trevor|Vincent|Warren|Yusuf|Arthur|Philip|Louis',
  either: 'Alex|Charlie|Pat|Robin|Jamie|Morgan|Casey|Frankie|Jordan|Lou|Max|Taylor',
  nickname:
    'she Elizabeth Liz|she Margaret Peggy|she Katherine Kate|she Susan Sue|she Deborah Debbie|she Patricia Pat|she Rebecca Becky|she Jennifer Jenny|he William Bill|he Richard Dick|he Edward Ted|he James Jim|he Anthony Tony|he Michael Mike|he Joseph Joe|he Thomas Tom|he Charles Charlie',
  opening: 'Al|Bar|Cal|Dren|El|Fen|Gar|Hol|Is|Jor|Kes|Lan|Mor|Nev|Or|Pen|Quin|Ros|Sel|Tor|Ul|Van|Wes|Yar',
  surnameEnding: 'ton|ley|wick|berg|man|ford|son|ini|ova|ez|by|worth|croft',
  brandEnding: 'ex|ia|tron|ica|co|is|ium|ara|tek|on',
  trade: 'Motors|Foods|Energy|Systems|Shipping|Steel|Airlines|Software|Bank|Insurance',
  legalForm: 'Inc.|Ltd|Corp.|GmbH|LLC|AG|plc|Corporation',
  region: 'Asia|Europe|Canada|America|International|UK|Japan|Australia|Africa|France',
  sheKin: 'mother|sister|aunt|daughter|niece|grandmother|wife',
  heKin: 'father|brother|uncle|son|nephew|grandfather|husband',
  belonging: 'car|office|laptop|garden|passport|bicycle|flat|report|coat|phone|team|doctor',
  job: 'baker|pilot|lawyer|nurse|teacher|surveyor|painter|vet|banker|chemist|farmer|judge|driver|writer',
  animal: 'dog|cat|horse|parrot|rabbit|goat|donkey|puppy|kitten|hamster|cow|lamb|spaniel|canary',
  numbered:
    'room|gate|flight|figure|table|section|route|platform|order|ticket|phase|batch|sample|release|clause|ward|line|model|case|building',
  thing: 'bridge|contract|engine|letter|window|ladder|painting|printer|valve|cable|parcel|survey|ship|tower|test',
  material: 'copper|steel|cotton|wool|tea|coffee|rice|barley|granite|glass|diesel|leather|clay|nylon|maple|salt',
  place: 'Lisbon|Denver|Nairobi|Osaka|Perth|Quebec|Bergen|Madrid|Dublin|Austin|Geneva|Mumbai|Bristol|Lima',
  time: 'on Monday|last week|in June|that evening|in 2009|yesterday|the next morning|after lunch|in the spring|at noon',
  quality: 'National|Regional|Central|Coastal|Federal|Northern|Public|Rural|Urban|Royal',
  field: 'Transport|Health|Housing|Science|Energy|Wildlife|Trade|Museum|Farming|Safety',
  body: 'Agency|Council|Institute|Board|Union|Office|Society|Commission',
  term: 'acute|chronic|total|rapid|mean|linear|partial|dynamic|passive',
  termNoun: 'renal|plasma|signal|cell|heat|memory|fibre|blood|network|soil',
  termHead: 'failure|density|transfer|ratio|analysis|therapy|index|pressure|protein',
  party: 'Seller|Tenant|Landlord|Contractor|Client|Licensee|Lender|Borrower|Vendor|Distributor|Consultant|Carrier',
  duty: 'shall keep the records|must give notice in writing|may end this agreement|shall bear the costs|will insure the goods|shall obtain the permits',
  personDid:
    'arrived late|wrote a long letter|opened the meeting|bought a farm|stayed at home|won the prize|refused to sign|laughed|went to bed early|paid the bill|studied law|left town|said nothing|missed the train|ran the shop|gave a speech|fell ill|came to dinner',
  personDoes:
    'runs the night shift|teaches maths|handles the accounts|joined in 2019|speaks three languages|works from home|looks after the archive|reviews every contract|trains new staff|manages the warehouse',
  didTo: 'met|phoned|visited|thanked|interviewed|hired|helped|invited|followed|greeted|married|joined|saw|beat',
  didTogether:
    'walked to the river|had dinner together|argued about money|became friends|shook hands|left together|shared a taxi|agreed to meet again|opened a cafe|sat down|were tired|worked all night',
  firmDid:
    'raised prices|reported a loss|hired 200 people|closed a plant|won the contract|moved to new offices|cut jobs|paid a fine|doubled sales|was founded in 1987|declined to comment',
  thingIs:
    'is closed|was delayed|needs more work|was approved|is ready|failed the check|was added later|is the largest|was cancelled|has two errors|costs less|was checked twice|is missing',
  iDid: 'sent the file|booked a room|was late|need more time|read the draft|called the bank|can help|lost the key|agree|will be there|made a mistake|have a question',
  youDo: 'check the date|send the notes|wait outside|call back|sign this|explain that|come early|bring the map',
  said: 'said|replied|answered|added|whispered|cried',
  careFor: 'walks|washes|trains|adores|grooms|spoils|rescued|named|feeds|carries',
} as const

/** Draws the words of one text. */
export class Dice {
  readonly #random: Random
  readonly #drawn = new Set<string>()

  constructor(random: Random) {
    this.#random = random
  }

  chance(probability = 0.5): boolean {
    return this.#random() < probability
  }

  number(least: number, most: number): number {
    return least + Math.floor(this.#random() * (most - least + 1))
  }

  pick<T>(...items: readonly T[]): T {
    return items[this.number(0, items.length - 1)]!
  }

  /** An entry that this text has not had, as long as there is one. */
  from(list: keyof typeof LISTS): string {
    const all = LISTS[list].split('|')
    const fresh = all.filter((entry) => !this.#drawn.has(entry))
    const entry = this.pick(...(fresh.length > 0 ? fresh : all))
    this.#drawn.add(entry)
    return entry
  }

  surname(): string {
    return this.from('opening') + this.from('surnameEnding')
  }

  brand(): string {
    return this.from('opening') + this.from('brandEnding')
  }

  person(pronoun: 'she' | 'he' = this.pick('she', 'he')): Person {
    const [given, surname] = [this.from(pronoun), this.surname()]
    const [him, his, title] = pronoun === 'she' ? ['her', 'her', this.pick('Mrs', 'Ms', 'Miss')] : ['him', 'his', 'Mr']
    const stop = title !== 'Miss' && this.chance() ? '.' : ''
    return { given, surname, full: `${given} ${surname}`, title: title + stop, he: pronoun, him: him!, his: his! }
  }
}

export interface Person {
  readonly given: string
  readonly surname: string
  readonly full: string
  readonly title: string
  readonly he: 'she' | 'he'
  readonly him: string
  readonly his: string
}

export const nameOf = (dice: Dice, { given, full, title, surname }: Person): string =>
  dice.pick(given, full, `${title} ${surname}`)
