"""Which parser and which word vectors a text gets."""

import json

import numpy as np
import pytest
import torch

from segcl_core import analyze
from segcl_core.corpus.samples import sample_articles
from segcl_core.parsing import choice
from segcl_core.parsing.parser import Parser, resolve_parser
from segcl_core.parsing.segments import split_segments
from segcl_core.runs.upgrade import upgraded_config
from segcl_core.support.devices import has_bfloat16


@pytest.fixture
def installed(monkeypatch):
    monkeypatch.delenv(choice.ARTICLE_PARSER)
    for name in ("find_model", "find_spec", "_has_memory"):
        monkeypatch.setattr(choice, name, lambda *_: True)


def test_only_one_english_article_of_usual_length_gets_the_accurate_parser_unasked(installed):
    assert choice.article_parser("Acme won.", "en", "auto") == "accurate"
    assert choice.article_parser("Acme won.", "en", "spacy") == resolve_parser("en", "auto") == "spacy"
    assert (
        choice.article_parser("Acme won. " * 5000, "en", "auto") == choice.article_parser("好", "zh", "auto") == "auto"
    )
    assert resolve_parser("zh", "accurate").startswith("ltp:")


@pytest.mark.parametrize("lacking", ["find_model", "find_spec", "_has_memory"])
def test_without_the_model_or_the_memory_it_is_the_fast_one(installed, monkeypatch, lacking):
    monkeypatch.setattr(choice, lacking, lambda *_: False)
    assert choice.article_parser("Acme won.", "en", "auto") == "auto"


@pytest.mark.slow
def test_the_commands_name_the_accurate_parser_and_a_run_keeps_it(segcl, corpus_file, tmp_path):
    (file := tmp_path / "short.jsonl").write_text(json.dumps({"text": "Eve sued Dan."}))
    for command in ("events", "story", "search"):
        _, printed, said = segcl(command, file, "--parser", "accurate")
        assert "Dan" in printed and "en_core_web_trf" in said
    assert segcl("train", corpus_file, "--out", run := tmp_path / "run", "--parser", "accurate", "--epochs", 0)[0] == 0
    assert "en_core_web_trf" in segcl("story", file, "--run", run)[2]


@pytest.mark.slow
def test_the_accurate_parser_reads_a_sentence_the_same_alone_and_on_several_cores():
    parser, threads = Parser("en", "accurate"), torch.get_num_threads()
    texts = [text for text in sample_articles().values() if text.isascii()][:2]
    segments = [segment.text for text in texts for segment in split_segments(text, lambda *_: False)]
    torch.set_num_threads(3)
    try:
        together = [*parser.parse_all(segments)]
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(threads)
    assert len(segments) > 12 and together == [*map(parser.parse, segments)]


@pytest.mark.slow
def test_the_accurate_parser_uses_bfloat16_only_on_a_cpu_that_has_it(monkeypatch):
    def read(capabilities):
        monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities, raising=False)
        kinds = set()
        with torch.nn.modules.module.register_module_forward_hook(
            lambda layer, _, output: kinds.add(output.dtype) if isinstance(layer, torch.nn.Linear) else None
        ):
            return Parser("en", "accurate").parse("Police did not arrest the driver on Monday."), kinds

    (exact, wide), (fast, narrow) = read({"avx2": True}), read({"avx512_bf16": True})
    assert (wide, narrow) == ({torch.float32}, {torch.bfloat16}) and fast == exact
    assert not torch.is_autocast_enabled("cpu")
    monkeypatch.delattr(torch.cpu, "get_capabilities")
    assert not has_bfloat16(torch.device("cpu"))


def test_no_two_common_words_share_a_vector_unless_a_run_is_older():
    words = ["rejected", "agreed", "said", "not", "there", "failed", "led"]
    assert len(np.unique(Parser("en").vectors.lookup(words), axis=0)) == len(words)
    assert len(np.unique(Parser("en", vectors=upgraded_config({})["vectors"]).vectors.lookup(words), axis=0)) < len(
        words
    )


def test_opposite_verbs_are_not_linked_as_similar():
    graph = analyze("The board rejected the offer. The union agreed a deal. Acme sold a mill. Bolt sold a farm.")
    graph = graph.to_networkx()
    linked = [
        {graph.nodes[a]["label"], graph.nodes[b]["label"]}
        for a, b, why in graph.edges(data="reason")
        if why == "similar"
    ]
    assert linked == [{"sold"}]
