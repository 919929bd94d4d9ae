"""Read a text file that holds whole articles: a news database's download, or prose whose lines are wrapped."""

import re
from itertools import pairwise

from segcl_core.corpus.days import readings
from segcl_core.corpus.table import Table, table_of_records
from segcl_core.translation import N_

_OPENER = re.compile(r"^[ \t\f]*(?:\d+ of \d+ DOCUMENTS?|Document \d+ of \d+)[ \t]*$", re.IGNORECASE | re.MULTILINE)
_CLOSER = re.compile(r"^[ \t\f]*(?:(?i:End of Document)|Document [A-Z0-9]{4,}\d{8}\w{4,})[ \t]*$", re.MULTILINE)
_RULE = re.compile(r"^[ \t]*(?:-{10,}|={10,}|_{10,}|\*{10,})[ \t]*$|\f", re.MULTILINE)
_FIELD = re.compile(
    r"(byline|section|length|dateline|highlight|load-date|language|publication[- ](?:type|date|title|info|year)"
    r"|document[- ](?:type|url)|journal-code|graphic|subject|industry|geographic|title|headline|author|source(?: type)?"
    r"|date|published|abstract|links|url|copyright|database|pages?|issn|publisher|proquest document id|last updated"
    r"|credit|location|people|full text|body|text|标题|作者|来源|日期|发布时间|版次|正文)[:：]\s*(.*)",
    re.IGNORECASE,
)
_ROLES = dict.fromkeys(("full text", "body", "text", "正文"), "text") | dict.fromkeys(("headline", "标题"), "title")
_WORD_COUNT = re.compile(r"[\d,]+ words$")
_COPYRIGHT = re.compile(r"(?:Copyright|©|\(c\)) ?.{0,12}\d{4}|All Rights Reserved", re.IGNORECASE)
_LAST_PART = re.compile(r"Classification$|Graphic$|(?i:load-date):")
_PROSE = re.compile(r".{30}[.!][\"”’']?$|[。！]")
_NARROWEST, _WIDEST = 40, 135  # characters in a wrapped line
_WRAPPED = 0.2  # of all lines end inside a sentence, at least


def is_download(text: str) -> bool:
    return bool(_OPENER.search(text) or _CLOSER.search(text))


def read_articles(text: str, name: str) -> Table | None:
    """None if the file has a text on each line."""
    width = _wrap_width(text)
    if _OPENER.search(text):
        parts = _OPENER.split(_RULE.sub("", _CLOSER.sub("", text)))[1:]
    elif _CLOSER.search(text):
        parts = _CLOSER.split(_RULE.sub("", text))
    elif len(parts := [*filter(str.strip, _RULE.split(text))]) < 3 and not (width and len(parts) > 1):
        paragraphs = [" ".join(_lines(part, width)) for part in re.split(r"\n\s*\n", text.strip())] if width else []
        note = N_("The lines are wrapped, so each paragraph is one text.")
        return Table(name, {"text": paragraphs}, notes=(note,)) if paragraphs else None
    records = [_article(lines) for part in parts if (lines := _lines(part, width))]
    return table_of_records(records, name).with_notes([N_("The file holds whole articles. Each is one text.")])


def _article(lines: list[str]) -> dict[str, str]:
    """The headline and the body are the text. The date and the named fields become columns."""
    prose = next((at for at, line in enumerate(lines) if _PROSE.search(line) and not _is_detail(line)), len(lines))
    named = [at for at, line in enumerate(lines[:prose]) if _field(line)[0] == "text" or _LAST_PART.match(line)]
    start = min(named, default=max((at + 1 for at in range(prose) if _is_detail(lines[at])), default=0))
    stop = next((at for at in range(start + 1, len(lines)) if _is_after_body(lines, at)), len(lines))
    fields = dict(filter(all, map(_field, [*lines[:start], *lines[stop:]])))
    head = [line for line in lines[:start] if not _field(line)[0] and not _COPYRIGHT.match(line)]
    day = next((line for line in head if readings(line, "none")), "")
    title = fields.pop("title", "") or _headline(head, day)
    body = [_field(line)[1] if _field(line)[0] == "text" else line for line in lines[start:stop]]
    text = "\n\n".join(filter(None, [title, *(line for line in body if not _COPYRIGHT.match(line))]))
    source = (
        {"source": head[0]} if day and head[0] not in (day, title) and not any(map(_WORD_COUNT.match, head)) else {}
    )
    details = {name: value for name, value in fields.items() if name not in ("section", "subject")}
    topics = {f"{name} field": fields[name] for name in fields.keys() - details.keys()}  # neither label nor title
    return {"title": title, "text": text} | ({"date": day} if day else {}) | source | details | topics


def _headline(head: list[str], day: str) -> str:
    """Factiva has it above the number of words, LexisNexis below the date, and other databases first."""
    if counts := [at for at, line in enumerate(head) if _WORD_COUNT.match(line)]:
        return max(head[: counts[0]], key=len, default="")
    below = head[head.index(day) + 1 :] if day and "Body" not in head else []
    return below[-1] if below else next((line for line in head if line not in (day, "Body")), "")


def _is_after_body(lines: list[str], at: int) -> bool:
    """A paragraph may begin like a field, but the last fields have no prose after them."""
    is_last = _field(lines[at])[0] and not any(_PROSE.search(line) and not _is_detail(line) for line in lines[at:])
    return bool(is_last or _LAST_PART.match(lines[at]))


def _is_detail(line: str) -> bool:
    is_known = _field(line)[0] or _COPYRIGHT.match(line) or _WORD_COUNT.match(line) or line in ("Body", "English")
    return bool(is_known or readings(line, "none"))


def _field(line: str) -> tuple[str, str]:
    found = _FIELD.fullmatch(line)
    return (_ROLES.get(found[1].lower(), found[1].lower()), found[2]) if found else ("", "")


def _lines(part: str, width: int) -> list[str]:
    """Those that are not empty. A line that was wrapped is joined to the next."""
    lines: list[str] = []
    is_open = False
    for line in map(str.strip, part.split("\n")):
        if line and is_open and not _FIELD.match(line):
            lines[-1] += f" {line}"
        elif line:
            lines.append(line)
        is_open = bool(width) and len(line) > 0.7 * width
    return lines


def _wrap_width(text: str) -> int:
    """0 unless many full lines end inside a sentence."""
    lines = [line.strip() for line in text[:200_000].split("\n") if "://" not in line]
    width = max(map(len, lines), default=0)
    broken = sum(len(a) > 0.7 * width and a[-1] not in ".!?" and b[:1].islower() for a, b in pairwise(lines) if a)
    full = sum(len(line) > 0.7 * width for line in lines)
    has_sentences = re.search(r"[a-z][.!?][\"”]?\s+[\"“]?[A-Z]", text)
    return width if _NARROWEST <= width <= _WIDEST and has_sentences and broken > _WRAPPED * full else 0
