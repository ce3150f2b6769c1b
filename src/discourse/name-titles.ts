import type { Gender } from '../document/entity.ts'

/**
 * What a word before a personal name is.
 * A `courtesy` title and a `kin` word stay in the name; an `office` and a `rank` are dropped before a full one.
 */
export type TitleKind = 'courtesy' | 'kin' | 'rank' | 'office'

export interface Title {
  /** The spelling that stands for all of them: `captain` for "Capt.". */
  readonly word: string
  readonly kind: TitleKind
  readonly gender: Gender
  /** Whether people are also called so by name, as in "Earl Warren" and "Ada King". */
  readonly isAlsoName: boolean
}

/** The one list of titles and kin words. `|` parts the spellings of one title, and `*` marks one that is also a name. */
const LISTS: Readonly<Record<TitleKind, Partial<Record<Gender, string>>>> = {
  courtesy: {
    feminine: `mrs|missus ms miss madame|madam|mme mademoiselle|mlle señora|senora|sra señorita|senorita signora signorina
      frau fräulein doña lady dame queen* princess duchess countess viscountess baroness marchioness empress tsarina electress
      mistress widow`,
    masculine: `mr|mister sir lord* king* prince* duke* archduke count viscount baron* earl* marquis*|marquess* emperor
      margrave elector tsar|czar sultan* emir* monsieur señor|senor signor herr don* pope* sheikh|sheik master squire`,
    unknown: 'mx dr|doctor reverend|rev|revd saint|st honourable|honorable|hon',
  },
  kin: {
    feminine: `mother|mom|mum|mommy|mummy|mama|mamma sister aunt|auntie|aunty grandmother|grandma|granny wife daughter
      niece granddaughter stepmother stepdaughter stepsister godmother girlfriend fiancée bride`,
    masculine: `father|fr|dad|daddy|papa brother uncle grandfather|grandpa|granddad husband son* nephew grandson
      stepfather stepson stepbrother godfather boyfriend fiancé bridegroom`,
    unknown: 'cousin spouse parent* child* sibling grandchild',
  },
  rank: {
    unknown: `captain|capt colonel|col general|gen major*|maj lieutenant|lt|lieut sergeant|sgt corporal|cpl private|pvt
      admiral|adm commander|cmdr commodore brigadier|brig marshal ensign inspector|insp detective|det constable
      superintendent|supt officer trooper`,
  },
  office: {
    feminine:
      'chairwoman spokeswoman congresswoman councilwoman assemblywoman businesswoman actress headmistress abbess',
    masculine: 'chairman spokesman congressman councilman assemblyman alderman businessman patrolman headmaster abbot*',
    unknown: `president|pres vice-president senator|sen representative|rep governor|gov mayor premier minister secretary
      undersecretary chancellor* ambassador envoy consul commissioner comptroller councillor|councilor|cllr councilmember
      deputy delegate speaker leader whip mp mep msp taoiseach chair chairperson spokesperson chief executive director
      manager administrator treasurer founder co-founder ceo cfo coo cto vp boss adviser|advisor aide analyst economist
      judge justice* magistrate attorney solicitor prosecutor counsel lawyer coroner sheriff warden agent defendant
      plaintiff petitioner respondent appellant appellee claimant witness professor|prof dean* principal provost rector
      emeritus|emerita lecturer researcher scientist engineer surgeon nurse coach* bishop* archbishop cardinal patriarch pastor deacon
      monsignor|msgr|monseñor|monsenor chaplain rabbi imam ayatollah mullah editor correspondent reporter journalist author novelist poet
      writer artist actor comedian singer* producer composer astronaut candidate nominee democrat republican activist
      historian biographer critic philosopher physician politician musician pianist violinist guitarist
      drummer bassist frontman showman countryman photographer architect painter sculptor playwright filmmaker columnist
      psychologist biologist physicist chemist entrepreneur billionaire investor owner veteran
      champion goalkeeper striker midfielder defender quarterback pitcher`,
  },
}

const TITLES: ReadonlyMap<string, Title> = new Map(
  Object.entries(LISTS).flatMap(([kind, lists]) =>
    Object.entries(lists).flatMap(([gender, list]) =>
      list.split(/\s+/).flatMap((entry) => {
        const spellings = entry.replaceAll('*', '').split('|')
        const title = { word: spellings[0]!, kind, gender, isAlsoName: entry.includes('*') } as Title
        return spellings.map((spelling) => [spelling, title] as const)
      }),
    ),
  ),
)

/** Titles that, before one surname, tell the members of a family apart. So does any pair of opposite genders. */
const RIVALS = new Set(['miss mrs', 'lady miss', 'mr sir', 'lord mr'])

/** The title that a word is, in any letter case. "Ex-President" and "Secretary-General" are those of their parts. */
export function titleOf(form: string): Title | undefined {
  const word = (form.endsWith('.') ? form.slice(0, -1) : form).toLowerCase()
  const title = TITLES.get(word)
  if (title || !word.includes('-')) return title
  const bare = word.replace(/^(?:ex|co|vice|then|under|great|step|half)-|-(?:elect|designate|in-chief|in-law)$/g, '')
  const parts = bare.split('-').map((part) => TITLES.get(part))
  return parts.every((part) => part !== undefined) ? parts[0] : undefined
}

/** The relative that a noun stands for: `mother` for "mum". */
export function kinOf(form: string): Title | undefined {
  const title = titleOf(form)
  return title?.kind === 'kin' ? title : undefined
}

export function areRivalTitles(a: string, b: string): boolean {
  return RIVALS.has(a < b ? `${a} ${b}` : `${b} ${a}`)
}
