"""Relabel an LTP parse in spaCy's terms, so that one set of rules reads both."""

from segcl_core.events.chinese.lexicon import MODALS
from segcl_core.events.chinese.words import Word

TAGS = {
    **dict.fromkeys(["n", "nl", "j", "k", "h", "g", "x"], "NN"),
    **dict.fromkeys(["nh", "ni", "ns", "nz", "ws"], "NR"),
    **{"v": "VV", "i": "VV", "a": "VA", "z": "VA", "b": "JJ", "d": "AD", "c": "AD", "p": "P", "nd": "LC"},
    **{"nt": "NT", "r": "PN", "m": "CD", "q": "M", "u": "SP", "wp": "PU"},
}
WORD_TAGS = {("是", "v"): "VC", ("有", "v"): "VE", ("没有", "v"): "VE", ("的", "u"): "DEC", ("时", "n"): "LC"}
RELATIONS = {
    **dict.fromkeys(["VOB", "IOB", "DBL", "POB"], "dobj"),
    **{"SBV": "nsubj", "FOB": "fronted", "ATT": "compound:nn", "ADV": "advmod", "CMP": "advmod:rcomp"},
    **{"COO": "conj", "LAD": "cc", "RAD": "case", "WP": "punct", "HED": "ROOT"},
}
ASPECT_MARKERS = frozenset("了着过")
DISPOSAL_MARKERS = frozenset("把将")


def relabel(words: list[Word]) -> None:
    for word in words:
        word.tag = WORD_TAGS.get((word.lemma, word.tag)) or TAGS.get(word.tag, "X")
    for word in words:
        word.relation = _relation(word)
    for word in words:
        if word.tag == "LC":
            _demote_localiser(word)
    for word in words:
        if word.tag == "P" or word.token.relation == "CMP":
            _demote_preposition(word)


def _relation(word: Word) -> str:
    label = word.token.relation
    if label == "VOB" and word.is_verb and (word.tag != "VA" or word.before()) and not word.has_de:
        return "ccomp"
    if label == "ATT" and word.tag in ("VV", "VE", "VC") and word.has_de:
        return "acl"
    if label == "ATT" and word.has_de:
        return "nmod:assmod"
    if label == "ATT" and word.tag in ("M", "CD"):
        return "nummod"
    if label == "ADV" and word.lemma in MODALS:
        return "aux:modal"
    if label == "ADV" and word.tag == "NT":
        return "nmod:tmod"
    if label == "ADV" and word.tag == "VV" and any(child.token.relation in ("SBV", "VOB") for child in word.dependents):
        return "dep"
    if label == "RAD" and word.lemma in ASPECT_MARKERS:
        return "aux:asp"
    if label == "RAD" and word.lemma in ("等", "等等"):
        return "etc"
    if label == "CMP" and word.tag in ("M", "CD"):
        return "nmod:range"
    return RELATIONS.get(label, "dep")


def _demote_localiser(localiser: Word) -> None:
    """LTP makes 上 the head of 会议上; the rules want 会议."""
    if modifiers := localiser.before("compound:nn", "nummod", "advmod", "dep"):
        noun = modifiers[-1]
        if localiser.relation == "advmod":
            localiser.relation = "advmod:loc"
        _swap(localiser, noun, "case")


def _demote_preposition(preposition: Word) -> None:
    """LTP makes 在 the head of 在北京, and treats 把 and 被 as prepositions."""
    verb = preposition.head
    noun = next(iter(preposition.after("dobj", "ccomp")), None)
    if verb and preposition.lemma == "被":
        preposition.relation = "auxpass"
        for patient in verb.before("nsubj", "fronted"):
            patient.relation = "nsubjpass"
        if noun:
            noun.attach(verb, "agent")
    elif verb and noun and preposition.lemma in DISPOSAL_MARKERS:
        preposition.relation = "aux:ba"
        noun.attach(verb, "moved")
    elif verb and noun and preposition.tag != "P":  # 送 到 医院, with 到 tagged as a verb
        noun.attach(verb, "dobj")
    elif noun:
        if preposition.relation in ("advmod", "advmod:rcomp"):
            preposition.relation = "nmod:prep"
        _swap(preposition, noun, "case")


def _swap(marker: Word, noun: Word, relation: str) -> None:
    noun.replace(marker, relation)
    for child in marker.children():
        child.attach(noun, child.relation)
