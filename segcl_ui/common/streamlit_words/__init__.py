"""Streamlit's own words, such as the uploader's, are fixed in English. A script replaces them where they appear."""

from importlib.resources import files

import streamlit as st

from segcl_core.translation import N_, _, current_language

_SCRIPT = files(__name__).joinpath("words.js").read_text(encoding="utf-8")
_WORDS = (
    N_("Skip to main content"),
    N_("Upload"),
    N_("Upload directories"),
    N_("{size} per file"),
    N_("Drag and drop a file here"),
    N_("Drag and drop directories here"),
    N_("{kind} files are not allowed."),
    N_("File must be {size} or smaller."),
    N_("Press {keys} to apply"),
    N_("Press {keys} to submit form"),
    N_("No results"),
    N_("Select all"),
    N_("Copy to clipboard"),
    N_("Copied"),
    N_("Fullscreen"),
    N_("Close fullscreen"),
    N_("Stop"),
    N_("Connecting"),
    N_("{count} more"),
    N_("System"),
    N_("Light"),
    N_("Dark"),
    N_("Print"),
    N_("Record screen"),
)


def translate_streamlit() -> None:
    if (language := current_language()) != "en":
        data = {"language": language, "words": {word: _(word) for word in _WORDS}}
        st.components.v2.component("streamlit_words", js=_SCRIPT)(data=data, key="streamlit-words")
