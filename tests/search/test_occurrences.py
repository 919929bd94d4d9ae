import json
from dataclasses import replace

import lxml.html
import pytest

from segcl_core import analyze
from segcl_core.config import Config
from segcl_core.corpus import Document
from segcl_core.corpus.samples import dated_demo
from segcl_core.export.report import report_page
from segcl_core.runs.corrections import Corrections, Identity
from segcl_core.search.figures import figure_in
from segcl_core.search.occurrences import Occurrence, occurrences, regrouped
from segcl_core.search.store import store_events
from segcl_core.search.table import EventTable
from segcl_core.support.folders import STUDIO
from segcl_core.support.progress import silent

DEMO = STUDIO / "sample_texts/dated_en.jsonl"


def table_of(documents):
    return EventTable(store_events([each.text for each in documents], Config(), silent), documents, {})


def ids(found):
    return [[document.id for document in each.documents] for each in found if len(each.rows) > 1]


def timeline_of(*texts):
    table = table_of([Document(row, text) for row, text in enumerate(texts)])
    return Occurrence(table, tuple(range(len(texts)))).timeline


@pytest.fixture(scope="module")
def table():
    return table_of(dated_demo("en").documents)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", [[1, 2, 3, 5], [6, 7, 8], [10, 11, 12], [14, 15, 16], [19, 20]]),
        ("zh", [[1, 2, 3], [5, 6, 7], [9, 10, 11], [13, 14]]),
    ],
)
def test_reports_of_one_happening_are_grouped_and_two_earthquakes_stay_apart(language, expected):
    assert ids(occurrences(table_of(dated_demo(language).documents), {})) == expected


def test_a_timeline_is_in_order_and_joins_like_verbs(table):
    quake, sacking = occurrences(table, {})[:2]
    assert "Port Calder" in quake.title()
    assert quake.actors == {"Ines Varga": 3}
    assert (dates := [entry.when for entry in quake.timeline if entry.when]) == sorted(dates)
    assert (quake.timeline[0].lead.event.lemma, len(quake.timeline[0].sources)) == ("strike", 4)
    (sacked,) = (entry for entry in sacking.timeline if entry.verb == "dismiss")
    assert (sacked.when, [each.event.lemma for each in sacked.sources]) == ("2024-03-12", ["sack", "fire", "dismiss"])


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        ("The flood killed 12 people.", "Fifteen people died in the flood.", True),
        ("The flood killed 12 people.", "Twelve people died in the flood.", False),
        ("The flood killed two women and a man.", "Three people died in the flood.", False),
        ("The flood killed 12 people on Monday.", "The storm killed 15 people on Friday.", False),
        ("The flood killed 12 people.", "The flood killed 40 people.", False),  # nothing shows that it is one flood
        ("A flood hit Leeds on Monday. It killed 12 people.", "The flood killed 40 people on Monday.", True),
        ("The flood killed 12 people.", "An earlier flood killed 15 people.", False),
        ("A 5.9-magnitude earthquake struck Leeds.", "A 6.1-magnitude quake struck Leeds.", True),
        ("青岚县发生5.9级地震。", "青岚县发生6.1级地震。", True),
        ("Acme bought Bolt for $4 million.", "Acme acquired Bolt for $6 million.", True),
        ("Acme bought Bolt for $4.1 million.", "Acme acquired Bolt for $4 million.", False),
        ("Soldiers attacked the village.", "The army denied that soldiers attacked the village.", True),
        ("Soldiers attacked the village.", "Soldiers did not attack the village school.", False),
        ("Ross directed the film.", "Ross will not direct the film.", False),
        ("改革带来了变化。", "不可否认，改革带来了变化。", False),
        ("事故造成12人死亡。", "事故造成十五人遇难。", True),
        ("事故造成90人死亡。", "事故造成包括9名儿童在内的90人死亡。", False),
    ],
)
def test_sources_differ_only_in_a_figure_or_a_denial_of_the_same_event(first, second, differ):
    assert any(entry.sides for entry in timeline_of(first, second)) == differ


def test_a_negation_that_both_quotes_have_is_no_difference():
    stated = timeline_of("Soldiers who did not wear uniforms attacked the village.")[-1].lead
    denied = timeline_of("Soldiers did not attack the village.")[0].lead
    assert not stated.event.denied
    assert not denied.denies(stated._replace(words=denied.words, party=denied.party))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Police arrested Ada Quill.", "Police arrested Tom Reed."),
        ("The team scored four goals.", "The team scored two goals."),
    ],
)
def test_other_parties_make_another_entry(first, second):
    assert [len(entry.sources) for entry in timeline_of(first, second)] == [1, 1]


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("1,200 people", 1200),
        ("twenty-three men", 23),
        ("一千二百人", 1200),
        ("dozens", None),
        ("30余名学生", 30),
        ("一幼儿园", None),
        ("两辆客车", None),
    ],
)
def test_figures(phrase, value):
    assert getattr(figure_in(phrase, "people"), "value", None) == value


def test_merges_and_splits_are_kept_and_a_new_text_joins_its_group(table, segcl, runs_folder):
    corrections = Corrections(Identity.of(dated_demo("en").texts), runs_folder, "groups")
    corrections.change(regrouped(table, [[0, 1, 2, 18, 19], [4]]))
    assert ids(occurrences(table, corrections.read()))[0] == [1, 2, 3, 19, 20]
    assert not replace(corrections, kind="names").read()
    printed = [json.loads(line) for line in segcl("group", DEMO)[1].splitlines()]
    assert [line["id"] for line in printed if line["group"] == 1] == [1, 2, 3, 19, 20]

    longer = table_of([*table.documents, Document(21, table.documents[19].text + " Nobody was hurt.")])
    kept = Corrections(Identity.of([each.text for each in longer.documents]), runs_folder, "groups").read()
    assert ids(occurrences(longer, kept))[0] == [1, 2, 3, 19, 20, 21]


def test_analyze_gives_the_groups_of_the_command(segcl):
    documents = dated_demo("en").documents
    found = analyze([each.text for each in documents], date=[each.date for each in documents])
    assert found.groups == [json.loads(line)["group"] for line in segcl("group", DEMO)[1].splitlines()]


def test_each_statement_of_a_report_links_to_its_words_in_its_article(segcl, tmp_path):
    assert segcl("report", DEMO, "--out", tmp_path / "r.html")[0] == 0
    page = lxml.html.parse(tmp_path / "r.html").getroot()
    assert len(page.findall(".//article")) == 20
    assert len(page.find_class("sides")) == 4
    assert not page.xpath("//script | //link | //*[@src] | //a[not(starts-with(@href, '#'))]")
    links = page.xpath("//a[@data-event]")
    assert len(links) > 50
    for link in links:
        quote = link.getparent().find_class("quote")[0]
        words = "".join(quote.xpath(".//text()[not(parent::*[@class='meant'])]"))
        assert words in page.get_element_by_id(link.get("href")[1:]).getparent().text_content()


def test_a_report_keeps_the_users_text_as_text():
    markup = "<img src=x onerror=alert(1)>"
    documents = [Document(markup, f"Acme sued Bolt on Monday. {markup}", title=markup, columns={"source": markup})]
    page = lxml.html.fromstring(report_page(markup, occurrences(table_of(documents), {})))
    assert not page.xpath("//img")
    assert markup in page.find(".//article").text_content()


def test_a_text_without_events_is_reported_too():
    page = report_page("notes", occurrences(table_of([Document(1, "A quiet day in the old town.")]), {}))
    assert b"No event was found" in page


def test_a_report_must_be_a_web_page(segcl, tmp_path):
    status, _, error = segcl("report", DEMO, "--out", tmp_path / "r.pdf")
    assert (status, ".html" in error) == (1, True)
