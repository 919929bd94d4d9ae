"""The Learn page's address carries a pasted text, or the page says that the text is missing."""

import random
import string
from urllib.parse import parse_qsl, urlparse

import pytest
from lesson_page import STORM, Page, node_picker, open_learn

from segcl_ui.lesson.text_link import LONGEST, pack_text, unpack_text

LONG = f"{STORM}\n\n" + "\n\n".join("".join(random.Random(i).choices(string.digits + " ", k=500)) for i in range(30))


def query_of(app):
    return {name: value[0] if isinstance(value, list) else value for name, value in app.query_params.items()}


@pytest.mark.parametrize("text", [STORM, "台风袭击了港口。\n\n🌀 & ? # %", "", "\ud800"], ids=range(4))
def test_a_packed_text_comes_back_whole(text):
    assert unpack_text(pack_text(text)) == (text, True)


def test_a_link_gives_another_visitor_the_same_lesson():
    first = open_learn(STORM, step=3, sentences=2, node=3, labels="kinds", frame=2)
    assert "text" not in query_of(first)
    link = first.checkbox(key="link-with-text").check().run().code[0].value
    second = open_learn(**dict(parse_qsl(urlparse(link).query)))
    assert second.text_area(key="article").value == STORM
    assert Page.of(second) == Page.of(first)
    assert Page.of(second).picture["position"] == {"labels": "kinds", "frame": 2}
    assert not second.info


def test_a_text_that_is_too_long_for_a_link_is_said_to_be_cut():
    packed = pack_text(LONG)
    assert len(packed) <= LONGEST
    app = open_learn(text=packed, language="en")
    shown = app.text_area(key="article").value
    assert LONG.startswith(shown)
    assert len(STORM) < len(shown) < len(LONG)
    assert "only its first part" in app.info[0].value


@pytest.mark.parametrize("packed", [pack_text(STORM)[:-9], "!", "台风"])
def test_a_damaged_link_is_said_to_lack_its_text(packed):
    assert "text is missing" in open_learn(step=2, text=packed).info[0].value


def test_a_link_without_a_text_says_so_until_the_next_step():
    app = open_learn(step=1)
    assert "carries no text" in app.info[0].value
    assert not app.button(key="next").click().run().info
    assert not open_learn(step=1, sample=1).info
    assert not open_learn().info


def test_a_second_pasted_text_gets_its_own_sentences_and_node():
    other = "The judge fined the bank. The bank sold two branches. The judge praised the bank. Shares fell."
    usual = open_learn(other, step=2)
    app = open_learn(STORM, step=2, sentences=1, node=3)
    app.text_area(key="article").set_value(other).run()
    assert app.text_area(key="article").value == other
    assert (app.slider[0].value, node_picker(app).value) == (4, node_picker(usual).value) != (4, 2)
    assert query_of(app) == query_of(usual)
