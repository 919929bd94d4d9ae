"""Event blocks become statements that stand alone."""

import pytest

from segcl_core.config import Config
from segcl_core.pipeline.article import article_graph


@pytest.fixture
def whole(extraction_of):
    def statements(text, language="en"):
        extraction = extraction_of(text, language)
        graph = article_graph(extraction, Config())
        told = [event.told for event in graph.statements]
        assert sorted(block for each in told for block in each.blocks) == [*range(len(extraction.blocks))]
        return [statement for statement in told if not statement.flaw]

    return statements


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The minister resigned on Monday.", ("The minister", "resigned", "", "Monday")),
        (
            "Farmers and traders sold wheat and rice to the army.",
            ("Farmers and traders", "sold", "wheat and rice to the army", ""),
        ),
        ("The union did not sign the contract.", ("The union", "did not sign", "the contract", "")),
        ("The bank plans to cut 200 jobs.", ("The bank", "plans to cut", "200 jobs", "")),
        (
            "A bomb destroyed the market, killing five people.",
            ("A bomb", "destroyed", "the market, killing five people", ""),
        ),
    ],
)
def test_the_blocks_of_an_english_verb_are_one_statement(whole, text, expected):
    assert [statement.shown[:4] for statement in whole(text)] == [expected]


@pytest.mark.parametrize(
    "text", ["Smith tweeted.", "It closed the port.", "Will the bank cut jobs?", "Police told reporters."]
)
def test_what_cannot_stand_alone_is_not_whole(whole, text):
    assert whole(text) == []


def test_a_statement_names_its_actor_and_its_source(whole):
    *_, last = whole("Ada Quill visited the port. She closed the factory, the union said.")
    assert (last.shown.subject, last.written.subject, last.source) == ("Ada Quill", "She", "the union")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("一辆客车撞上了货车，造成4人死亡。", ["一辆客车撞上了货车，造成4人死亡"]),
        ("地震发生后，当地政府启动了应急预案。", ["当地政府启动了应急预案"]),
        ("据警方介绍，司机没有携带驾驶证。", ["司机没有携带驾驶证"]),
        ("新华网北京5月12日电（记者王明）地震局启动了应急预案。", ["地震局启动了应急预案"]),
        ("如果公司收购这家工厂，工人就会失去工作。", []),
    ],
)
def test_a_chinese_statement_is_a_whole_clause(whole, text, expected):
    assert ["".join(statement.shown[:3]) for statement in whole(text, "zh")] == expected


def test_a_day_before_a_clause_is_the_time_and_not_the_object(whole):
    first, *_ = whole("The minister resigned on Wednesday after auditors found the error.")
    assert (first.shown.predicate.split()[0], first.shown.time) == ("resigned", "Wednesday")
    assert "Wednesday" not in first.shown.object


@pytest.mark.parametrize(
    ("said", "expected"),
    [("I have sold the ship", "has sold"), ("I deny the charge", "denies"), ("I sold the ship", "sold")],
)
def test_the_verb_agrees_with_the_speakers_name(whole, said, expected):
    (statement,) = [each for each in whole(f'"{said}," Ann Reed said.') if each.written.subject == "I"]
    assert statement.shown[:2] == ("Ann Reed", expected)
    assert statement.written.predicate in said


def test_the_day_of_something_compared_is_not_the_events_time(whole):
    (compared,) = whole("Acme will pay a premium of 31 percent over Friday's closing price.")
    (owned,) = whole("Two people died in Friday's storm.")
    assert (compared.shown.time, owned.shown.time[:6]) == ("", "Friday")
