"""Glossary: the app's terms in English and Chinese."""

import streamlit as st

from segcl_core.translation import _
from segcl_ui.common.messages import show_table
from segcl_ui.common.navigation import begin_page
from segcl_ui.lesson.glossary import look_up

HEADS = ("English", "中文", "Meaning", "释义")  # each in the language of its column
STYLE = """<style>
.st-key-glossary table { table-layout: fixed; }
.st-key-glossary th:nth-child(1) { width: 17%; }
.st-key-glossary th:nth-child(2) { width: 13%; }
.st-key-glossary th:nth-child(3) { width: 39%; }
.st-key-glossary td:nth-child(-n + 2) { font-weight: 600; }
@media (max-width: 640px) {
  .st-key-glossary tr { display: grid; grid-template-columns: 1fr 1fr; border-bottom: 1px solid #80808033; }
  .st-key-glossary tr:has(th) { display: none; }
  .st-key-glossary table.plain td { border: 0; }
}
</style>"""

begin_page(_("Glossary"), _("The app’s terms in English and Chinese. Both are model-written."))
st.html(STYLE)

words = st.text_input(
    _("Find a term"),
    placeholder=_("Find a term, in either language"),
    label_visibility="collapsed",
    icon=":material/search:",
    width=420,
    key="term",
    bind="query-params",
)
found = look_up(words)
with st.container(key="glossary"):
    for heading, terms in found.items():
        st.subheader(heading, anchor=False)
        show_table(HEADS, terms)
if not found:
    st.info(_("No term has these words."))
