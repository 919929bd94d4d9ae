"""Results are those of the model that is installed now."""

import json
import shutil

import pytest
import spacy
from saved_files import CASES, save

from segcl_core.parsing import parser
from segcl_core.parsing.models import ensure_model
from segcl_core.parsing.parser import Parser
from segcl_core.runs.run import built_in_run


@pytest.fixture
def model(tmp_path, monkeypatch):
    """A copy of the English model, and a function that makes it read "sued" as a form of another verb."""
    folder = shutil.copytree(ensure_model("en"), tmp_path / "model")

    def change(lemma):
        nlp = spacy.load(folder)
        nlp.get_pipe("attribute_ruler").add([[{"LOWER": "sued"}]], {"LEMMA": lemma})
        nlp.get_pipe("attribute_ruler").to_disk(folder / "attribute_ruler")
        monkeypatch.setenv("SEGCL_MODEL_EN", str(folder))

    return change


def test_search_follows_another_model_and_a_change_in_place(segcl, tmp_path, model):
    def lemma():
        return json.loads(segcl("search", save(tmp_path, "c.csv", "text\nAcme sued Beta."))[1])["lemma"]

    assert lemma() == "sue"
    for other in ("fight", "accuse"):
        model(other)
        assert lemma() == other


def test_a_benchmark_is_computed_again_with_another_model(segcl, corpus_file, model, monkeypatch):
    command, parsed, parse_all = (
        ("benchmark", corpus_file, "--methods", "mean", "--seeds", 1),
        [],
        Parser.parse_all,
    )
    assert segcl(*command)[0] == 0
    model("fight")
    monkeypatch.setattr(Parser, "parse_all", lambda parser, texts: parsed.extend(texts) or parse_all(parser, texts))
    assert segcl(*command)[0] == 0
    assert parsed


def test_embedding_with_another_model_than_the_runs_says_so(segcl, tmp_path, model):
    command = ("embed", built_in_run("en").folder, CASES / "long_ids.jsonl", "--out", tmp_path / "x.npy")
    assert "was parsed with" not in segcl(*command)[2]
    model("fight")
    assert "was parsed with spaCy en_core_web_md 3.8.0, and" in segcl(*command)[2]


def test_the_table_of_events_depends_on_spacys_version(monkeypatch):
    from segcl_core.config import Config
    from segcl_core.search.store import events_file

    before = events_file(["Acme sued Beta."], Config())
    monkeypatch.setattr(parser, "version", lambda _: "9.9", raising=False)
    assert events_file(["Acme sued Beta."], Config()) != before


def test_a_chinese_models_user_dictionary_is_used(tmp_path, monkeypatch):
    folder = shutil.copytree(ensure_model("zh"), tmp_path / "model")
    (nlp := spacy.load(folder)).tokenizer.pkuseg_update_user_dict(["电池公司"])
    nlp.tokenizer.to_disk(folder / "tokenizer")
    monkeypatch.setenv("SEGCL_MODEL_ZH", str(folder))
    [sentence] = Parser("zh", "spacy").parse("集团收购了一家电池公司。").sentences
    assert "电池公司" in [token.text for token in sentence.tokens]
