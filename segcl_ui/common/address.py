"""Keeps the controls of a page in the page's address, so that a link can restore them.

Streamlit's `bind="query-params"` does this on the Playground. It does not fit other pages: it spells a choice as
its label ("7 Losses", where links say `step=7`), and it needs one visible widget for each query parameter.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Self
from uuid import uuid4

import streamlit as st

from segcl_core.translation import _
from segcl_ui.common.language import page_query
from segcl_ui.common.messages import literal


class Address:
    """A context manager. `opened` is the query that the visitor has just opened; `query` is written on exit."""

    def __init__(self, page: str) -> None:
        self._page = page
        self._values: dict[str, Any] = {}  # by session key
        self.query: dict[str, str] = {}
        self.drawing = uuid4().hex  # names this run of the page

        # The browser can send a query that this page wrote or opened a moment ago, which must not undo a newer change.
        # If none of the controls has changed, an earlier query comes from the browser's Back button.
        self._written = st.session_state.setdefault(f"{page}-queries", [])
        previous = st.session_state.get(f"{page}-values", {})
        is_unchanged = previous and not _has_changed(previous)
        query = page_query()
        self.is_new = not self._written  # this session has not shown the page before
        is_known = query in self._written or st.session_state.get("last-query") == (page, query)
        st.session_state["last-query"] = (page, query)
        self.opened = query if is_unchanged or not is_known else {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        st.session_state[f"{self._page}-values"] = self._values
        if self.query not in self._written:
            self._written.append(self.query)
        if self.query != page_query():
            st.query_params.from_dict(self.query)

    @property
    def is_outdated(self) -> bool:
        """Whether a control has changed since the page was drawn."""
        return _has_changed(self._values)

    def watch(self, *keys: str) -> None:
        """Count a change of these session keys as a change of a control, though they are not bound."""
        self._values |= {key: st.session_state.get(key) for key in keys}

    def bind(self, name: str, options: Iterable[Any], default: Any, key: str = "", omit_default: bool = False) -> str:
        """Bind the query parameter `name` to a session key, and return the key.

        If `options` is a mapping, its keys are the spellings in the address. With `omit_default`, an address
        without the parameter stands for the default, also when the browser's Back button leads to it.
        """
        key = key or f"{self._page}-{name}"
        by_spelling = options if isinstance(options, Mapping) else {_spelling(option): option for option in options}
        value = default if omit_default and self.opened else st.session_state.get(key, default)
        if (given := self.opened.get(name)) is not None:
            if (spelling := given if given in by_spelling else _spelling(given)) in by_spelling:
                value = by_spelling[spelling]
            else:
                _ignore(name, given)
        value = value if value in by_spelling.values() else default
        st.session_state[key] = self._values[key] = value
        if not omit_default or value != default:
            self.query.update((name, spelling) for spelling, option in by_spelling.items() if option == value)
        return key

    def bind_list(self, name: str, options: Iterable[str], default: list[str]) -> str:
        """Like `bind`, for several of the options. The address has them with commas, unless they are the default."""
        key, known = f"{self._page}-{name}", list(options)
        value = st.session_state.get(key, default)
        if self.opened:
            given = [part for part in self.opened.get(name, ",".join(default)).split(",") if part]
            value = [option for option in dict.fromkeys(given) if option in known]
            for unknown in [part for part in given if part not in known][:1]:
                _ignore(name, unknown)
        st.session_state[key] = self._values[key] = value
        self.query |= {} if value == default else {name: ",".join(value)}
        return key

    def bind_text(self, name: str, default: str) -> str:
        key = f"{self._page}-{name}"
        value = self.opened.get(name, st.session_state.get(key, default))
        self.query[name] = st.session_state[key] = self._values[key] = value
        return key


def _has_changed(values: Mapping[str, Any]) -> bool:
    return any(st.session_state.get(key, value) != value for key, value in values.items())


def _ignore(name: str, value: str) -> None:
    message = _("The link’s {name}={value} is not a valid choice, so it was ignored.")
    st.toast(literal(message.format(name=name, value=value[:40])))


def _spelling(value: Any) -> str:
    """1, 1.0 and "1.00" are all spelt "1"."""
    try:
        return f"{float(value):.15g}"
    except ValueError:
        return str(value)
