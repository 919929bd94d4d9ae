"""A role is given only where the order of the words bears the parse out. Otherwise the party is merely "other".

Long sentences are parsed much worse than short ones, so they need more signs.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import filterfalse, groupby

from segcl_core.events.chinese import lexicon
from segcl_core.events.chinese.phrases import Phrase
from segcl_core.events.chinese.stance import may_be_planning
from segcl_core.events.chinese.words import SUBJECTS, Word, is_party
from segcl_core.events.like_verbs import is_listed, like
from segcl_core.events.tree import word_set
from segcl_core.parsing.languages import HAN

LONGEST_PARTY = 18  # characters
SHORT_SENTENCE = 12  # words
SURE = 0.8  # the tagger's probability of a verb
_STATE = re.compile("[高多长可]?达|[位属处低高大小等同]于|不同于|处?在")
_SETTING = re.compile(
    "^.?[上里内中]$|^下$|[同环]比$|(?:[赛雨旺淡]季|季节|前夕|[期时]间|小时|分钟|时[日期候]|阶段|个月|半场)$"
)
_HYPHENS = word_set("- － · •")
_MODEL = re.compile(r"[A-Za-z]+\d")  # it belongs to the name before it: 富士J35
_STRAY_MARK = re.compile(r"[^\w“”《》、·•%％.-]\D|\D[^\w“”《》、·•%％.-]")  # but not the comma of 3,500
_MARKERS = word_set("以 向 从 给 比 为了 因为 由于") | lexicon.DISOWNING  # a phrase with one has run on into its verb
_GOVERNING = lexicon.SPEECH_VERBS | lexicon.PIVOT_VERBS | lexicon.KEEPING | lexicon.SUFFERING_VERBS
_REPORTING = lexicon.SPEECH_VERBS - lexicon.PREVENTIVES
_BEFORE_SUBJECT = _GOVERNING | set("由被把将")
_BEFORE_VERB = word_set("AD CS P LB SB BA MSP VV VC VE VA DEV PU")  # the tags that may follow a subject
_USUAL = _GOVERNING | lexicon.GIVING_VERBS | lexicon.MEANS_VERBS | lexicon.NOUN_LIKE_VERBS


def is_clear_verb(verb: Word) -> bool:
    """Parsers take many nouns for verbs. An adverb or a noun after such a word, in place of an object, shows it."""
    before, after, is_marked = verb.previous, verb.next, _is_marked(verb)
    is_piece = len(verb.lemma) == 1 and before and before.tag in ("NN", "NR", "JJ")  # 衬衫/搭/配…
    is_unsure = (verb.token.confidence < SURE and verb.tag == verb.token.tag) or (is_piece and _is_rare(verb))
    if (is_unsure and not is_marked) or not all(map(HAN.match, verb.lemma)) or verb.is_bracketed:
        return False
    if is_marked or not after or after.section != verb.section or after.is_punctuation:
        return is_marked or not after or after.lemma not in "《）)"
    return after.tag != "AD" and not (verb.tag == "VA" and after.is_nominal) and not _is_inside_subject(verb)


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
    is_state = verb.tag == "VE" or verb.lemma in lexicon.STATES or _STATE.fullmatch(verb.lemma)
    has_someone = any(is_party(word) or word.tag == "PN" for word in (party.head, *verb.before(*SUBJECTS)))
    if is_state or not is_clear_verb(verb) or (_is_rare(verb) and not has_someone) or not _is_one_thing(party):
        return False
    if party.head.index > verb.index:
        return _is_clear_object(party.words, verb)
    return _is_clear_subject(party, verb, settings)


def is_tidy(party: Phrase) -> bool:
    """Whether the words read as one noun phrase. In a long sentence, a verb that was repaired into a noun does not."""
    words, is_long = party.words, _is_long(party.head)
    text = "".join(word.lemma for word in words)
    last_de = max((word.index for word in words if word.lemma == "的"), default=-1)
    has_verb = any(w.index > last_de and (w.is_verb or (is_long and w.token.tag == "VV")) for w in words)
    return not has_verb and not _STRAY_MARK.search(text) and text.count("“") == text.count("”")


def describes(verb: Word) -> bool:
    """Whether the verb stands in a phrase that ends with 的, 时 or 后, before another verb of its clause."""
    end = next((word for word in verb.later if word.lemma in ("的", "时", "后", "之后", "以来")), None)
    has_next = end is not None and any(word.tag in ("VV", "VC", "VE") for word in end.later)
    return verb.relation == "acl" or (has_next and not verb.after("aux:asp") and verb.lemma not in lexicon.SPEECH_VERBS)


def _is_one_thing(party: Phrase) -> bool:
    """Whether the phrase is short, has a noun's ends, and names no time, setting or amount."""
    head, words = party.head, party.words
    if not head.is_nominal or head.tag in ("NT", "M") or head.token.confidence < 0.5 or head.is_bracketed:
        return False
    if not any(map(str.isalpha, head.lemma)):  # the 21:25 of a live report
        return False
    if words[0].tag in ("DEC", "DEG", "AD", "P", "CC") or (words[0].tag == "M" and _is_long(head)):
        return False
    if words[-1].tag in ("CD", "M", "DEC", "DEG", "LC", "NT") or (words[-1].tag == "PN" and len(words) > 1):
        return False
    has_gap = any(word.token.space and HAN.match(word.lemma[-1]) for word in words[:-1])
    has_gap |= any(word and word.lemma in _HYPHENS for word in (words[0].previous, words[-1].next))  # half of a name
    has_gap |= words[-1].next is not None and bool(_MODEL.match(words[-1].next.lemma))
    has_marker = any(word.tag in ("LB", "SB", "BA") or word.lemma in _MARKERS for word in words)
    is_short = sum(len(word.lemma) for word in words) <= LONGEST_PARTY
    return is_short and not (has_gap or has_marker or _SETTING.search(words[-1].lemma)) and is_tidy(party)


def _is_clear_subject(party: Phrase, verb: Word, settings: Container[Word]) -> bool:
    """It is a whole phrase, and a predicate can follow it. Only an agent carries over into a later clause."""
    before, last, after = party.words[0].previous, party.words[-1], party.words[-1].next
    if party.head.relation == "agent" and after and after.lemma == "的" and after.index + 1 == verb.index:
        return True  # 遭到工会的起诉
    is_cut = len(party.words) > 1 and last.tag == "NN" and HAN.fullmatch(last.lemma) and _is_long(verb)
    if (is_cut and last.lemma not in lexicon.SHORT_NOUNS) or (after and after.lemma in "：:"):  # 胡雪峰/弧/顶/命中
        return False
    if party.words[0].is_apposed or may_be_planning(last):
        return False
    is_inner = before is not None and before.section == party.head.section and before not in settings
    if before and is_inner and before.lemma not in _BEFORE_SUBJECT and (before.tag == "P" or before.is_verb):
        return False
    is_item = {word.lemma for word in (before, after) if word} & lexicon.CONJUNCTIONS
    opens = not before or not is_inner or before.tag in _BEFORE_VERB
    if not is_item and not (opens and after and (after.tag in _BEFORE_VERB or after in settings)):
        return False
    between = verb.sentence[last.index + 1 : verb.index]
    if not is_party(party.head) and any(word.lemma == "是" or _is_inside_subject(word) for word in between):
        return False  # 关键是改变…
    if like(verb.lemma) in lexicon.FATES and any(is_party(w) or w.lemma in lexicon.SPEECH_VERBS for w in between):
        return False  # 司机撞倒老人，送医后死亡; 主席就总统逝世致唁电
    if party.head.section == verb.section:
        has_nearer = any(word.lemma in ("的", "经", "经过") for word in between[-3:])  # 学校经教育部批准
        return not between or not (between[-1].is_nominal and has_nearer)
    is_own_act = any(word.lemma in lexicon.OWN_ACTS for word in verb.earlier)
    if not is_own_act and any(word.lemma in _REPORTING for word in party.head.later):
        return False  # 专家认为，推动改革是共同的目标
    openers = [word.clause[0] for word in (*between, verb) if word.section > party.head.section]
    has_new_topic = any(word.is_nominal and word not in settings for word in openers)
    is_agent = is_party(party.head) or party.head.tag == "PN" or (party.head.head and party.head.head.after("aux:asp"))
    return bool(is_agent) and not has_new_topic and not any(word.lemma in lexicon.LEARNING for word in between)


def _is_clear_object(words: Sequence[Word], verb: Word) -> bool:
    """It follows its verb, and ends with the clause, a list item or, after 让 and the like, before another verb."""
    after = words[-1].next
    between = verb.sentence[verb.index + 1 : words[0].index]
    is_item = any(word.lemma in lexicon.CONJUNCTIONS for word in between)
    if words[0].section != verb.section or (not is_item and any(word.is_nominal for word in between)):
        return False
    if words[0].tag in ("NR", "NN", "PN") and any(word.lemma.endswith("元") for word in words[1:]):
        return False  # a receiver, and then a sum
    if not after or after.is_punctuation:
        return verb.lemma not in ("使", "让", "令")  # what follows these is a whole clause
    is_end = after.tag in ("CC", "ETC", "LC", "SP", "AS") or (after.lemma == "的" and verb.relation == "acl")
    return is_end or (after.tag in ("VV", "AD", "P") and not _is_rare(verb) and not describes(verb))


def _is_inside_subject(verb: Word) -> bool:
    """Whether an unusual verb stands right after a thing, and before the clause's real verb: 油料输送行动获得成功."""
    before = verb.previous
    if verb.tag != "VV" or not before or before.tag != "NN" or is_party(before) or _is_usual(verb):
        return False
    return not all(describes(word) for word in verb.later if word.tag in ("VV", "VC", "VE"))


def _is_rare(verb: Word) -> bool:
    """Whether only the tagger takes this word of a long sentence for a verb."""
    return _is_long(verb) and not _is_usual(verb) and not _is_marked(verb)


def _is_marked(verb: Word) -> bool:
    return bool(verb.after("aux:asp")) or any(word.tag in ("LB", "SB", "BA") for word in verb.before())


def _is_usual(verb: Word) -> bool:
    return is_listed(verb.lemma) or verb.lemma in _USUAL


def _is_long(word: Word) -> bool:
    return len(word.sentence) > SHORT_SENTENCE
