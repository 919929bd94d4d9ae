"""Split a text into clean segments of about one sentence. Each keeps its offsets in the original text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from opencc import OpenCC

from segcl_core.parsing.cleaning import clean, replaced
from segcl_core.parsing.credits import chinese_credit, english_credit
from segcl_core.parsing.document import Part
from segcl_core.parsing.lines import continued_lines
from segcl_core.parsing.sentences import LONGEST_SEGMENT

_converter = cache(OpenCC)  # "t2s" converts traditional Chinese characters to simplified ones

_SPACES = re.compile(r"\s{2,}|[^\S ]")
_WIDE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_NARROW = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}

_BOUNDARY = re.compile(
    r"(?P<word>[\w.]{0,20})[.!?]+[\"”’')\]]* (?=[\"“‘'(\[]*[A-Z\u4e00-\u9fff])"
    r"|(?:[。！？]|(?<=[\u4e00-\u9fff])[!?])+[”’」』）]*"
)
_ABBREVIATION = re.compile(
    r"\w|.*\..*|Mrs?|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Gov|Sens?|Reps?|Rev|Lt|Col|Capt|Sgt|Maj|Adm|Cpl|Pvt|Hon|Inc|Corp"
    r"|Co|Ltd|Bros|No|vs|etc|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Calif|Fla|Mass|Colo|Mich|Wash|Va|Pa|Ga|Ill|Ave|Yahoo"
)


@dataclass(frozen=True, slots=True)
class Segment:
    """Clean text. `spans[i]` is the start and end of its character `i` in the original text."""

    text: str
    spans: tuple[tuple[int, int], ...]
    part: Part = "body"

    def cut(self, start: int, stop: int) -> "Segment":
        """A slice, without spaces at its ends."""
        piece = self.text[start:stop]
        start += len(piece) - len(piece.lstrip())
        stop = start + len(piece.strip())
        return Segment(self.text[start:stop], self.spans[start:stop], self.part)

    def as_english(self) -> str:
        """The text with straight quotation marks, which English parsers were trained on. Its length does not change."""
        return self.text.translate(_STRAIGHT_QUOTES)

    def as_chinese(self) -> str:
        """The text in simplified characters, with half-width letters and digits. Its length does not change."""
        return "".join(map(_simplified, self.text.translate(_NARROW)))


def split_segments(text: str, is_broken_word: Callable[[str, str], bool]) -> list[Segment]:
    """`is_broken_word("govern", "ment")` says whether a hyphen at the end of a line only splits one word."""
    passages = list(_passages(text, is_broken_word))
    segments: list[Segment] = []
    for number, passage in enumerate(passages):
        for segment in _sentences(passage):
            is_headline = (
                number == 0
                and len(segment.text) == len(passage.text) < 200
                and segment.part == "body"
                and not re.search(r"[.。]\W*$", segment.text)
            )
            segments.extend(_split_long(replace(segment, part="headline") if is_headline else segment))
    return segments


def _passages(text: str, is_broken_word: Callable[[str, str], bool]) -> Iterator[Segment]:
    """Join each group of lines that belong together into one line."""
    text, offsets = clean(text)
    raw_lines = text.splitlines(keepends=True)
    characters: list[str] = []
    spans: list[tuple[int, int]] = []
    start = 0
    for raw, continued in zip(raw_lines, continued_lines([raw.rstrip() for raw in raw_lines]), strict=True):
        spaced, own = replaced(raw, offsets[start : (start := start + len(raw))], _SPACES, " ")
        line = Segment(spaced, tuple(own)).cut(0, len(spaced))
        if not line.text:
            continue
        if characters:
            tail = "".join(characters[-30:])
            hyphenated = re.search(r"(\w+)-$", tail)
            rest = re.match(r"[a-z]+", line.text)
            if hyphenated and rest and is_broken_word(hyphenated[1], rest[0]):
                del characters[-1], spans[-1]
            elif not hyphenated and not _WIDE.search(tail[-4:] + line.text[:4]):
                characters.append(" ")
                spans.append((spans[-1][1], line.spans[0][0]))
        characters += line.text
        spans += line.spans
        if not continued:
            yield Segment("".join(characters), tuple(spans))
            characters, spans = [], []
    if characters:
        yield Segment("".join(characters), tuple(spans))


def _sentences(passage: Segment) -> Iterator[Segment]:
    """Split where a sentence certainly ends, and separate bylines and datelines. A parser may split further."""
    ends = [
        match.end() for match in _BOUNDARY.finditer(passage.text) if not _ABBREVIATION.fullmatch(match["word"] or "")
    ]
    for start, stop in zip([0, *ends], [*ends, len(passage.text)], strict=True):
        sentence = passage.cut(start, stop)
        is_chinese = _WIDE.search(sentence.text)
        first, last = chinese_credit(sentence.as_chinese()) if is_chinese else english_credit(sentence.text)
        parts = (
            replace(sentence.cut(0, first), part="headline"),
            replace(sentence.cut(first, last), part="byline"),
            sentence.cut(last, len(sentence.text)),
        )
        yield from (part for part in parts if part.text)


def _split_long(segment: Segment) -> Iterator[Segment]:
    start = 0
    while len(segment.text) - start > LONGEST_SEGMENT:
        window = segment.text[start : start + LONGEST_SEGMENT]
        stop = start + (max(map(window.rfind, "；;，,")) + 1 or window.rfind(" ", 1) + 1 or LONGEST_SEGMENT)
        yield segment.cut(start, stop)
        start = stop
    yield segment.cut(start, len(segment.text))


@cache
def _simplified(character: str) -> str:
    simple: str = _converter("t2s").convert(character)
    return simple if len(simple) == 1 else character
