"""The choice of a run, and which run each page shows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

import streamlit as st

from segcl_core.corpus.samples import demo_corpus
from segcl_core.errors import SEGCLError
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.runs.run import Run
from segcl_core.translation import N_, _
from segcl_ui.common.address import Address
from segcl_ui.common.controls import setting_text
from segcl_ui.common.language import remember_labels
from segcl_ui.common.links import Link
from segcl_ui.common.navigation import has_just_arrived
from segcl_ui.common.visitor import RUN_HASH, visitor_folder

_DEMO_TITLES = {"en": N_("Built-in English demo"), "zh": N_("Built-in Chinese demo")}
_AUTOMATIC_NAME = re.compile(r"-\d{8}-(\d\d)(\d\d)(\d\d)-[0-9a-f]{4}$")
_SEEN = "seen-runs"  # for each choice's key, the runs that it has offered


def run_choice(label: str, runs: Sequence[Run], key: str, help: str, bound: tuple[Address, str] | None = None) -> Run:
    """`bound` is an address, and the parameter of it that keeps the choice."""
    by_folder = {str(run.folder): run for run in runs}
    titles = {folder: _option(run) for folder, run in by_folder.items()}
    remember_labels(key, titles, titles.__getitem__)
    st.session_state.setdefault(_SEEN, {}).setdefault(key, None)
    last = st.session_state.get(f"{key}-last")
    is_gone = last and by_folder.keys().isdisjoint([str(last.folder), st.session_state.get(key)])
    if last and is_gone and (renamed := last.present()) and str(renamed.folder) in by_folder:  # in another tab
        st.session_state[key] = str(renamed.folder)
        if bound:
            bound[0].opened.pop(bound[1], None)
    if bound:
        by_name: dict[str, str] = {}
        for run in reversed(runs):  # one's own run may have the name of a shared one
            by_name[run.folder.name + "*" * (run.folder.name in by_name)] = str(run.folder)
        bound[0].bind(bound[1], by_name, next(iter(titles)), key)
    folder = st.selectbox(label, titles, format_func=titles.__getitem__, help=help, key=key, persist_state="session")
    st.session_state[f"{key}-last"] = by_folder[folder]
    return by_folder[folder]


def run_title(run: Run) -> str:
    return _(_DEMO_TITLES[run.manifest.config.language]) if run.is_built_in else run.folder.name


def prefer_new_run(runs: Sequence[Run], key: str) -> bool:
    """On coming back to a page, choose the run that the visitor has trained meanwhile. Says whether there is one."""
    seen = st.session_state.setdefault(_SEEN, {})
    if seen.get(key) is not None and not has_just_arrived():
        return False
    own = [run for run in runs if run.folder.parent == visitor_folder()]
    new = [run for run in own if seen.get(key) is not None and str(run.folder) not in seen[key]]
    seen[key] = {str(run.folder) for run in own}
    if new:
        st.session_state[key] = str(new[0].folder)
    return bool(new)


def choose_run(key: str, run: Run) -> None:
    """Make another page open on this run, even if there is a newer one."""
    st.session_state[key] = str(run.folder)
    st.session_state.setdefault(_SEEN, {})[key] = None


def follow_rename(earlier: Run, now: Run, skipped: str) -> None:
    """Keep each page on the same run. The choice with the key `skipped` is on the screen, and cannot be set now."""
    for key, seen in st.session_state.get(_SEEN, {}).items():
        if seen and str(earlier.folder) in seen:
            seen.add(str(now.folder))
        if key != skipped and st.session_state.get(key) == str(earlier.folder):
            st.session_state[key] = str(now.folder)


def _option(run: Run) -> str:
    """A narrow screen cuts the end off, so a run that has not been named begins with what tells it from the others."""
    if started := _AUTOMATIC_NAME.search(run.folder.name):
        return " · ".join([":".join(started.groups()), *differences(run), run.folder.name])
    return " · ".join([run_title(run), *differences(run)])


def differences(run: Run) -> list[str]:
    """What tells apart runs on the same corpus: a stop, and the settings that differ from the preset's."""
    if run.is_built_in:
        return []
    config = run.manifest.config
    demo = next((language for language in LANGUAGE_NAMES if run.manifest.corpus == demo_corpus(language).name), None)
    settings = asdict(config)
    query = Link(demo, settings.pop("preset"), settings).query()
    usual = {"demo": demo, "preset": "default", "seed": "0"}
    changed = [
        f"{name} {setting_text(name, getattr(config, name))}" for name in query if query[name] != usual.get(name)
    ]
    return [_("stopped")] * _was_stopped(run) + changed


@st.cache_data(max_entries=1000, show_spinner=False, hash_funcs=RUN_HASH)
def _was_stopped(run: Run) -> bool:
    with suppress(SEGCLError):  # damage is reported when the run is opened
        return run.was_stopped
    return False
