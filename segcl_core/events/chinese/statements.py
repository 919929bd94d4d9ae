"""Chinese statements: all event blocks of one clause, the text between two commas, are joined into one.

Chinese parses are often wrong inside a clause, while its commas are certain. So the blocks only say where the clause
divides into subject, predicate and object, and every word of the clause is kept.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, dropwhile, takewhile

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.chinese.lexicon import (
    BRACKETS,
    COMMAS,
    CONNECTIVES,
    FOLLOWS_SUBJECT,
    NEEDS_MORE,
    OPENS_PREDICATE,
    OPENS_TIME,
)
from segcl_core.events.draft import Draft, Numbered, by_verb, indices, is_setting, phrase, time_and_place
from segcl_core.events.event import Flaw
from segcl_core.parsing.document import Sentence, Token, spell

LONGEST_STATEMENT = 64  # characters
SHORTEST_STATEMENT = 7  # unless it has a number: 4人死亡
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "X")
_RESULT = re.compile(r"(?:[并共已还从而]|已经|当场|直接|最终|目前)*未?(?:造成|导致|致|酿成|引发)")
_PRONOUN = re.compile(
    r"[我你您他她它咱]们?(?![国省市县区军校方])|[这那](?:[是就也都才还]|不是)|(?:[这那其此]些?|自己|大家|对方|双方|有人|有的)$|.{0,4}[记笔]者$"
)
_CONDITION = re.compile(r"如果|假如|假设|若(?!干)|要是|一旦|只要|无论|不管|不论|即使|即便|哪怕|除非|为什么|为何")
_OPENS_BACKGROUND = re.compile(
    r"据|根据|随着|当(?![地天日晚场前年时])|为了|对于|关于|按|至于|作为|除|截[至止]|自从|针对|相比|通过|经(?![济理营销典])|受.*影响$"
)
_ENDS_BACKGROUND = re.compile(
    r"(?:(?<!小)时|时候|[^落]后|[之以]前|以来|的话|期间|过程中|情况下|之际|的|来说|来看|相比|为例|为准|而言|[^行作]为|[是有外])$"
)
_DATELINE = re.compile(
    r"[^，。]{0,60}?(?:[日网报社]电(?![力视话影脑子信池动器台])|(?<![通资喜简短审资腾视音闻问])讯|[日网](?:消息|信息))(?:综合消息)?[:：]?"
)
_NOTHING_EXISTS = re.compile(r"(?:[尚暂还并均仍]|目前)*(?:无|没有)(?![法论需疑奈])")
_NOT_PROSE = re.compile(
    r"[*~@【】()（）]|[\u4e00-\u9fff》”] +[\u4e00-\u9fff《“]|^\d+、"
)  # lists, and headings that run on
_SPOKEN = re.compile(r"(?:[吧啦呢吗嘛哦呀啊]|[是有]多少|是什么)\W*$")
_SPEAKER = re.compile(r"(?<!自)[我你您咱](?![国省市县区军校方])")


def drafts(sentence: Sentence, blocks: Sequence[Numbered], resolved: set[int]) -> list[Draft]:
    """`resolved` holds the tokens that are known to stand for an entity."""
    tokens, groups = sentence.tokens, by_verb(blocks)
    verbs = {group[0][1].predicate.head for group in groups}
    dateline = _DATELINE.match(sentence.text)
    start = sum(end <= dateline.end() for end in accumulate(len(t.text) + t.space for t in tokens)) if dateline else 0
    found: list[Draft] = []
    previous = topic = None  # of the clause before: its statement, or the noun phrase that is all of it
    opening = None  # the clause before, if it gives the subject of this one: 村民参加婚宴后，出现不适
    for clause in _clauses(tokens, sentence.part == "headline"):
        inside = [group for group in groups if group[0][1].predicate.head.index in clause]
        words = _trimmed([tokens[i] for i in clause if i >= start], verbs)
        inside.sort(key=lambda group: _main_verb_first(group[0][1], words, verbs))
        draft = _divided(words, inside, start) if inside else None
        if previous and _RESULT.match(spell(words)) and (longer := _continued(previous, words, inside)):
            found[-1] = previous = longer
        elif draft and not draft.subject and opening and (longer := _continued(opening, words, inside)):
            found[-1] = previous = longer._replace(flaw=_flaw(tokens, clause, words, longer, resolved))
        elif draft:
            draft = draft._replace(subject=draft.subject or topic)
            found.append(draft._replace(flaw=_flaw(tokens, clause, words, draft, resolved)))
            previous = None if found[-1].flaw == "fragment" else found[-1]
        else:
            previous = None
        is_opening = draft and draft.subject and not previous and spell(words).endswith(("后", "时"))
        opening = found[-1] if is_opening and not _OPENS_BACKGROUND.match(spell(words)) else None
        topic = phrase(words) if not previous and _is_noun_phrase(words) else None
    return found


def _clauses(tokens: Sequence[Token], is_headline: bool) -> Iterator[range]:
    """Each clause with its comma; a headline has spaces instead. No clause ends inside a title or round brackets."""
    start = depth = 0
    for token in tokens:
        depth = max(0, depth + sum((mark in "《（(") - (mark in "》）)") for mark in token.text))
        if ((token.text in COMMAS or (is_headline and token.space)) and not depth) or token is tokens[-1]:
            yield range(start, token.index + 1)
            start = token.index + 1


def _trimmed(words: list[Token], verbs: set[Token]) -> list[Token]:
    """A clause without its comma, its opening connectives, remarks in round brackets, and unpaired quotes."""
    text = "".join(word.text for word in words)
    unpaired = {mark for pair in BRACKETS.items() if text.count(pair[0]) != text.count(pair[1]) for mark in pair}
    kept: list[Token] = []
    depth = 0
    for word in words:
        depth += word.text in "（("
        is_opening = not kept and (word.lemma in CONNECTIVES or (word.pos == "PUNCT" and word.text not in BRACKETS))
        is_last_mark = word is words[-1] and word.text in COMMAS
        if not (depth or word.text in unpaired or is_last_mark or (is_opening and word not in verbs)):
            kept.append(word)
        depth = max(0, depth - (word.text in "）)"))
    return kept


def _is_noun_phrase(words: Sequence[Token]) -> bool:
    """Whether a clause only names the subject of the next one: 一辆满载食用油的货车，突然起火."""
    last_part = list(takewhile(lambda word: word.text != "的", reversed(words)))
    return (
        bool(last_part)
        and words[-1].tag in ("NN", "NR")
        and all(word.pos in (*_NOMINAL, "ADJ", "PUNCT") for word in last_part)
        and not _OPENS_BACKGROUND.match(spell(words))
    )


def _continued(first: Draft, words: Sequence[Token], groups: Sequence[Sequence[Numbered]]) -> Draft | None:
    """Two clauses as one statement. In 两车相撞，造成4人死亡, the subject of 造成 is the whole first clause."""
    before = first.object.tokens if first.object else ()
    text = f"{first.object.text}，{spell(words)}" if first.object else spell(words)
    if not words or _is_unfinished(text, words[-1]):
        return None
    predicate = first.predicate if first.object else replace(first.predicate, text=first.predicate.text + "，")
    blocks = [*first.blocks, *(item for group in groups for item in group)]
    longer = first._replace(blocks=blocks, predicate=predicate, object=Element(text, (*before, *words), words[-1], ""))
    return longer if len(_text(longer)) <= LONGEST_STATEMENT else None


def _main_verb_first(block: EventBlock, words: Sequence[Token], verbs: set[Token]) -> tuple[int, ...]:
    """A verb before 的 usually describes a noun, if another verb follows: 开往贵州的客车发生事故."""
    verb = block.predicate.head
    later = [word for word in words if word.index > verb.index]
    after_de = list(dropwhile(lambda word: word.text != "的", later))
    has_later_verb = any(word in verbs for word in after_de)
    is_marked = any(word.text in FOLLOWS_SUBJECT for word in words if verb.index - 3 <= word.index < verb.index)
    describes = has_later_verb and not is_marked and later[0].text != "了" and verb.lemma not in NEEDS_MORE
    describes |= block.rule == "de_clause" or spell(later[:1]) in ("的", "后", "时", "以来")
    has_subject = block.subject is not None and block.subject.head in words
    has_subject |= verb.lemma == "发生" and not describes  # 发生一起事故 needs none
    return (verb not in words, verb.pos not in ("VERB", "AUX"), describes, not has_subject, verb.index)


def _divided(words: list[Token], groups: Sequence[Sequence[Numbered]], start: int) -> Draft:
    blocks = [item for group in groups for item in group]
    main = blocks[0][1]
    verb = main.predicate.head
    time, place = (each if each and each.head.index >= start else None for each in time_and_place(groups[0]))
    words = _without_time(words, time, verb)
    if verb.lemma == "发生" and spell(words[:1]) == "在":  # 在汶川发生地震 → 汶川发生地震
        words = words[1:]
    if result := _RESULT.match(spell(words)):  # 造成4人死亡 → 4人死亡
        rest = [word for word in words if word.start - words[0].start >= result.end()]
        words = rest if verb in rest[1:] and "未" not in result[0] else words
    stop = max((i for i in indices(main.predicate) if verb.index <= i <= verb.index + 2), default=verb.index)
    if main.object and not is_setting(main) and main.object.tokens[0].index > verb.index:
        stop = min(stop, main.object.tokens[0].index - 1)
    if is_setting(main):
        stop = verb.index + any(w.index == verb.index + 1 and w.pos in ("PART", "ADP") for w in words)
    parties = {i for _, block in groups[0] for i in indices(block.subject)}
    if (
        words
        and words[0].text in OPENS_TIME
        and any(word.index in parties for word in words if word.index < verb.index)
    ):
        opening = list(takewhile(lambda word: word.index not in parties, words))
        words = words[len(opening) :] if spell(opening[-1:]).endswith("有") else words  # 至昨日已有20人住院 → 20人住院
    own = _subject_words([word for word in words if word.index < verb.index], parties)
    own = own if own and _can_be_subject(own, blocks) else []
    predicate = phrase((word for word in words[len(own) :] if word.index <= stop), verb) or main.predicate
    return Draft(blocks, phrase(own), predicate, phrase(word for word in words if word.index > stop), time, place, "")


def _subject_words(before: list[Token], parties: set[int]) -> list[Token]:
    """The opening words of a clause, as far as the blocks' subject or else the last noun. None if it has no subject."""
    passive = next((i for i, word in enumerate(before) if word.text == "被" and i), len(before))
    if any(word.text == "的" for word in before[passive:]):  # 被困的司机
        passive = len(before)
    stop = next((i for i, word in enumerate(before[:passive]) if i and word.text in FOLLOWS_SUBJECT), passive)
    ends = [i for i, word in enumerate(before[:stop]) if word.index in parties]
    if not ends and before and before[0].pos in ("ADV", "AUX"):
        return []
    ends = ends or [i for i, word in enumerate(before[:stop]) if word.pos in _NOMINAL or word.tag == "LC"]
    return before[: ends[-1] + 1] if ends else []


def _without_time(words: list[Token], time: Element | None, verb: Token) -> list[Token]:
    """Take out a time that stands before the verb, with its 于 or 在. It stays where it describes a noun."""
    span = indices(time)
    if not span or max(span) >= verb.index or any(word.pos == "VERB" for word in words if word.index in span):
        return words
    before, after = ([word for word in words if word.index == index] for index in (min(span) - 1, max(span) + 1))
    if any(word.text in "的起至到以" or word.tag == "LC" for word in after):
        return words
    if any(word.pos == "ADP" and word.text not in "在于" for word in before):
        return words
    return [word for word in words if word.index not in span and not (word in before and word.text in "在于")]


def _text(draft: Draft) -> str:
    return "".join(part.text for part in (draft.subject, draft.predicate, draft.object) if part)


def _flaw(tokens: Sequence[Token], clause: range, words: Sequence[Token], draft: Draft, resolved: set[int]) -> Flaw:
    if _is_fragment(words, draft) or _runs_on_from_headline(tokens, words, draft):
        return "fragment"
    if _CONDITION.search(spell(tokens[: clause.stop])) or tokens[-1].text in "？?" or _SPOKEN.search(spell(words)):
        return "not asserted"
    if re.search("是否|能否|会不会", draft.predicate.text):
        return "not asserted"
    subject = draft.subject
    is_unclear = subject and subject.tokens[0].index not in resolved and _PRONOUN.match(subject.text)
    return "pronoun" if is_unclear or _SPEAKER.search(spell(w for w in words if w.index not in resolved)) else ""


def _is_fragment(words: Sequence[Token], draft: Draft) -> bool:
    main, text, subject = draft.blocks[0][1], _text(draft), draft.subject
    if subject is None:
        says_what_exists = _NOTHING_EXISTS.match(text) or (draft.place and re.match("发生(?![在于的后时])", text))
        return not (says_what_exists and draft.object) or _is_unfinished(text, words[-1])
    return (
        main.predicate.head not in words
        or (main.rule == "de_clause" and _is_noun_phrase(words))
        or main.predicate.head.pos not in ("VERB", "AUX", "ADJ")
        or len(text) > LONGEST_STATEMENT
        or (len(text) < SHORTEST_STATEMENT and not any(word.pos == "NUM" for word in words))
        or bool(_NOT_PROSE.search(text))
        or (draft.object is not None and draft.object.text.startswith(("的", "、")))
        or bool(_OPENS_BACKGROUND.match(spell(words)))
        or _is_unfinished(text, words[-1])
        or (draft.object is None and main.predicate.head.lemma in NEEDS_MORE)
    )


def _runs_on_from_headline(tokens: Sequence[Token], words: Sequence[Token], draft: Draft) -> bool:
    """Whether the text's first clause is a headline without a line break after it. The lead then repeats its words."""
    if not words or words[0].start > 0 or draft.time:
        return False
    clause, sentence = spell(words), spell(tokens)
    return len(clause) > 13 and any(sentence.count(clause[i : i + 3]) > 1 for i in range(len(clause) // 2))


def _can_be_subject(words: Sequence[Token], blocks: Sequence[Numbered]) -> bool:
    """A subject opens with a noun or with words that describe one, and does not end in a measure word."""
    first, has_de = words[0], any(word.text == "的" for word in words[1:])
    is_verb = first.pos in ("VERB", "AUX", "PART", "INTJ") or any(block.predicate.head == first for _, block in blocks)
    opens_with_verb = is_verb and spell(words[1:2]) not in ("后", "时") and (not has_de or spell(words[1:2]) == "了")
    has_noun = any(word.pos in _NOMINAL for word in words)
    return has_noun and not (
        opens_with_verb or first.pos == "ADP" or first.lemma in OPENS_PREDICATE or "M" in (first.tag, words[-1].tag)
    )


def _is_unfinished(text: str, last: Token) -> bool:
    return last.lemma in NEEDS_MORE or bool(_ENDS_BACKGROUND.search(text))
