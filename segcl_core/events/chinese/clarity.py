"""A role is given only where the order of the words bears the parse out. Otherwise the party is merely "other"."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import filterfalse, groupby

from segcl_core.events.chinese import lexicon
from segcl_core.events.chinese.phrases import Phrase
from segcl_core.events.chinese.words import Word, is_party
from segcl_core.events.tree import word_set
from segcl_core.parsing.languages import HAN

LONGEST_PARTY = 18  # characters
SURE = 0.8  # the tagger's probability of a verb
_STATE = re.compile("[高多长可]?达|[位属处低高等]于|处?在")
_MARKERS = word_set("以 向 从 给 比")  # a phrase with one of these inside has run on into the predicate
_SETTING = re.compile("^[上下里中内]$|^.[上里内]$|(?:赛季|[期时]间|前夕|小时|分钟|时日|时期|阶段)$")
_BEFORE_VERB = word_set("AD CS P LB SB BA MSP VV VC VE VA DEV PU")  # the tags that may follow a subject


def is_clear_verb(verb: Word) -> bool:
    """Parsers take many nouns for verbs. An adverb or a noun after such a word, in place of an object, shows it."""
    after = verb.next
    is_marked = bool(verb.after("aux:asp")) or any(word.tag in ("LB", "SB", "BA") for word in verb.before())
    is_unsure = verb.token.confidence < SURE and verb.tag == verb.token.tag and not is_marked
    if is_unsure or not all(map(HAN.match, verb.lemma)) or _is_bracketed(verb):
        return False
    if is_marked or not after or after.section != verb.section or after.is_punctuation:
        return is_marked or not after or after.lemma not in "《）)"
    return after.tag != "AD" and not (verb.tag == "VA" and after.is_nominal)


def main_verbs(verbs: Sequence[Word]) -> Iterator[Word]:
    """The verb that each clause is about: the first of its likeliest verbs that describes no noun."""
    for _, in_clause in groupby(filterfalse(describes, verbs), key=lambda verb: verb.section):
        own = list(in_clause)
        for is_better in (
            is_clear_verb,
            lambda word: word.lemma not in lexicon.SAYING_VERBS,
            lambda word: word.after("aux:asp") or word.before("nsubj", "nsubjpass", "advmod"),
        ):
            own = [*filter(is_better, own)] or own
        yield own[0]


def is_clear_party(party: Phrase, verb: Word, settings: Container[Word]) -> bool:
    """`settings` are the words of the sentence's times and places."""
    words = party.words
    is_noun = party.head.is_nominal and party.head.tag not in ("NT", "M") and party.head.token.confidence >= 0.5
    if not is_clear_verb(verb) or not is_noun or sum(len(word.lemma) for word in words) > LONGEST_PARTY:
        return False
    if _is_bracketed(party.head) or any(word.is_punctuation and word.lemma not in "“”《》、·-" for word in words):
        return False
    if any(word.token.space and HAN.match(word.lemma[-1]) for word in words[:-1]):
        return False
    is_state = verb.tag == "VE" or verb.lemma in lexicon.STATES or _STATE.fullmatch(verb.lemma)
    if is_state or words[0].tag in ("DEC", "DEG", "AD", "P", "CC"):
        return False
    if any(word.tag in ("LB", "SB", "BA") or word.lemma in _MARKERS for word in words[1:]):
        return False
    if _SETTING.search(words[-1].lemma) or words[-1].tag in ("CD", "M"):
        return False
    last_de = max((word.index for word in words if word.lemma == "的"), default=-1)
    if any(word.is_verb and word.index > last_de for word in words) or words[-1].tag in ("DEC", "DEG", "LC", "NT"):
        return False
    return _is_clear_object(words, verb) if party.head.index > verb.index else _is_clear_subject(party, verb, settings)


def _is_clear_subject(party: Phrase, verb: Word, settings: Container[Word]) -> bool:
    """It is a whole phrase, and a predicate can follow it. Only an agent carries over into a later clause."""
    before, after = party.words[0].previous, party.words[-1].next
    if party.head.relation == "agent" and after and after.lemma == "的" and after.index + 1 == verb.index:
        return True  # 遭到工会的起诉
    is_listed = {word.lemma for word in (before, after) if word} & lexicon.CONJUNCTIONS
    opens = not before or before.section != party.head.section or before in settings or before.tag in _BEFORE_VERB
    if before and before.section == party.head.section and before not in settings:
        is_reported = (
            before.lemma in lexicon.SPEECH_VERBS | lexicon.PIVOT_VERBS | lexicon.KEEPING | lexicon.SUFFERING_VERBS
        )
        if (before.tag == "P" or (before.is_verb and not is_reported)) and before.lemma not in "由被把将":
            return False
    if not is_listed and not (opens and after and (after.tag in _BEFORE_VERB or after in settings)):
        return False
    between = verb.sentence[party.words[-1].index + 1 : verb.index]
    if party.head.section == verb.section:
        return not between or not (between[-1].is_nominal and any(word.lemma == "的" for word in between[-3:]))
    openers = [word.clause[0] for word in (*between, verb) if word.section > party.head.section]
    has_new_topic = any(word.is_nominal and word not in settings for word in openers)
    is_agent = (
        is_party(party.head) or party.head.tag == "PN" or bool(party.head.head and party.head.head.after("aux:asp"))
    )
    return is_agent and not has_new_topic and not any(word.lemma in lexicon.LEARNING for word in between)


def _is_clear_object(words: Sequence[Word], verb: Word) -> bool:
    """It follows its verb, and ends with the clause, a list item or, after 让 and the like, before another verb."""
    after = words[-1].next
    between = verb.sentence[verb.index + 1 : words[0].index]
    is_listed = any(word.lemma in lexicon.CONJUNCTIONS for word in between)
    if words[0].section != verb.section or (not is_listed and any(word.is_nominal for word in between)):
        return False
    is_end = not after or after.is_punctuation or after.tag in ("CC", "ETC", "LC", "SP", "AS")
    is_end |= after is not None and after.lemma == "的" and verb.relation == "acl"
    return is_end or (after is not None and after.tag in ("VV", "AD", "P") and not describes(verb))


def describes(verb: Word) -> bool:
    """Whether the verb stands in a phrase that ends with 的, 时 or 后, before another verb of its clause."""
    later = [word for word in verb.clause if word.index > verb.index]
    end = next((word for word in later if word.lemma in ("的", "时", "后", "之后", "以来")), None)
    has_next = end is not None and any(word.tag in ("VV", "VC", "VE") for word in later if word.index > end.index)
    return verb.relation == "acl" or (has_next and not verb.after("aux:asp") and verb.lemma not in lexicon.SPEECH_VERBS)


def _is_bracketed(word: Word) -> bool:
    before = "".join(each.lemma for each in word.clause if each.index < word.index)
    return sum(map((before + word.lemma).count, "(（")) > sum(map(before.count, ")）"))
