"""Find the names in a Chinese sentence, and correct the limits and types that the parser gives them."""

import re
from collections.abc import Iterator, Sequence

from segcl_core.events.chinese import lexicon as words
from segcl_core.events.mentions import ENTITY_TYPES, WrittenName, is_word
from segcl_core.parsing.document import Sentence, Span, Token, spell
from segcl_core.parsing.languages import HAN

_CLEAN_PART = re.compile(r"[^\W_][^()（）《》“”\"，。：；！？]*(?<=[^\W_])")
_FOREIGN_PIECES = words.FOREIGN_NAME_CHARACTERS | set(words.NAME_SEPARATORS)
_FOREIGN = "".join(sorted(words.FOREIGN_NAME_CHARACTERS))
_FOREIGN_NAME_AND_WORD = re.compile(f"(.*[{_FOREIGN}]{{4}})[^{_FOREIGN}·•・‧.－-]{{2,}}")  # 米尔萨普可谓
_JOINED_PARTS = re.compile(f"{HAN.pattern}[{re.escape(words.NAME_SEPARATORS)}]{HAN.pattern}")
_INSTITUTION_ENDINGS = ("大学", "学院", "中学", "小学", "医院", "酒店", "有限公司")
_LONGEST_NAME = 12  # tokens


def chinese_names(sentence: Sentence) -> Iterator[WrittenName]:
    tokens = sentence.tokens
    taken = 0  # the tokens before this one belong to earlier names
    spans = _spans(sentence)
    for span in spans:
        if span.start >= taken:
            span = _with_ending(tokens, _whole_foreign_name(tokens, span, taken))
            taken = span.stop
            if name := _written_name(tokens, span):
                yield name


def looks_like_person(name: str) -> bool:
    """Whether a name is built as people's names are. The parser also takes unknown common words for people."""
    if not HAN.search(name):
        return name[0].isupper()
    if any(separator in name for separator in words.NAME_SEPARATORS):
        return True
    return is_nickname(name) or is_foreign(name) or (name[0] in words.SURNAMES and len(name) in (2, 3))


def is_nickname(name: str) -> bool:
    """小王, 老李 or 华仔."""
    return len(name) == 2 and ((name[0] in "小老阿" and name[1] in words.SURNAMES) or name[1] == "仔")


def is_foreign(name: str) -> bool:
    return len(name) > 1 and set(name) <= words.FOREIGN_NAME_CHARACTERS


def may_be_missed_name(word: Token) -> bool:
    """Whether a word that the parser took for no name has the form of one: 小王, 兰多夫 or 扎克-兰多夫."""
    is_long = len(word.lemma.strip(words.NAME_SEPARATORS)) > 2
    return is_nickname(word.lemma) or (is_long and (_is_foreign_piece(word) or bool(_JOINED_PARTS.search(word.lemma))))


def person_gender(noun: Token) -> str | None:
    """The gender of a noun for a person ("" if it fits both), or None for any other word."""
    if noun.lemma in words.PERSON_NOUNS:
        return words.PERSON_NOUNS[noun.lemma]
    is_person = is_nickname(noun.lemma) or (noun.pos == "NOUN" and noun.lemma.endswith(words.PERSON_ENDINGS))
    return "" if is_person else None


def _spans(sentence: Sentence) -> list[Span]:
    """The parser's entities and, with no type, the proper nouns that it missed."""
    covered = {i for span in sentence.entities for i in range(span.start, span.stop)}
    spans = [Span(s.start, s.stop, ENTITY_TYPES[s.label]) for s in sentence.entities if s.label in ENTITY_TYPES]
    spans += [Span(t.index, t.index + 1, "") for t in sentence.tokens if t.pos == "PROPN" and t.index not in covered]
    place_ends = {span.stop for span in spans if span.label == "PLACE"} - covered
    spans = [
        span for span in spans if span.label or span.start not in place_ends or not _is_district(sentence, span.start)
    ]
    spans += [Span(i, i + 1, "PLACE") for i in place_ends if i < len(sentence.tokens) and _is_district(sentence, i)]
    return sorted(spans, key=lambda span: span.start)


def _is_district(sentence: Sentence, index: int) -> bool:
    """Whether the word after a place is a smaller place: the 驿城区 of 驻马店市驿城区."""
    before, word = sentence.tokens[index - 1].lemma, sentence.tokens[index].lemma
    return before.endswith(words.PLACE_ENDINGS) and len(word) in (3, 4) and word.endswith(words.PLACE_ENDINGS)


def _whole_foreign_name(tokens: Sequence[Token], span: Span, earliest: int) -> Span:
    """The tokeniser cuts foreign names into pieces: 吉诺 and 比利, or 德怀特, - and 霍华德."""
    start, stop = span.start, span.stop
    if span.label not in ("PERSON", "ORG", "") or not all(map(_is_foreign_piece, tokens[start:stop])):
        return span
    while start > earliest and stop - start < _LONGEST_NAME and _continues_name(tokens, start - 1, start - 1):
        start -= 1
    while stop < len(tokens) and stop - start < _LONGEST_NAME and _continues_name(tokens, stop, stop - 1):
        stop += 1
    has_separator = any(c in words.NAME_SEPARATORS for c in spell(tokens[start:stop])[1:-1])
    return Span(start, stop, "PERSON" if has_separator else span.label)


def _is_foreign_piece(token: Token) -> bool:
    return token.lemma not in words.COUNTRIES and set(token.lemma) <= _FOREIGN_PIECES


def _continues_name(tokens: Sequence[Token], index: int, gap_after: int) -> bool:
    """Whether token `index` belongs to the name beside it. No space may follow token `gap_after`."""
    token = tokens[index]
    is_ordinary_word = token.lemma in words.ORDINARY_CHARACTERS or (len(token.lemma) > 1 and token.pos == "VERB")
    return _is_foreign_piece(token) and not is_ordinary_word and not tokens[gap_after].space


def _with_ending(tokens: Sequence[Token], span: Span) -> Span:
    """Add the word that ends a name: 刘 and 先生, 万科 and 集团, 阳山 and 县."""
    start, stop, label = span.start, span.stop, span.label
    following = tokens[stop].lemma if stop < len(tokens) else ""
    is_surname = stop - start == 1 and tokens[start].lemma in words.SURNAMES
    if is_surname and (following in words.COURTESY_TITLES or following in words.JOB_TITLES):
        return Span(start, stop + 1, "PERSON")
    if end := _end_of_organisation(tokens, span):
        return Span(start, end, "ORG")
    if following in words.PLACE_ENDINGS and label in ("PLACE", "") and not tokens[stop - 1].lemma.endswith(following):
        return Span(start, stop + 1, "PLACE")
    return Span(start, stop, label)


def _end_of_organisation(tokens: Sequence[Token], span: Span) -> int | None:
    """Where a name such as 万科集团 or 吴塘初级中学 ends. A place and one noun, as in 北京医院, is often no name."""
    if span.label == "GROUP" or tokens[span.stop - 1].lemma.endswith(words.ORGANISATION_ENDINGS):
        return None
    for token in tokens[span.stop : span.stop + 3]:
        is_next = token.index == span.stop
        if token.lemma.endswith(_INSTITUTION_ENDINGS) and not (is_next and span.label == "PLACE"):
            return token.index + 1 if tokens[span.start].lemma not in words.COUNTRIES else None
        if is_next and token.lemma in words.ORGANISATION_ENDINGS and token.lemma != "企业" and span.label != "PLACE":
            return token.index + 1
        if (
            token.pos not in ("NOUN", "PROPN", "ADJ")
            or token.lemma.startswith("某")
            or person_gender(token) is not None
        ):
            break
    return None


def _without_marks(text: str) -> str:
    """The tokeniser sometimes leaves a mark, and what lies beyond it, stuck to a name: 安以轩(微博)."""
    parts = _CLEAN_PART.findall(text)
    return next((part for part in parts if len(part) > 1), "".join(parts[:1]))


def _written_name(tokens: Sequence[Token], span: Span) -> WrittenName | None:
    kept = [token.index for token in tokens[span.start : span.stop] if is_word(token) and token.lemma != "的"]
    name = tuple(tokens[kept[0] : kept[-1] + 1]) if kept else ()
    spelling, text = _without_marks(spell(name)), _without_marks("".join(token.lemma for token in name))
    if not spelling or not text:
        return None
    if span.label == "PERSON" and (foreign := _FOREIGN_NAME_AND_WORD.fullmatch(text)):
        text, spelling = foreign[1], spelling[: len(foreign[1]) - len(text)]
    for after in words.PERSON_TITLES if span.label in ("PERSON", "") else ():  # 周明远 for 周明远主席
        if text.endswith(after) and len(name_alone := text.removesuffix(after)) > 1 and looks_like_person(name_alone):
            text, spelling, span = name_alone, spelling[: -len(after)], Span(span.start, span.stop, "PERSON")
    title = text[1:] if text[0] in words.SURNAMES else ""
    if title in words.COURTESY_TITLES or title in words.JOB_TITLES:
        kind = "PERSON"
    elif text in words.COUNTRIES:
        kind = "PLACE"
    elif text.endswith(words.ORGANISATION_ENDINGS) and span.label == "PERSON":
        kind = "ORG"
    else:
        kind = "PLACE" if span.label == "PERSON" and len(text) > 2 and text.endswith(tuple("省市县镇村")) else ""
    return WrittenName(
        name,
        spelling,
        _compared(text if HAN.search(text) else spelling.lower()),
        kind or span.label,
        bool(kind),
        gender=words.COURTESY_TITLES.get(title, ""),
    )


def _compared(name: str) -> tuple[str, ...]:
    """The characters of a Chinese name with every separator written as ·, or the words of a name in Latin letters."""
    if not HAN.search(name):
        return tuple(re.findall(r"[^\W_]+", name))
    return tuple("·" if c in words.NAME_SEPARATORS else c for c in name if c.isalnum() or c in words.NAME_SEPARATORS)
