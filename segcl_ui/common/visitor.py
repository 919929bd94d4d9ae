"""Identifies the visitor and lists the runs that they may see. Only classroom mode tells visitors apart."""

import hashlib
import re
import secrets
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from segcl_core.runs.run import Run, list_runs
from segcl_core.support.folders import classroom_folder, is_classroom, runs_folder, shared_folder
from segcl_core.translation import current_language, translated
from segcl_ui.common.messages import literal

RUN_HASH: dict[str | type, Callable[[Run], str]] = {Run: lambda run: f"{run.folder} {run.manifest}"}
"""The `hash_funcs` for Streamlit's caches. A new run in the same folder gets a new hash."""

_COOKIE = "segcl_visitor"
_COOKIE_LIFE = 180 * 24 * 3600  # seconds


def visitor_folder() -> Path:
    """The folder of the visitor's runs and jobs. Messages may show its name, so the name is a hash of the cookie."""
    if not is_classroom():
        return runs_folder()
    return classroom_folder() / "visitors" / hashlib.sha256(_token().encode()).hexdigest()[:16]


def visible_runs() -> tuple[list[Run], list[str]]:
    """The visitor's runs, newest first, then shared and built-in runs; and a message for each damaged run.

    Of the built-in runs, the one in the visitor's language comes first.
    """
    runs, problems = list_runs(visitor_folder(), shared_folder()) if is_classroom() else list_runs(visitor_folder())
    runs.sort(key=lambda run: run.is_built_in and run.manifest.config.language != current_language())
    return runs, problems


def runs_with_embeddings() -> list[Run]:
    """The visible runs that have embeddings. Shows a warning for each damaged run."""
    runs, problems = visible_runs()
    for problem in problems:
        st.warning(literal(translated(problem)))
    return [run for run in runs if run.has_embeddings]


def remember_visitor() -> None:
    """Set a cookie, so that a reload finds the same runs. A token in the address would be shared with every link."""
    if is_classroom():
        cookie = f"{_COOKIE}={_token()}; max-age={_COOKIE_LIFE}; path=/; samesite=lax"
        hide = "<style>div:has(> .st-key-visitor) { display: none; }</style>"
        script = f'<script>document.cookie = "{cookie}";</script>'
        st.container(key="visitor").html(f"<div>{hide}{script}</div>", unsafe_allow_javascript=True)


def _token() -> str:
    given = str(st.context.cookies.get(_COOKIE, ""))
    return st.session_state.setdefault(_COOKIE, given if re.fullmatch("[0-9a-f]{32}", given) else secrets.token_hex(16))
