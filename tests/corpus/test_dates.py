"""Each text's date is read with the corpus, as it is written, and never by a guess."""

import json
import shutil

import pytest
from saved_files import CASES, as_csv, parse_corpus, save

from segcl_core.corpus import read_corpus
from segcl_core.runs.run import Run

TEXT = "Acme sued Beta."


def dates_of(cells, name="date"):
    corpus = parse_corpus(as_csv([(cell, TEXT) for cell in cells], (name, "text")), "c.csv")
    return [document.date for document in corpus.documents]


def found(segcl, file, *flags):
    status, out, err = segcl("search", file, *flags)
    assert status == 0, err
    return sorted({json.loads(line)["id"] for line in out.splitlines()})


@pytest.mark.parametrize(
    ("name", "flags", "ids"),
    [
        ("dates-iso-one-dayfirst.csv", "--since 2024-03-01", [2, 3, 4]),
        ("dates-one-typed.xlsx", "--since 2024-03-01", [2, 3, 4]),
        ("dates-updated-first.csv", "--since 2024-03-01", [3, 4, 5]),
        ("dates-updated-first.csv", "--since 2025-01-01 --date-column updated", [0, 1, 2, 3, 4, 5]),
        ("dates-time-first.csv", "--since 2024-01-05 --until 2024-01-05", [0, 1, 2, 3, 4, 5]),
        ("dates-unreadable-row.csv", "--since 2024-03-05", [0, 1, 2, 3, 4, 5]),
        ("dates-pandas.json", "--since 2024-03-02 --until 2024-03-02", [0, 1, 2, 3, 4, 5]),
        ("dated_feed.xml", "--since 2025-02-01", ["n1"]),
        ("dates-ambiguous.csv", "--since 2024-03-07 --date-order dmy", [3, 4, 5]),
        ("dates-ambiguous.csv", "--since 2024-08-01 --date-order mdy", [4, 5]),
        ("dates-two-digit-year.csv", "--since 2024-03-02 --date-order mdy", [0, 1, 2, 3, 4, 5]),
    ],
)
def test_the_filter_uses_the_day_of_publication(segcl, name, flags, ids):
    assert found(segcl, CASES / name, *flags.split()) == ids


@pytest.mark.parametrize("name", ["dates-ambiguous.csv", "dates-two-digit-year.csv"])
def test_an_order_that_the_column_does_not_show_is_asked_for(segcl, name):
    status, out, err = segcl("search", CASES / name, "--since", "2024-03-01")
    assert (status, out) == (1, "")
    assert all(part in err for part in ("2024-03-02", "2024-02-03", "--date-order"))
    assert len(found(segcl, CASES / name)) == 6


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-02", "2024/3/2", "2024.03.02", "2024-03-02T23:30:00-05:00", "2024-03-02 00:10:00.123456+0800"),
        *("20240302", "20240302101500", "20240302T101500Z", "'2024-03-02", " 2024-03-02 ", "２０２４－０３－０２"),
        *(
            "2024年3月2日",
            "2024年3月2日10时30分",
            "2024年03月02日 星期六 下午3:05",
            "发布时间：2024-03-02 10:30",
            "24年3月2日",
        ),
        *("2-Mar-2024", "02-MAR-24", "2 March 2024", "2nd of March, 2024", "02Mar2024", "2024 Mar 2", "02.03.2024"),
        *("March 2, 2024", "Mar. 2nd, 2024 at 9 p.m. ET", "Saturday, March 2, 2024 11:59 PM", "March 2, 2024 Saturday"),
        *("Sat, 02 Mar 2024 23:00:00 EST", "Sat Mar 02 10:00:00 +0000 2024", "2-MAR-2024 15:01:01.79"),
        *("Sat Mar 02 2024 10:00:00 GMT+0100 (Central European Standard Time)", "2024-03-02 10:00 Europe/London"),
        *("45353", "45353.75", "1709337600", "1709337600.5", "1709337600000", "1709337600000000000"),
    ],
)
def test_a_day_in_any_usual_form(cell):
    assert dates_of([cell]) == ["2024-03-02"]


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["02/03/2024", "13/03/2024"], ["2024-03-02", "2024-03-13"]),
        (["3/2/24 9:00 AM", "3/13/24"], ["2024-03-02", "2024-03-13"]),
        (["02/03/24", "13/03/24"], ["2024-03-02", "2024-03-13"]),
        (["2024年3月2日", "45353", "13/02/2024"], ["2024-03-02", "2024-03-02", "2024-02-13"]),
        (["03/03/2024", "2024-01-05", "02/03/2024"], ["2024-03-03", "2024-01-05", ""]),
        (["13/03/2024", "03/14/2024", "02/03/2024"], ["2024-03-13", "2024-03-14", ""]),  # they contradict each other
        (["24/03/02", "24/03/13"], ["", ""]),  # the year may come first
        (["2024", "2024-03", "March 2024", "2024年3月"], ["2024", "2024-03", "2024-03", "2024-03"]),
        (["2024-02-30", "soon", "", "2024-03-02"], ["", "", "", "2024-03-02"]),
    ],
)
def test_a_column_shows_its_order_or_has_no_day(cells, days):
    assert dates_of(cells) == days


@pytest.mark.parametrize(
    ("name", "cell"),
    [("time", "1930"), ("time", "45353"), ("views", "45353"), ("version", "1.2.10"), ("url", "a/2020/01/01")],
)
def test_other_numbers_are_no_dates(name, cell):
    assert dates_of([cell] * 3, name) == [""] * 3


@pytest.mark.parametrize(
    "header",
    [
        ("last_update", "pubDate"),
        ("scraped_date", "created_at"),
        ("更新时间", "发布时间"),
        ("dateModified", "Tag der Ausgabe"),
    ],
)
def test_the_day_of_an_update_comes_last(header):
    corpus = parse_corpus(as_csv([("2025-06-01", "2024-03-02", TEXT)], (*header, "text")), "c.csv")
    assert corpus.documents[0].date == "2024-03-02"


def test_the_column_its_range_and_the_texts_without_a_date_are_reported(segcl, tmp_path):
    cells = ["2024-03-02", "", "unknown", "2024", "2024-05-01"]
    file = save(tmp_path, "c.csv", as_csv([(cell, TEXT) for cell in cells], ("published", "text")))
    _, out, err = segcl("corpus", file)
    assert "date from “published”" in out
    assert "Dates from 2024 to 2024-05-01; 2 texts have no date." in out
    assert "1 cell of “published” is not a date: unknown." in err
    assert "2 texts with no date (id 1, 2)" in segcl("search", file, "--since", "2024-01-01")[2]
    assert found(segcl, file, "--since", "2024-01-01") == [0, 3, 4]
    assert found(segcl, file, "--until", "2024-03-02") == [0]  # 2024 may be later


def test_a_run_keeps_the_chosen_dates_and_an_earlier_run_gets_those_of_its_columns(segcl, tmp_path):
    segcl("train", CASES / "dates-ambiguous.csv", "--date-order", "dmy", "--out", tmp_path / "a", "--epochs", 0)
    assert Run(tmp_path / "a").documents[0].date == "2024-03-02"
    assert list(read_corpus(tmp_path / "a" / "texts.json").documents) == Run(tmp_path / "a").documents

    old = shutil.copytree(CASES.parent / "stored_runs" / "d6f3e77" / "default", tmp_path / "old")
    assert all(document.date == document.columns["published"] for document in Run(old).documents)
