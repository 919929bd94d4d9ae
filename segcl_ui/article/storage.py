"""Keep the article across a reload. The copy is in the browser tab's sessionStorage, and never on the server's disk."""

import streamlit as st

from segcl_core.corpus.samples import sample_articles
from segcl_core.pipeline.article import LONGEST_ARTICLE
from segcl_ui.article.input import STAND_IN

FIRST_PART = "article-first-part"  # session key: a text that a link has cut short
RESTORED = "article-restored"  # session key: True once the tab's article has come back
_SCRIPT = """export default function ({ data, setTriggerValue }) {
  const stored = sessionStorage.getItem("segcl-article");
  const isBetter = data.isUntouched || (data.isFirstPart && stored?.startsWith(data.text));
  if (stored && stored !== data.text && isBetter) setTriggerValue("restored", stored);
  else if (!data.isUntouched) sessionStorage.setItem("segcl-article", data.text);

  // Once a new article is submitted, its box closes and shows the first line.
  const box = document.querySelector(".st-key-article textarea");
  if (!data.isUntouched && stored !== data.text && box?.value === data.text) {
    box.blur();
    box.scrollTo(0, 0);
  }
}"""


def keep_in_browser(text: str) -> None:
    """The tab's stored article replaces the sample that a new session starts with, or its own first part."""
    state, samples = st.session_state, sample_articles()

    def restore() -> None:
        stored = state["article-storage"].get("restored")
        if isinstance(stored, str) and state["article"] in (state.get(STAND_IN), state.get(FIRST_PART)):
            sample = next((headline for headline, sample in samples.items() if sample == stored), None)
            state.update({"article": stored, "sample": sample, RESTORED: True})

    data = {"isUntouched": text == state.get(STAND_IN), "isFirstPart": text == state.get(FIRST_PART)}
    st.components.v2.component("article_storage", js=_SCRIPT)(
        data=data | {"text": text[: LONGEST_ARTICLE + 1]}, key="article-storage", on_restored_change=restore
    )
