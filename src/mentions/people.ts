import type { Gender } from '../document/entity.ts'

const byGender = (lists: Readonly<Partial<Record<Gender, string>>>): ReadonlyMap<string, Gender> =>
  new Map(
    Object.entries(lists).flatMap(([gender, words]) =>
      words.split(/\s+/).map((word) => [word, gender as Gender] as const),
    ),
  )

// The shipped models were trained on what these two lists say, so they must not change. A new title or kin word goes in
// discourse/name-titles.ts.
const TITLES = byGender({
  feminine: `mrs ms miss madam madame mme mlle mademoiselle lady dame queen princess duchess countess baroness empress
    aunt auntie sister mother señora signora frau grandma granny mistress widow`,
  masculine: `mr mister sir lord king prince duke count baron earl emperor uncle brother father fr monsieur señor signor
    herr don pope sheikh grandpa master squire`,
  unknown: `mx dr doctor prof professor president senator sen rep governor gov mayor judge justice rev reverend captain
    capt colonel col general gen major maj lieutenant lt sergeant sgt admiral commander chancellor minister secretary
    inspector detective officer coach bishop rabbi imam saint st cousin`,
})

const GENDERED_NOUNS = byGender({
  feminine: `woman girl lady mother mom mum mommy mummy mama mamma daughter sister wife aunt niece grandmother grandma
    granny granddaughter girlfriend bride widow queen princess duchess countess baroness empress actress waitress hostess
    goddess heroine nun maid maiden mistress landlady stepmother stepdaughter fiancée madam gal lass governess housewife
    schoolgirl priestess stewardess matron dame damsel ballerina`,
  masculine: `man boy gentleman father dad daddy papa son brother husband uncle nephew grandfather grandpa grandson
    boyfriend bridegroom groom widower king prince duke baron earl emperor monk lord landlord stepfather stepson fiancé
    sir guy lad fellow chap dude schoolboy pope squire spokesman businessman policeman nobleman clergyman`,
})

/** Short for names of both genders, as "Sam" is for Samuel and Samantha. Birth records have only those so christened. */
const SHORT_FOR_BOTH: ReadonlySet<string> = new Set(
  'alex andy bernie charley charlie chris danny frankie gabby georgie kit lou max mel nat nicky pat sam sammy sandy sasha stevie terry'.split(
    ' ',
  ),
)

export const isShortForBothGenders = (lowerCase: string): boolean => SHORT_FOR_BOTH.has(lowerCase)

/** For a title that stands before a name, the gender that it shows; `undefined` for any other word. */
export function titleGender(form: string): Gender | undefined {
  return TITLES.get((form.endsWith('.') ? form.slice(0, -1) : form).toLowerCase())
}

/** The gender that a common noun states, as "aunt" does. Occupations state none. */
export function nounGender(lowerCase: string): Gender | undefined {
  return GENDERED_NOUNS.get(lowerCase) ?? (lowerCase.endsWith('woman') ? 'feminine' : undefined)
}
