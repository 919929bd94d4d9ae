"""Lesson links, written and read."""

import pytest

from segcl_ui.common.exercises import EXERCISES
from segcl_ui.common.links import Link, exercise_link, read_link


@pytest.mark.parametrize(
    "link",
    [
        Link("zh", "paper", {"eta": 0.35, "w_upper": 0.0, "skeleton": "random", "seed": 7}),
        Link(None, "default", {"learning_rate": 1e-05}),
        *(exercise_link(name, arm, demo) for name in EXERCISES for arm in (False, True) for demo in ("en", "zh")),
    ],
)
def test_a_link_gives_back_its_settings(link):
    read, problems = read_link(link.query())
    assert problems == []
    assert (read.config(), read.demo, read.exercise) == (link.config(), link.demo, link.exercise)


def test_a_link_holds_the_seed_and_what_differs_from_the_preset():
    usual = Link("en").config()
    link = Link("en", settings={"eta": 0.5, "theta": usual.theta, "device": "cpu"})
    assert link.query() == {"demo": "en", "preset": "default", "eta": "0.5", "seed": "0"}


def test_a_setting_in_the_query_overrides_the_exercise():
    assert read_link({"experiment": "no-margin"})[0].config().eta == 0
    assert read_link({"experiment": "no-margin", "eta": "2"})[0].config().eta == 2


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("eta", "nan", "eta must be a number"),
        ("epochs", "2.5", "epochs must be a whole number"),
        ("preset", "best", "preset must be one of"),
        ("colour", "red", "no setting called colour"),
        ("parser", "ltp:someone/model", "parser cannot be set by a link"),
        ("demo", "fr", "demo must be one of"),
        ("experiment", "nine", "no exercise called nine"),
    ],
)
def test_a_bad_part_is_named_and_the_rest_is_kept(name, value, message):
    link, (problem,) = read_link({name: value, "theta": "0.25"})
    assert message in problem
    assert link == Link(settings={"theta": 0.25})
