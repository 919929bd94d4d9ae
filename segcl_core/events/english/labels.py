"""The dependency labels of spaCy's English models, and the closed word classes that the rules consult."""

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
PLACES = ("GPE", "LOC", "FAC")
TIMES = ("DATE", "TIME")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


RELATIVE_PRONOUNS = _words("who whom which that")
NEGATIVE_ADVERBS = _words("not n't never no neither nor hardly scarcely barely")
NEGATIVE_NOUN_WORDS = _words("no none nobody nothing neither")
HEDGES = _words("almost nearly perhaps maybe rarely seldom once formerly")
LINKING_ADVERBS = _words("however meanwhile moreover furthermore nevertheless instead therefore thus so also then")
CONDITIONS = _words("if unless whether lest")
DENIALS = _words("deny doubt dispute refute reject dismiss disprove pretend false untrue unlikely")
WISHES = _words("hope wish fear demand insist propose recommend request urge ask")
EXCLUDING_CONJUNCTIONS = _words("not rather instead than")
COLLECTIVE_PREPOSITIONS = _words("between among")
COMPLEMENT_PREPOSITIONS = _words("to into onto with from of on upon for about as against")
EXAMPLE_PREPOSITIONS = _words("include like")
COMPLEX_PREPOSITIONS = frozenset(
    [("in", noun) for noun in _words("front addition response relation spite favour favor return exchange connection")]
    + [("on", "behalf"), ("on", "top"), ("by", "means"), ("by", "way"), ("with", "respect"), ("with", "regard")]
)
