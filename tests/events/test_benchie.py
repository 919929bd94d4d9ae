"""The BenchIE figures of docs/results.md, measured with the scorer that comes with the reference data."""

import json
import runpy

import pytest


@pytest.mark.parametrize(("language", "documented_f1"), [("en", 0.563), ("zh", 0.371)])
@pytest.mark.slow
def test_triples_keep_their_f1(language, documented_f1, reference_data, segcl):
    scorer = runpy.run_path(reference_data.parent / "tools" / "score_triples.py")
    folder = reference_data / "triples"
    gold = scorer["read_gold"]((folder / f"benchie_{language}.gold.txt").read_text(encoding="utf-8"))
    status, printed, _ = segcl("events", folder / f"benchie_{language}.jsonl", "--parser", "spacy")
    assert status == 0
    rows = [json.loads(line) for line in printed.splitlines()]
    assert scorer["score"](gold, rows)["f1"] >= documented_f1 - 0.002
