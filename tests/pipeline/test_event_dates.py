import json
from datetime import date

import pytest

from segcl_core import analyze
from segcl_core.corpus.articles import article_date
from segcl_core.errors import SEGCLError
from segcl_core.pipeline.dates import dateline_date, moment_of, when

WEDNESDAY = "2024-03-06"


@pytest.mark.parametrize(
    ("phrase", "past", "ahead"),
    [
        ("Monday", "2024-03-04", "2024-03-11"),
        ("Wednesday", WEDNESDAY, WEDNESDAY),
        ("last Wednesday", "2024-02-28", "2024-02-28"),
        ("late yesterday", "2024-03-05", "2024-03-05"),
        ("Dec. 30", "2023-12-30", "2024-12-30"),
        ("in June", "2023-06", "2024-06"),
        ("last month", "2024-02", "2024-02"),
        ("two years ago", "2022", "2022"),
        ("7 August 1998", "1998-08-07", "1998-08-07"),
        ("昨日", "2024-03-05", "2024-03-05"),
        ("昨晚8时", "2024-03-05", "2024-03-05"),
        ("前天", "2024-03-04", "2024-03-04"),
        ("本月3日", "2024-03-03", "2024-03-03"),
        ("上月二十八日", "2024-02-28", "2024-02-28"),
        ("28日", "2024-02-28", "2024-03-28"),
        ("上周五", "2024-03-01", "2024-03-01"),
        ("下星期一", "2024-03-11", "2024-03-11"),
        ("去年", "2023", "2023"),
        ("去年12月", "2023-12", "2023-12"),
        ("２００８年５月１２日", "2008-05-12", "2008-05-12"),
    ],
)
def test_a_phrase_gives_a_date_as_exact_as_itself(phrase, past, ahead):
    assert [when(moment_of(phrase), WEDNESDAY, is_ahead) for is_ahead in (False, True)] == [past, ahead]


@pytest.mark.parametrize(
    "phrase", ["recently", "last week", "before Friday", "the 1940s", "several days ago", "近日", "3日至5日", "2月30日"]
)
def test_a_vague_or_impossible_phrase_gives_none(phrase):
    assert when(moment_of(phrase), WEDNESDAY, False) == ""


@pytest.mark.parametrize(("written", "expected"), [("", ["", "", "1998"]), ("2024", ["", "2023", "1998"])])
def test_a_date_needs_an_article_that_is_dated_exactly_enough(written, expected):
    assert [when(moment_of(phrase), written, False) for phrase in ("Monday", "last year", "1998")] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("LEEDS, March 4, 2024 — A mill burned.", "2024-03-04"),
        ("Mill burns\nPublished 4 March 2024\nA mill burned.", "2024-03-04"),
        ("新华社北京2024年3月4日电 一家工厂起火。", "2024-03-04"),
        ("On March 4, 2024, a mill burned.", ""),
        ("LEEDS, March 4 — A mill burned.", ""),
    ],
)
def test_a_dateline_dates_the_article_and_a_sentence_does_not(text, expected):
    assert dateline_date(text) == expected


def test_a_saved_page_is_dated_by_its_markup_alone(segcl, tmp_path):
    body = "<body><article><p>Police arrested two men on Monday. The mill closed on 3 May 1999.</p></article></body>"
    assert article_date(f"<html>{body}</html>".encode(), "a.html") == ""
    head = f'<head><meta property="article:published_time" content="{WEDNESDAY}T08:00:00Z"></head>'
    (file := tmp_path / "a.html").write_text(f"<html>{head}{body}</html>")
    story = json.loads(segcl("inspect", file, "--json", "--parser", "spacy")[1])["story"]
    assert "2024-03-04" in [event["when"] for event in story]


def test_the_tense_places_an_event_in_either_language():
    english = analyze("Police arrested Quill on Monday. The court will hear the case on Monday.", date=date(2024, 3, 6))
    assert [event.when for event in english.events] == ["2024-03-04", "2024-03-11"]
    chinese = analyze(["警方昨日逮捕了两名男子。", "警方昨日逮捕了三名男子。"], date=[WEDNESDAY, None])
    assert chinese.events["when"].tolist() == ["2024-03-05", ""]


@pytest.mark.parametrize(("given", "cause"), [("4 March", "YYYY-MM-DD"), ([WEDNESDAY], "2 texts and 1 dates")])
def test_a_bad_date_is_refused(given, cause):
    with pytest.raises(SEGCLError, match=cause):
        analyze(["Acme sued Bolt.", "Bolt sued Acme."], date=given)
