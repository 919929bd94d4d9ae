"""Show the interface's texts in the reader's language. docs/architecture.md says which function to use where.

The language is English unless the app says otherwise, so the command line, the Python API and jobs write English.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import Any

CATALOGUES = Path(__file__).parent / "locale"
"""Holds a .po file for each language but English."""

_NESTED = re.compile(r"(reason|stage|phrases?)\d?")  # a placeholder with such a name holds other messages

_chosen: ContextVar[str | None] = ContextVar("language", default=None)
_visitor_language: Callable[[], str] | None = None


def follow_visitor(language: Callable[[], str]) -> None:
    """Let the app say whose language applies. It is asked for every text, since visitors share the process."""
    global _visitor_language
    _visitor_language = language


def current_language() -> str:
    return _chosen.get() or (_visitor_language() if _visitor_language else "en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use one language in a block. `speaking(current_language())(function)` takes the language to another thread."""
    token = _chosen.set(language)
    try:
        yield
    finally:
        _chosen.reset(token)


def _(message: str) -> str:
    return pgettext("", message)


def pgettext(context: str, message: str) -> str:
    """For an English word that has several meanings. `context` names the one that is meant."""
    return _catalogue(current_language()).get((context, message), message[:])


def ngettext(singular: str, plural: str, number: int) -> str:
    return _(N_ngettext(singular, plural, number))


class Message(str):
    """A text in English that remembers its template and values, so that it can be shown in another language."""

    template = ""  # until it is filled
    values: dict[str, Any]

    def format(self, **values: Any) -> "Message":  # type: ignore[override]
        english = {name: ", ".join(value) for name, value in values.items() if name == "phrases"}
        message = Message(super().format(**values | english))
        message.template, message.values = self[:], {name: _plain(value) for name, value in values.items()}
        return message

    def __str__(self) -> str:
        return self  # so `str(error)` is still a Message


def N_(message: str) -> str:
    """Mark a message, and leave it in English: it is a constant, or is stored. It is translated when it is shown."""
    return Message(message) if "{" in message else message


def N_ngettext(singular: str, plural: str, number: int) -> str:
    return N_(singular if number == 1 else plural)


def translated(text: str) -> str:
    """A message of `N_`, such as a run's note, in the reader's language. Any other text is returned as it is."""
    if isinstance(text, Message) and (translation := _(text.template)) != text.template:
        values = {name: _nested(value) if _NESTED.fullmatch(name) else value for name, value in text.values.items()}
        return translation.format(**values)
    return _(text)


def _plain(value: object) -> object:
    """What JSON can store of a value."""
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return [*map(str, value)] if isinstance(value, list) else str(value)


def _nested(value: str | list[str]) -> str:
    return joined(map(translated, value)) if isinstance(value, list) else translated(str(value))


def joined(items: Iterable[str]) -> str:
    """A list, with the commas of the reader's language."""
    return pgettext("between the items of a list", ", ").join(items)


@cache
def _catalogue(language: str) -> dict[tuple[str, str], str]:
    """The translations by context and English message. Chinese has one form for singular and plural."""
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    entries = read_po((CATALOGUES / f"{language}.po").read_bytes().splitlines())
    return {
        (entry.context or "", message): _forms(entry.string)[0]
        for entry in entries
        for message in _forms(entry.id)
        if message and _forms(entry.string)[0]
    }


def _forms(text: Any) -> list[str]:
    return [text] if isinstance(text, str) else list(text)
