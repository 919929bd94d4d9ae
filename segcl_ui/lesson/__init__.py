"""How a step of the lesson is shown: its picture and its code."""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

import streamlit as st

from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import _
from segcl_ui.common.drawing import show_drawing
from segcl_ui.lesson.steps.picture import picture
from segcl_ui.lesson.steps.slide import Slide

STYLE = f"<style>{(files(__name__) / 'style' / 'page.css').read_text(encoding='utf-8')}</style>"
_PICTURE_CONTROLS = ("node", "view", "labels", "frame")


def show_picture(lesson: Lesson, slide: Slide, step: int, keys: dict[str, str]) -> None:
    """What the student changes in the picture is stored in the session, under `keys`."""

    def keep() -> None:
        changed = st.session_state["lesson"].get("change") or {}
        st.session_state.update({keys[name]: changed[name] for name in _PICTURE_CONTROLS if name in changed})

    view, labels, frame = (st.session_state[keys[name]] for name in ("view", "labels", "frame"))
    data = {"step": step, "view": view, "position": {"labels": labels, "frame": frame}, "article": keys["node"]}
    show_drawing(__name__, picture(lesson, slide) | data, on_change_change=keep)


def show_source(functions: Sequence[Callable[..., Any]]) -> None:
    if not functions:
        return
    st.subheader(_("The source code for this step"), anchor=False)
    for tab, function in zip(st.tabs([f"`{function.__qualname__}`" for function in functions]), functions, strict=True):
        lines, first = inspect.getsourcelines(function)
        path = f"{function.__module__.replace('.', '/')}.py"
        tab.caption(_("`{path}`, from line {number}").format(path=path, number=first))
        tab.code(textwrap.dedent("".join(lines)), language="python")
