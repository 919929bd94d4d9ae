import json
from dataclasses import replace
from datetime import date
from functools import partial

import pandas as pd
import pytest
from lawsuits import lawsuits
from saved_files import CASES

from segcl_core import analyze
from segcl_core.config import Config
from segcl_core.corpus import read_corpus
from segcl_core.errors import SEGCLError
from segcl_core.names.across_texts import join_names
from segcl_core.parsing.parser import Parser
from segcl_core.runs.corrections import Corrections, Identity
from segcl_core.runs.run import built_in_run
from segcl_core.search.actors import actor_of, commonest
from segcl_core.search.similar import similar_events
from segcl_core.search.store import events_file, store_events
from segcl_core.search.table import EventTable, Query
from segcl_core.support.progress import silent
from segcl_core.support.whole_words import has_words


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return lawsuits(tmp_path_factory.mktemp("events"))


def table_of(file, corrections=None):
    corpus = read_corpus(file)
    return EventTable(store_events(corpus.texts, Config(), silent), corpus.documents, corrections or {})


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (Query(actor="quill"), "a sue, a fire, b sue, d visit"),  # a pronoun and a passive, but not her aide
        (Query(actor="Ada Quill", action="sued"), "a sue, b sue"),
        (Query(target="Quill"), "c sue"),
        (Query(actor="aide"), "b resign"),
        (Query(actor="police"), "d arrest"),
        (Query(actor="Tess"), ""),
        (Query(actor=".*"), ""),
        (Query(place="leeds"), "a sue"),
        (Query(stance="denied"), "c sell"),
        (Query(stance="planned"), "d visit"),
        (Query(stance="claimed"), "e buy"),
        (Query(actor="Tessary", stance="stated"), "c sue"),
        (Query(action="sue", labels=("trade",)), "c sue"),
        (Query(action="sue", since=date(2024, 2, 11), until=date(2024, 2, 11)), "b sue"),
        (Query(action="sue", cells=(("url", "example/c"),)), "c sue"),
    ],
)
def test_filters(file, query, expected):
    found = table_of(file).search(query)
    assert ", ".join(map("{} {}".format, found["id"], found["lemma"])) == expected


def test_the_skeleton_is_a_part_of_the_events(file):
    table = table_of(file)
    assert 0 < len(table.search(Query(skeleton_only=True))) == table.events["in_skeleton"].sum() < len(table.events)


def test_an_actors_partners_and_timeline(file):
    actor = actor_of(table_of(file), Query(actor="Quill"))
    assert actor.partners.loc[["Tessary", "Bolt Foods"]].to_numpy().tolist() == [[1, 1, 0], [1, 0, 0]]
    assert (actor.period, actor.timeline.sum().tolist()) == ("W", [4, 1])
    assert set(actor.timeline.index.diff().days.dropna()) == {7}


@pytest.mark.parametrize(
    ("uses", "short", "name"),
    [
        ([("Ada Quill", "PERSON", 3), ("Quill", "PERSON", 1)], "Quill", "Quill"),
        ([("Ann Lyon", "PERSON", 3), ("Lyon", "PLACE", 2)], "Lyon", "Lyon"),
        ([("United Nations", "ORG", 3), ("U.N.", "ORG", 5), ("UN", "ORG", 1)], "UN", "United Nations"),
        ([("Tom H. W. Reed", "PERSON", 1), ("Tom W. Reed", "PERSON", 3)], "Tom H. W. Reed", "Tom H. W. Reed"),
        ([("万科集团", "ORG", 3), ("万科", "ORG", 1)], "万科", "万科集团"),
    ],
)
def test_names_are_joined_only_where_one_fits(uses, short, name):
    assert join_names(uses)[short] == name


def actors_of(*texts):
    return analyze(list(texts)).events.groupby("id")["actor"].first().tolist()


@pytest.mark.parametrize(
    ("texts", "last"),
    [
        (["Mrs Smith won the prize.", "Mr Smith robbed a bank."], "Mr Smith"),
        (["Ann Smith won the prize. Mrs Smith thanked the jury.", "Mr Smith robbed a bank."], "Mr Smith"),
        (["Ann Smith won the prize. Mrs Smith thanked the jury.", "Mrs Smith opened a shop."], "Ann Smith"),
        (["Michelle Obama opened a school.", "Obama signed the treaty."], "Obama"),
        (["Michael Jordan won the game. Jordan scored forty points.", "Jordan signed the treaty."], "Jordan"),
        (["Ann Reed won. Reed smiled.", "Tom Reed lost. Reed left.", "Reed sold the farm."], "Reed"),
        (["周明远访问了北京。", "周明远主席会见了代表团。"], "周明远"),
    ],
)
def test_a_short_name_is_joined_only_on_evidence(texts, last):
    assert actors_of(*texts)[-1] == last


def test_a_part_of_a_foreign_name_finds_the_whole_and_other_spellings_are_offered(tmp_path, segcl):
    texts = ["安德鲁-贝克赢得了比赛。贝克感谢了教练。", "贝克签署了合同。", "安德鲁·贝克离开了球队。"]
    (file := tmp_path / "zh.csv").write_text("\n".join(["text", *texts]), encoding="utf-8")
    assert len(table_of(file).search(Query(actor="贝克"))) == 4
    file.write_text("text\nAda Quill sued Acme.\nQuill left.\nMrs Quill sang.\nMrs Quill won.\nTom Reed left.")
    assert table_of(file).other_spellings("actor", "Ada Quill") == {"Mrs Quill": 2, "Quill": 1}
    assert "Mrs Quill (2), Quill (1)" in segcl("search", file, "--actor", "Ada Quill")[2]


def test_a_phrase_can_be_merged_by_hand(file, runs_folder):
    corrections = Corrections(Identity.of(read_corpus(file).texts), runs_folder)
    corrections.merge(table_of(file).names, ["Police"], "Tom Reed")
    assert table_of(file, corrections.read()).search(Query(actor="Tom Reed"))["lemma"].tolist() == ["arrest", "say"]


@pytest.mark.parametrize(
    ("forms", "lemma", "count"),
    [("deny denied denies", "deny", 3), ("use used using", "use", 3), ("asked ask", "ask", 1), ("stolen", "steal", 1)],
)
def test_each_form_of_a_verb_finds_the_same_events(forms, lemma, count):
    table = table_of(CASES / "action-forms.csv")
    for form in forms.split():
        assert table.search(Query(action=form))["lemma"].tolist() == [lemma] * count


def test_every_view_obeys_the_target_and_a_count_is_what_its_click_finds(file):
    table, query = table_of(file), Query(actor="Quill", target="Bolt Foods")
    assert actor_of(table, query).timeline.sum().tolist() == [1, 0]
    for field in ("actor", "action", "target"):
        counts = commonest(table, Query(actor="Ada Quill"), field, table.matching, 5)
        assert (
            counts
            == {name: len(table.search(replace(Query(actor="Ada Quill"), **{field: name}))) for name in counts}
            != {}
        )


def test_merges_and_splits_are_kept_and_reach_the_command(file, segcl, runs_folder):
    def actors(name):
        return [json.loads(line)["id"] for line in segcl("search", file, "--actor", name)[1].splitlines()]

    corrections = Corrections(Identity.of(read_corpus(file).texts), runs_folder)
    corrections.split(table_of(file).names, "Ms Quill")
    assert (actors("Ada Quill"), actors("Ms Quill")) == (["a", "a", "b"], ["a", "d"])
    corrections.merge(table_of(file, corrections.read()).names, ["Tessary"], "Bolt Foods")
    assert actors("Tessary") == ["c", "c", "e"]
    corrections.file.write_text("[")
    with pytest.raises(SEGCLError, match="cannot be read"):
        corrections.read()


@pytest.mark.parametrize(
    ("ending", "read"),
    [("csv", pd.read_csv), ("xlsx", partial(pd.read_excel, engine="openpyxl")), ("parquet", pd.read_parquet)],
)
def test_a_sheet_has_the_printed_events_with_the_texts_columns_as_text(file, segcl, tmp_path, ending, read):
    printed = pd.DataFrame(map(json.loads, segcl("search", file, "--action", "sue")[1].splitlines()))
    segcl("search", file, "--action", "sue", "--out", out := tmp_path / f"events.{ending}")
    sheet = read(out).astype(object).fillna("")
    assert sheet.pop("text_actor").str.lstrip("'").tolist() == printed.pop("text_actor").tolist() == ["=1+1"] * 3
    assert sheet.to_dict("records") == printed.to_dict("records")
    assert printed["url"][0] == "https://news.example/a"


@pytest.mark.parametrize(
    ("flags", "message"), [(["--label", "sport"], "labels are: law, trade"), (["--out", "x.pdf"], "End --out in")]
)
def test_wrong_flags_are_explained(file, segcl, flags, message):
    status, _, said = segcl("search", file, *flags)
    assert status == 1
    assert message in said


def test_a_corpus_without_events_and_a_damaged_table(file, segcl, tmp_path):
    (empty := tmp_path / "lists.csv").write_text("text\nThe old red apples\n")
    assert segcl("search", empty, "--actor", "x", "--action", "y", "--place", "z")[:2] == (0, "")
    count = len(table_of(file).events)
    events_file(read_corpus(file).texts, Config()).write_bytes(b"PAR1")
    assert len(table_of(file).events) == count


def test_the_commands_use_the_parses_of_train(segcl, tmp_path, monkeypatch):
    (file := tmp_path / "two.csv").write_text("text\nHalden Foods hired nine cooks.\nA gale closed Halden harbour.\n")
    assert segcl("train", file, "--out", tmp_path / "run", "--epochs", 1)[0] == 0
    monkeypatch.setattr(Parser, "_parse_segments", lambda *_: pytest.fail("A text was parsed again."))
    for command in ("events", "story", "search"):
        assert "cooks" in segcl(command, file)[1]


def test_whole_words():
    cells = pd.Series(["the UN's plan", "under the sun", "Müller", "联合国UN大会", "C++"], dtype="str")
    for words, expected in {"un": [0, 3], "ller": [], "合国": [3], "c++": [4], "THE  sun": [1]}.items():
        assert has_words(cells, words).nonzero()[0].tolist() == expected


@pytest.mark.slow
def test_similar_events_come_from_other_texts_and_tend_to_share_the_action():
    run = built_in_run("en")
    table = EventTable(store_events([d.text for d in run.documents], Config(), silent), run.documents, {})
    event = int(table.search(Query(action="win")).index[0])
    others, cosines = zip(*similar_events(table, event, run, 5, silent), strict=True)
    assert table.rows[event] not in table.rows[list(others)]
    assert table.at(list(others))["lemma"].str.contains("win").sum() >= 3
    assert list(cosines) == sorted(cosines, reverse=True)


def test_an_acronym_joins_no_other_name_than_the_one_that_a_text_uses_it_for():
    uses = [("HP", "ORG", 5), ("Harbour Police", "ORG", 3), ("Hale-Preston", "ORG", 4)]
    assert join_names(uses)["HP"] == "Harbour Police"
    assert join_names(uses, [("HP", "Hale-Preston")])["HP"] != "Harbour Police"


def test_an_action_finds_its_like_verbs_unless_they_are_switched_off(file, segcl):
    table = table_of(file)
    assert table.like_actions("dismissed") == ["fire"]
    assert table.search(Query(action="dismiss"))["lemma"].tolist() == ["fire"]
    assert table.search(Query(action="dismiss", unlike=("fire",))).empty
    assert json.loads(segcl("search", file, "--action", "dismiss")[1])["lemma"] == "fire"
    assert not segcl("search", file, "--action", "dismiss", "--exact-action")[1]
