"""Learn: the idea of contrastive learning, and then the method step by step, on one article and one of its nodes."""

import streamlit as st

from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import _
from segcl_ui.article.input import offer_sample
from segcl_ui.common.address import Address
from segcl_ui.common.navigation import begin_page
from segcl_ui.lesson import STYLE, controls, show_picture, show_source
from segcl_ui.lesson.article_panel import article_panel, excerpt_choice, excerpt_note, show_link
from segcl_ui.lesson.handout import show_handouts
from segcl_ui.lesson.steps import make_slide
from segcl_ui.lesson.tables import pairs_html, tables_html

begin_page(
    _("Learn"), _("Graph contrastive learning, from an article to its embedding, in numbers that you can check.")
)
st.html(STYLE)

offer_sample(follows_language=False)  # a class may change the language in the middle of an example
with Address("learn") as address:
    with st.container(horizontal=True, vertical_alignment="center", key="steps"):
        step = controls.step_choice(address)
        st.space("stretch")
        handouts = st.container(horizontal=True, width="content", gap="xsmall")
        is_open = st.toggle(_("Article"), key="learn-article-open")
    with article_panel(is_open) as panel:
        excerpt = excerpt_choice(address, panel, step)
        keys = controls.lesson_keys(address, excerpt)
    if step and (note := excerpt_note(excerpt)):
        st.container(key="excerpt-note").caption(note)

lesson = Lesson(excerpt, *(st.session_state[keys[name]] for name in ("node", "eta", "theta", "shuffle")))
with handouts:
    show_handouts(lesson)
    with st.popover(_("Link"), icon=":material/link:", key="learn-link").container(width=480):
        show_link(address)

body = st.container()
with st.spinner(_("Computing…")):
    slide = make_slide(step, lesson)

left, right = body.columns([35, 65], gap="medium")
with left, st.container(key="story", gap="xsmall"):
    st.header(slide.title, anchor=False)
    st.markdown(slide.explanation)
    st.latex(r"\begin{gathered}" + r"\\".join(slide.equations) + r"\end{gathered}")
    st.html(pairs_html("symbols", slide.symbols))
    controls.slide_controls(lesson, slide, keys)
    st.html(pairs_html("numbers", slide.numbers))
    st.caption(slide.note)
with right, st.container(gap="xsmall"):
    show_picture(lesson, slide, step, keys)
    st.html(tables_html(slide.tables))

show_source(slide.functions)
