const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

/** From each spelling to the first of its group, where `|` parts the spellings. */
const spellingsOf = (groups: string): ReadonlyMap<string, string> =>
  new Map(groups.split(/\s+/).flatMap((group) => group.split('|').map((word, _, all) => [word, all[0]!] as const)))

/** A word as names are compared: in lower case, with no accents or full stops, and one kind of hyphen and apostrophe. */
export function foldName(form: string): string {
  const lower = form.toLowerCase()
  if (/^[a-z]*$/.test(lower)) return lower
  return lower
    .normalize('NFKD')
    .replace(/\p{M}|(?<!\d)\.|\.(?!\d)/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .replaceAll('’', "'")
}

export const PARTICLES = setOf(
  'de del della delle di da das dos du des la le van von der den ter ten zu af bin bint ibn al el y ap ben mac',
)

export const SMALL_WORDS = setOf("the of for and on in at to upon & 's")

export const SUFFIXES = spellingsOf('jr|jnr|junior sr|snr|senior')

/** Those that begin a surname even with a capital, unlike "Al" and "Ben". */
export const LEADING_PARTICLE = /^(?:van|von|de|del|della|di|da|du|le|la)$/

/** Letters after a name that do not tell its bearer from anyone. */
export const HONOURS =
  setOf(`esq phd md qc kc obe mbe cbe mp vc cb dso frs om am ao ac ch kg kt gcb kcb kbe dbe cmg dfc mc
  gbe gcmg kcmg gcvo kcvo cvo dsc afc fba frse`)

export const LEGAL_FORMS =
  spellingsOf(`inc|incorporated corp|corporation co|company ltd|limited plc llc llp lp gmbh ag kg
  se sa sas sarl spa srl nv bv as|a/s asa ab oy oyj kft zrt pty pte kk`)

/** Legal forms that people use loosely for one another. */
export const LOOSE_LEGAL_FORMS = setOf('inc corp co')

/** Words that say what kind of thing a name names. They end no person's name, and a short name may leave them out. */
export const GENERIC_WORDS = setOf(`group holdings industries enterprises international technologies technology systems
  solutions services partners associates brothers bros sons motors motor airlines airways foods freight energy electric
  engineering pharmaceuticals laboratories labs software media communications entertainment networks studios pictures
  records capital financial insurance bank trust fund foundation institute university college school academy hospital
  museum library society association union federation council committee commission authority agency administration
  department ministry office bureau board assembly party club fc company corporation hotel theatre theater centre center
  airport station stadium arena street road avenue boulevard square bridge river island islands city county district
  award awards prize cup trophy act`)

/** These end no person's name either, but a name without them is another's: "United States Congress", "Paris Summit". */
export const GATHERINGS = setOf('convention conference congress caucus coalition alliance forum summit festival')

/** Words that make a name that of another body or place: "Zentra Europe", "New Zealand", "West Virginia". */
export const BRANCH_WORDS =
  setOf(`europe asia africa america americas pacific atlantic nordic uk us usa canada australia
  india china japan germany france italy spain brazil mexico ireland north south east west northern southern eastern
  western central new old upper lower greater pro plus max mini lite ultra`)

/** Each line of short forms begins with the given names that they stand for. */
const NICKNAMES = `abigail: abby abbie; abraham: abe; albert alfred alan: al; albert herbert bertram: bert bertie;
  alexander alexandra: alex sasha sandy; alfred: alf alfie fred; amanda: mandy; andrew: andy drew; angela: angie;
  ann anne anna: annie nan nancy; anthony antonio: tony; archibald: archie; arthur: art artie; barbara: barb babs;
  benjamin benedict: ben benny benji; bernard bernadette: bernie; caroline carolyn: carrie;
  catherine katherine kathryn katharine kathleen: cathy kathy kate katie kitty kit kay; charles: charlie charley chuck chas;
  charlotte: lottie charlie; christopher christine christina christian: chris; christopher: kit; christina: tina;
  cynthia: cindy; daniel: dan danny; david: dave davy davey; deborah debra: deb debbie; donald: don donnie;
  dorothy dorothea: dot dottie dolly dora; douglas: doug; edward edmund edwin edgar: ed eddie eddy ned ted teddy;
  eleanor ellen helen: nell nellie nelly ellie nora; elizabeth elisabeth: liz lizzy lizzie beth betty betsy bess bessie
  eliza libby; eugene: gene; evelyn: evie; frances: fanny fran; francis franklin: frank frankie;
  frederick frederic: fred freddie freddy fritz; gabriel gabrielle: gabe gabby; geoffrey jeffrey: geoff jeff;
  gerald gerard jerome jeremiah: gerry jerry; gertrude: gertie trudy; gregory: greg; harold henry: harry hal;
  henry: hank; harriet: hattie; isabel isabella: bella izzy; jacob: jake; jacqueline: jackie; james: jim jimmy jamie jem;
  jennifer: jen jenny; jessica: jess jessie; john: jack johnny johnnie; jonathan: jon jonny; joseph: joe joey;
  josephine joanna joanne: jo josie; joshua: josh; judith: judy; kenneth: ken kenny; kimberly: kim;
  lawrence laurence: larry laurie; leonard: len lenny leo; louis louise louisa: lou; margaret: maggie meg peg peggy madge
  marge; martin: marty; mary: molly polly mamie; matthew: matt matty; michael: mike mick mickey mikey;
  nathan nathaniel: nat nate; nicholas nicolas: nick nicky; oliver: ollie; pamela: pam; patricia: pat patty trish tricia;
  patrick: pat paddy; peter: pete; philip phillip: phil pip; raymond: ray; rebecca: becky becca;
  richard: dick rick ricky rich richie; robert: bob bobby rob robbie robin; ronald: ron ronnie;
  samuel samantha: sam sammy; sarah: sally sadie; stanley: stan; stephen steven: steve stevie;
  susan susanna suzanne: sue susie suzy; theodore: ted teddy theo; theresa teresa: tess tessa terry;
  terence terrence: terry; thomas: tom tommy; timothy: tim timmy; victoria: vicky vicki; vincent: vince vinny;
  virginia: ginny; walter: walt wally; william: bill billy will willie willy liam; zachary: zach zack`

const FULL_FORMS = new Map<string, string[]>()
for (const line of NICKNAMES.split(';')) {
  const [full, short] = line.split(':').map((words) => words.trim().split(/\s+/))
  for (const nickname of short!) FULL_FORMS.set(nickname, [...(FULL_FORMS.get(nickname) ?? []), ...full!])
}

/** The given names that a folded word is a usual short form of. */
export const fullFormsOf = (nickname: string): readonly string[] => FULL_FORMS.get(nickname) ?? []

export const areNicknames = (a: string, b: string): boolean => fullFormsOf(a).includes(b) || fullFormsOf(b).includes(a)

const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x']

/** The number or code that a word is: `4471`, `x200`, and `2` for "II". */
export function codeOf(form: string): string | undefined {
  if (!/\d|^[IVX]/.test(form)) return undefined
  if (/\d/.test(form)) return foldName(form).replace(/^#|(?<=\d)(?:st|nd|rd|th)$|[-,]/g, '')
  const roman = /^(X{0,3})(I{1,3}|IV|VI{0,3}|IX)?$/.exec(form)
  return roman?.[0] ? `${roman[1]!.length * 10 + ROMAN.indexOf(roman[2]?.toLowerCase() ?? '') + 1}` : undefined
}
