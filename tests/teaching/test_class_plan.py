"""The links of the first class plan work, in both languages."""

import re
from urllib.parse import parse_qsl, urlparse

import pytest
from streamlit.testing.v1 import AppTest

from segcl_core.support.folders import STUDIO
from segcl_ui.common.exercises import EXERCISES
from segcl_ui.common.links import read_link
from segcl_ui.common.navigation import PAGES

DOCS = STUDIO / "docs"
PLANS = {"en": "teaching.md", "zh": "teaching.zh.md"}


def links(language):
    return [urlparse(link) for link in re.findall(r"\]\((.*?)\)", (DOCS / PLANS[language]).read_text(encoding="utf-8"))]


def queries(language, page):
    return [dict(parse_qsl(link.query)) for link in links(language) if link.path == f"/{page}"]


@pytest.mark.parametrize("language", PLANS)
def test_each_link_leads_to_a_page_in_the_plans_language(language):
    for link in links(language):
        if link.netloc:
            assert (link.path[1:] or "inspect") in PAGES
            assert dict(parse_qsl(link.query)).get("lang", "en") == language
        else:
            assert not link.path or (DOCS / link.path).is_file()


@pytest.mark.parametrize("language", PLANS)
def test_each_exercise_is_linked_on_both_corpora(language):
    read = [read_link({name: query[name] for name in query.keys() - {"lang"}}) for query in queries(language, "train")]
    assert [problem for _, problems in read for problem in problems] == []
    assert {(link.exercise, link.demo) for link, _ in read} == {(name, demo) for name in EXERCISES for demo in PLANS}


@pytest.mark.parametrize("language", PLANS)
def test_a_link_to_learn_names_its_sample(language):
    """A link opens a new tab, which does not have the teacher's text."""
    assert [next(iter(query)) for query in queries(language, "learn")] == ["sample"]


@pytest.mark.parametrize("demo", PLANS)
def test_an_exercise_stays_on_its_corpus_and_has_the_built_in_run_as_its_control(demo):
    app = AppTest.from_file(STUDIO / "app.py", default_timeout=300).switch_page(f"pages/{PAGES['train'].name}")
    app.query_params.update({"experiment": "no-skeleton", "demo": demo})
    app.run().selectbox(key="experiment").select("own-text-only").run()
    assert not app.exception
    assert demo in app.query_params["demo"]
    assert "Guess, then press Start." in [each.value for each in app.caption]
    assert EXERCISES["own-text-only"].on_corpus[demo] in [each.value for each in app.markdown]
