"""The dependency labels of spaCy's English models, and the word classes that the rules for events and names read."""

import re

from segcl_core.events.stance import stances
from segcl_core.events.tree import by_gender, word_set

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
AUXILIARIES = ("aux", "auxpass")
OBJECTS = ("dobj", "attr", "acomp", "oprd")
PREPOSITIONS = ("prep", "agent", "dative")
COORDINATION = ("conj", "cc", "preconj")
SIDE_CLAUSES = ("relcl", "acl", "advcl", "ccomp", "xcomp", "parataxis")
CLAUSES = ("ROOT", "conj", "pcomp", "csubj", "csubjpass", *SIDE_CLAUSES)

VERBS = ("VERB", "AUX")
NOUNS = ("NOUN", "PROPN", "PRON", "NUM")
FINITE_TAGS = ("VBD", "VBP", "VBZ", "MD")
NAMES = ("PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "EVENT", "PRODUCT", "WORK_OF_ART", "LAW")
TIMES = ("DATE", "TIME")
AMOUNTS = ("PERCENT", "MONEY", "QUANTITY")


RELATIVE_PRONOUNS = word_set("who whom which that")
NEGATIVE_ADVERBS = word_set("not n't never no neither nor hardly scarcely")  # who barely won did win
NEGATIVE_NOUN_WORDS = word_set("no none nobody nothing neither")
LINKING_ADVERBS = word_set(
    "however meanwhile moreover furthermore nevertheless instead therefore thus so also then still yet"
)
FOCUS_WORDS = word_set("all both just even only also")
EXCLUDING_CONJUNCTIONS = word_set("not rather instead than")

# What words do to the clause that they govern. A word that is not listed leaves it unconfirmed.
MODALS = stances(planned="will shall 'll ’ll wo", urged="should must ought need", supposed="would 'd ’d")
HEDGES = stances(
    denied="almost nearly",
    unconfirmed="virtually practically all_but as_good_as",
    possible="perhaps maybe probably possibly apparently seemingly presumably likely potentially arguably hopefully",
    supposed="ideally hypothetically theoretically",
    alleged="allegedly",
    rumoured="reportedly supposedly purportedly reputedly ostensibly",
)
DISOWNING = word_set("falsely wrongly wrongfully mistakenly erroneously incorrectly inaccurately unjustly unfairly")
"""With one of these, a verb vouches for nothing: "wrongly convicted of killing"."""
DEGREE_VERBS = word_set("double triple treble quadruple halve equal match")  # "nearly doubled" is a fact
CONDITIONS = word_set(
    "if unless lest provided providing assuming supposing pending barring in_case as_long_as as_though"
    " in_the_event_of in_the_event_that"
)
DUTIES = word_set("office role post position duty control command power leadership responsibility debt")
TIME_CONJUNCTIONS = word_set("when whenever once after before until till soon")
ANYONE = word_set("any anyone anybody anything whoever whatever")
FRAMES = stances(
    planned="plan proposal draft bill",
    possible="likelihood probability",
    supposed="scenario simulation theory",
    unconfirmed="dream novel fantasy film movie drill exercise rehearsal mock simulated fictional hypothetical",
)
"""What a clause is, after "in" or "under" and one of these. Nor is what they do a fact: "a bill raising taxes"."""
CONTINGENT = word_set(
    "depend hinge dependent conditional contingent subject insist warn object risk fear chance possibility prospect"
)
"""After one of these, a participle has not happened: "depends on the bank approving the loan"."""
ATTESTING = word_set("guilty convict responsible admit confess prove show see hear watch find catch remember recall")
"""With "not", these leave open whether the act was done: "was not convicted of", "never admitted"."""
KNOWING = word_set("know realise realize notice regret remember forget aware mention")  # also a fact under "not"
PROVING = word_set("confirm reveal announce inform")  # also a fact without a source: "it was confirmed"
BEFORE_CLAUSE = stances(
    stated="""know realise realize notice regret remember forget aware mention learn discover find show prove see
    demonstrate indicate establish determine rule mean ensure fact news clear true obvious evident certain sure
    glad happy sad sorry pleased surprised shocked disappointed proud angry turn emerge understand recognise
    recognize point discovery revelation finding announcement confirmation admission acknowledgement so such way
    reason problem trouble truth reality result thing difference statement make
    point_out turn_out find_out""",
    denied="deny refute disprove debunk pretend false untrue baseless unfounded wrong hoax myth lie fake rule_out",
    planned="plan promise pledge vow expect decide agree",
    possible="""believe think feel suggest suppose assume guess imagine hope fear worry predict forecast project
    anticipate speculate seem appear look possible likely probable possibility chance risk belief concern""",
    urged="demand propose recommend request urge ask order require important essential necessary vital",
    alleged="allege suspect charge accuse allegation accusation suspicion",
    rumoured="rumour rumor speculation",
)
BEFORE_INFINITIVE = stances(
    stated="""manage begin start continue keep stop cease finish resume happen get help force compel oblige cause lead
    drive prompt make let leave send see hear watch find catch show admit spend come use go able first last turn prove
    elect name appoint re-elect take include remember recall enjoy end carry bother dare rise fall climb drop""",
    denied="refuse fail decline neglect forget deny avoid unable unwilling forbid ban prevent pretend",
    planned="""plan intend aim expect promise pledge vow agree decide prepare schedule set due slate poise be about
    propose commit arrange vote intention decision agreement""",
    possible="""seem appear likely hope ready willing believe think consider forecast predict project anticipate
    estimate presume tip""",
    urged="ask urge order tell call press encourage advise require need instruct beg invite appeal warn suppose",
    alleged="allege",
    rumoured="say report rumour rumor claim understand",
)
BEFORE_GERUND = stances(
    stated="""convict guilty admit confess apologise apologize fine jail sentence punish thank praise credit criticise
    criticize result addition responsible succeed force trick talk know famous engage participate instrumental carry""",
    denied="""prevent stop bar ban prohibit block keep refrain deter dissuade discourage restrain save acquit clear
    short""",
    planned="plan commit",
    alleged="accuse charge suspect indict arrest blame sue investigate suspicion count allegation want",
)
ENDING = word_set("scrap drop abandon shelve cancel foil thwart block reject halt withdraw ditch axe veto deny")
"""A plan that is the object of one of these does not stand."""
FORESTALLING = ENDING | word_set(
    "stop die kill collapse expire end arrest catch intercept defuse disarm overpower seize"
)
"""What one of these comes before may never have happened: "collapsed before it was signed"."""
MOVING = word_set("rise fall climb drop gain lose slip jump surge advance soar shed sink ease")  # rose to close at 12

UNWILLED = MOVING | word_set("be total reach average grow increase decline improve benefit result amount exceed seem")
"""Nobody is ordered to do these."""
HALTING = ENDING | word_set("bar ban suspend hold detain close freeze stop ground delay postpone adjourn remand remain")
"""With "pending", these say how things stand until then."""

# Who does an infinitive or a gerund.
HELPERS = word_set("be have go use begin start continue keep manage happen get seem appear")
PASSIVE_HELPERS = word_set(
    """expect schedule set say believe think report suppose allege slate forecast rumour rumor anticipate project
    predict estimate understand presume tip"""
)
"""Before another verb these add only time or stance, as an auxiliary does: "began selling", "is said to sell"."""
ACTING_ON_DOER = word_set(
    """tell ask urge order force require allow permit enable press pressure persuade convince warn want need expect call
    encourage advise instruct beg invite appeal compel oblige cause lead prompt help get leave send hire appoint elect
    choose authorise authorize forbid accuse charge suspect indict convict blame sue fine jail sentence punish thank
    praise criticise criticize credit arrest"""
)
PUNISHING = word_set("arrest detain charge jail fine sentence convict punish fire sack dismiss suspend ban expel sue")
"""After one of these, either party may be the one who acted: "arrested a man after chasing a car"."""
ACTING_AS_DOER = word_set("promise use spend take have do")
OWNING = word_set("have make announce unveil scrap drop abandon shelve cancel win sign reach get receive")
"""The subject of one of these does what its object is about: "announced plans to sell"."""

# Verbs of speech. Each use adds its own to those that all have.
_SAYING = word_set(
    "add admit announce argue claim comment conclude confirm continue declare explain insist note recall"
    " remark reply say state tell warn write"
)
QUOTING_VERBS = _SAYING | word_set("acknowledge deny respond stress tweet")
"""Their subject is the speaker of a quotation."""
SAYING_VERBS = _SAYING | word_set(
    """acknowledge allege assert believe complain concede contend deny disclose emphasise emphasize estimate maintain
    assure inform observe predict quote report respond reveal stress suggest testify think tweet"""
)
"""Their subject is the source of a claim."""
BEFORE_CLAUSE = dict.fromkeys(SAYING_VERBS, BEFORE_CLAUSE["know"]) | BEFORE_CLAUSE
SPEECH_VERBS = SAYING_VERBS | word_set(
    "agree answer ask feel hear indicate joke know mean post read see shout show speak"
)
"""What follows them may be someone's own words."""

REPLYING = word_set("deny reject dispute dismiss refute contest rebut confirm verify corroborate")
"""In a remark after a report, these are the writer's: "said it sank, a claim that the navy denies"."""

SPEAKERS_ACTS = SPEECH_VERBS | word_set(
    "cite refer point call describe urge accuse blame decline refuse give use echo praise dismiss reject"
)
"""What else a speaker does in speaking: "it sank, she said, citing a report"."""

DISCUSSING = word_set(
    """criticise criticize condemn denounce deplore welcome hail support back oppose defend endorse discuss debate
    consider review investigate probe mourn commemorate regret fear mention cite describe blame praise"""
)
"""A place after their object is that of the object: "condemned the attack in Kabul"."""
FORESEEING = word_set("forecast predict project expect anticipate foresee plan schedule propose promise warn prepare")
"""So is a time: "forecast a recession in May"."""
NEED_A_LISTENER = word_set("tell inform assure")  # without one, these are passive: "It sank, court told"

NEVER_PASSIVE = word_set(
    """die arrive come go fall rise remain become stay appear disappear flee resign retire smile laugh nod weep cry
    sleep wait sit stand kneel pause hesitate agree apologise apologize emigrate graduate escape recover rally panic"""
)
OFTEN_ALONE = NEVER_PASSIVE | word_set("return leave quit stop turn run win lose fail survive rebound slip wake move")
"""Before "and", these do not share the next verb's object: "returned and won the match"."""
PAST_ONLY = word_set(
    "was were arose ate awoke became began bit blew bore broke came chose did drank drew drove fell flew forbade "
    "forgave forgot froze gave grew hid knew overcame overtook overthrew ran rang rode rose sang sank saw shook shrank "
    "spoke sprang stole swam swore threw took tore underwent undertook went withdrew woke wore wrote"
)
"""Past tenses that are no participles, and so never follow an auxiliary."""
COPULAS = word_set("be become seem remain")
ALWAYS_TRANSITIVE = word_set(
    "kill injure wound hurt arrest detain jail charge convict sentence acquit indict accuse fine sue sack ban rescue "
    "kidnap murder stab destroy damage name appoint elect nominate find"
)
"""Without an object, these verbs are passive even if "was" is left out: "Five killed in crash"."""
PREPOSITIONAL_VERBS = frozenset(
    [(verb, "at") for verb in word_set("fire shoot aim shout laugh look")]
    + [(verb, "on") for verb in word_set("fire spy call rely depend")]
    + [(verb, "with") for verb in word_set("collide clash meet fight deal interfere")]
    + [(verb, "to") for verb in word_set("talk speak lie apologise apologize appeal object respond listen")]
    + [(verb, "into") for verb in word_set("crash slam ram look")]
)
"""After these, the object of the preposition is the target: "fired at the crowd"."""

COLLECTIVE_PREPOSITIONS = word_set("between among")
COMPLEMENT_PREPOSITIONS = word_set("to into onto with from of on upon for about as against")
FACTUAL_PREPOSITIONS = word_set("before by in on upon with for while through")
"""A gerund after one of these is as certain as its clause: "won by selling the ship"."""
EXAMPLE_PREPOSITIONS = (("including",), ("such", "as"))
COMPLEX_PREPOSITIONS = frozenset(
    [
        ("in", noun)
        for noun in word_set("front addition response relation spite favour favor return exchange connection")
    ]
    + [("on", "behalf"), ("on", "top"), ("by", "means"), ("by", "way"), ("with", "respect"), ("with", "regard")]
)
LINKING_PHRASES = frozenset(
    [("in", noun) for noun in word_set("order fact addition turn particular general contrast short principle")]
    + [("for", "example"), ("for", "instance"), ("of", "course"), ("as", "result"), ("at", "least"), ("at", "all")]
)

# Names, and the words that stand for them. All are in lower case, and have no full stops.
COURTESY_TITLES = by_gender(
    he="mr mister sir monsieur herr señor senor signor",
    she="mrs ms miss dame madam madame mme mlle mademoiselle frau señora senora signora",
    either="mx dr prof rev",
)
RANK_TITLES = by_gender(
    he="lord king prince emperor pope sheikh sultan ayatollah imam cardinal",
    she="lady queen princess empress baroness",
)
"""These are titles only before a person's name: "King Abdullah", but not "King County"."""
LETTERS_AFTER_NAME = word_set("mp mep msp mla qc kc obe mbe cbe phd md esq")
GENERATIONS = word_set("jr sr ii iii iv vi xvi")

PUBLIC_FIGURES = by_gender(
    he="congressman businessman",
    she="actress congresswoman businesswoman",
    either="""actor singer rapper musician comedian novelist billionaire senator minister striker midfielder goalkeeper
    sprinter golfer boxer cyclist footballer quarterback politician entrepreneur""",
)
"""A news report uses these nouns for a person whom it has just named: "Quill resigned. The minister said ..."."""
PERSON_NOUNS = PUBLIC_FIGURES | by_gender(
    he="man boy father son brother husband uncle nephew grandfather boyfriend king prince pope emperor spokesman monk",
    she="woman girl mother daughter sister wife aunt niece grandmother girlfriend queen princess spokeswoman widow nun",
    either="""accused activist admiral adviser advisor agent aide ambassador analyst archbishop architect artist
    assistant astronaut athlete attacker attorney author baby bishop boss candidate capt captain ceo chair chancellor
    champion chef chief child citizen cleric coach col colleague colonel commander commissioner constable correspondent
    councillor councilor cousin critic defendant defender deputy detective dictator diplomat director doctor driver
    editor employee engineer envoy executive expert farmer founder friend gen general gov governor host inspector judge
    lawmaker lawyer leader lecturer lieutenant lt manager mayor member monarch mp neighbor neighbour nominee nurse
    officer official opponent owner partner passenger patient person pilot player predecessor premier presenter
    president priest prisoner producer professor prosecutor rep reporter representative researcher resident rival
    secretary sen sergeant sgt sheriff shooter soldier speaker student successor suspect teacher teen teenager treasurer
    victim winner witness worker writer""",
)
GIVEN_NAMES = by_gender(
    he="""aaron abdul abdullah adam ahmad ahmed alan albert alexander ali andrew anthony antonio arthur barack barry ben
    benjamin bernard bill bob boris brian bruce carl carlos charles christopher colin craig dan daniel dave david dennis
    dmitry donald doug douglas edward eric francis frank fred gary george gordon graham greg hans harry hassan henry
    howard hugo ian ivan jack jacob jacques james jason jeff jeffrey jeremy jim jimmy joe john jonathan jose josé joseph
    josh juan keith ken kenneth kevin larry luis mahmoud malcolm mario mark martin matt matthew michael mike mohamed
    mohammad mohammed muhammad neil nicholas nick nicolas nigel omar patrick paul pedro peter philip pierre ralph
    richard rick rob robert roger ron ronald ryan samuel scott sean sergei simon stephen steve steven ted thomas tim
    timothy todd tom tony victor vladimir walter wayne william""",
    she="""ada alice alison amanda amy ana angela ann anna anne barbara betty carol caroline catherine charlotte
    christina christine claire cristina deborah diana diane donna dorothy elena elizabeth ellen emily emma eva fatima
    fiona hannah helen hillary isabel jacqueline jane janet jennifer jenny jessica jill joan joanne judith judy julia
    julie karen kate katherine kathleen katie laura lauren linda lisa louise lucy margaret maria marie martha mary megan
    melissa michelle nancy natalie nicola nicole olga olivia pamela patricia rachel rebecca ruth sally samantha sandra
    sara sarah serena sharon sophie stephanie susan teresa theresa victoria wendy""",
)

LEGAL_FORMS = word_set("inc corp ltd co plc llc limited incorporated ag gmbh sa nv")
BUSINESS_WORDS = LEGAL_FORMS | word_set(
    """airlines airways bank brands brothers communications company corporation electronics energy enterprises
    entertainment foods group holdings industries insurance international motor motors networks partners petroleum
    pharmaceuticals platforms properties software stores systems technologies technology"""
)
"""A company's short name leaves these words out: "Halden" for "Halden Foods"."""
ORGANISATION_NOUNS = word_set(
    """academy administration agency airlines airways alliance army assembly association authority bank board bureau
    cabinet center centre clinic club coalition college commission committee company congress corporation corps council
    court department federation force foundation fund government group hospital institute laboratory league library
    ministry museum navy observatory office organisation organization parliament party police school senate service
    society survey tribunal union university"""
)
PLACE_NOUNS = word_set(
    """airport avenue boulevard bridge building canal cathedral city county district highway hotel island islands
    mosque mountains ocean palace peninsula prison province region river road square stadium station terminal territory
    tower tunnel valley village"""
)
"""Nouns that are also common surnames (Church, Hall, Hill, Park) are left out."""
PLACE_QUALIFIERS = word_set(
    """north south east west northern southern eastern western central upper lower greater new old great little inner
    outer american british french dutch equatorial papua saint st san santa fort port lake mount cape"""
)
"""One of these before a name makes the name of another place: "American Samoa", "New Mexico"."""
COMPANY_NOUNS = word_set("company firm corporation airline carmaker automaker retailer manufacturer")
THING_NOUNS = word_set(
    """band broadcaster channel charity country hurricane magazine nation network newspaper probe rover satellite ship
    spacecraft state storm team town typhoon vessel website"""
)
DESCRIBING_NOUNS = ORGANISATION_NOUNS | PLACE_NOUNS | COMPANY_NOUNS | THING_NOUNS | frozenset(PERSON_NOUNS)
"""With "the", these nouns may stand for a named entity."""

COUNTRIES = word_set(
    """afghanistan albania algeria america andorra angola argentina armenia australia austria azerbaijan bahamas bahrain
    bangladesh barbados belarus belgium belize benin bhutan bolivia bosnia botswana brazil britain brunei bulgaria
    burkina_faso burma burundi cambodia cameroon canada cape_verde central_african_republic chad chile china colombia
    comoros congo costa_rica croatia cuba cyprus czech_republic czechia democratic_republic_of_congo denmark djibouti
    dominica dominican_republic east_timor ecuador egypt el_salvador england equatorial_guinea eritrea estonia eswatini
    ethiopia fiji finland france gabon gambia georgia germany ghana great_britain greece grenada guatemala guinea guyana
    haiti honduras hungary iceland india indonesia iran iraq ireland israel italy ivory_coast jamaica japan jordan
    kazakhstan kenya kiribati korea kosovo kuwait kyrgyzstan laos latvia lebanon lesotho liberia libya liechtenstein
    lithuania luxembourg macedonia madagascar malawi malaysia maldives mali malta mauritania mauritius mexico micronesia
    moldova monaco mongolia montenegro morocco mozambique myanmar namibia nauru nepal netherlands new_zealand nicaragua
    niger nigeria north_korea norway oman pakistan palau palestine panama papua_new_guinea paraguay peru philippines
    poland portugal qatar romania russia rwanda samoa saudi_arabia scotland senegal serbia seychelles sierra_leone
    singapore slovakia slovenia solomon_islands somalia south_africa south_korea south_sudan spain sri_lanka sudan
    suriname sweden switzerland syria taiwan tajikistan tanzania thailand togo tonga trinidad_and_tobago tunisia turkey
    turkmenistan tuvalu uae uganda uk ukraine united_arab_emirates united_kingdom united_states
    united_states_of_america uruguay us usa uzbekistan vanuatu venezuela vietnam wales yemen zambia zimbabwe"""
)
SMALL_WORDS = word_set("of for and the on at in to de")
NAMES_ON_THEIR_OWN = word_set("army assembly city congress government navy parliament police senate")
PARTICLES = word_set("al el bin ben van von de del della da di du la le st")
IMPERSONAL_VERBS = word_set("be seem appear become take remain happen look feel rain snow turn help matter make mean")
PLAIN_SAYING = word_set("say tell add")  # these have no object that could be the report
ASKING_VERBS = word_set("tell ask urge order force require allow press persuade warn want")
NAMED_WITH_OF = word_set("city town village state island province")  # the city of Oslo

# Times.
CALENDAR = re.compile(
    r"""\b(?:[12]\d{3}s?|(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:\w{0,3}(?:ary|ber|ch|il|e|y|ust))?\b
    |\d[\d:.\ ]*[ap][.\ ]*m|\d\d?:\ ?\d\d|\d+th)
    |day\b|night|morning|noon|evening|dawn|dusk|weekend|spring|summer|autumn|fall|winter|christmas|easter|o'clock
    |\b(?:ago|later|earlier|last|next|this|past|previous|following|recent|coming|same|early|late|now|end|start|first)\b
    |\bthe\ (?:week|month|year)|tomorrow|century|(?:quarter|season)s?\b""",
    re.VERBOSE | re.IGNORECASE,
)
"""A time has one of these. "20-13", "annual" and "five years" have none."""
DAYS = word_set("monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight")
PLAIN_PREPOSITIONS = word_set("in on at")  # these add nothing to a time or place, and are left out of its phrase
APART = word_set("before ahead prior pending until since despite about")  # the next noun has a time of its own
BEFORE_TIME = word_set("early late earlier later last next this about around shortly")
AFTER_TIME = word_set("morning afternoon evening night noon midnight a.m. p.m. gmt utc local ago earlier later")

# Places.
LOCATING = word_set(
    "in at on near off outside inside within across around throughout along aboard behind beneath under into onto"
)
DIRECTING = word_set("to from through toward towards over")  # these name a place only after a verb of motion
MOTION_VERBS = word_set(
    """go come travel move fly sail drive walk run return flee escape take bring send rush transport transfer carry
    evacuate airlift deport extradite head march spread arrive depart admit check release remove pull fall steal"""
)
REACHING_VERBS = word_set("hit strike shake rock jolt rattle reach enter leave visit cross flee transit sweep batter")
LOCATION_NOUNS = word_set(
    """airport apartment area arena avenue bank bar base bay beach border bridge building cafe camp campus capital cell
    center centre church city clinic club coast compound country county court courthouse courtroom desert district
    downtown embassy facility factory farm floor forest gulf hall harbor harbour headquarters highway home
    hospital hotel house intersection island jail kitchen lake mall market mine mosque mountain museum neighborhood
    neighbourhood nightclub ocean office palace park peninsula plant port prison province region rehab residence resort
    restaurant river road room scene school sea shop site square stadium state station store street suburb supermarket
    temple territory theater theatre town tunnel university valley venue village warehouse water zone north south east
    west basement block bottom boulevard boutique branch classroom doorway entrance garage garden gate
    lane lobby mansion motel outskirts pub shore sidewalk strait studio yard"""
)
OFTEN_ABSTRACT = word_set("market office bottom")
"""These are places only after "a", "at" or "near", or with a place's name: not "the bond market", or "from office"."""
ROUTES = word_set("cable flight line link pipeline railway route")  # "between" names a place only after these
RAIDS = word_set("robbery raid siege bombing invasion evacuation search")  # "the robbery of a store" names its place
DIRECTIONS = word_set("north south east west northeast northwest southeast southwest")
DISTANCES = word_set("mile km kilometre kilometer metre meter yard")
BEFORE_DIRECTION = DIRECTIONS | DISTANCES | {unit + "s" for unit in DISTANCES} | word_set("about some just -")

# Quotes.
CIRCUMSTANCES = word_set("after before because while as when since during following amid despite although though")
LIMITING = word_set("except excluding but instead only subject")  # a quote does not end before these
NEED_AN_OBJECT = word_set("be have do get make take give include become seem appear go come find use want try put")
UNCLEAR_PRONOUNS = word_set(
    "i me you he him she her it we us they them this that these those which who whom what one some both many all "
    "others other each either neither another most his its their my our your"
)
