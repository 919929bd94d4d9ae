"""A run's scripts on the command line, in Python and in exports."""

import csv
import json

import pytest
from kinds_of_story import write_corpus

from segcl_core import SEGCLError, analyze
from segcl_core.runs.managing import import_run, packed_run
from segcl_core.runs.run import Run, built_in_run
from segcl_core.runs.scripts import name_script, named_library

ARTICLE = "Police detained Lena Voss. Prosecutors charged Voss. A jury convicted her."


@pytest.fixture
def run(segcl, tmp_path):
    assert segcl("train", write_corpus(tmp_path / "c.jsonl"), "--out", tmp_path / "run", "--epochs", "1")[0] == 0
    return Run(tmp_path / "run")


def test_a_run_brings_its_scripts_under_the_users_names(segcl, run, tmp_path):
    scripts = [*map(json.loads, segcl("scripts", run.folder)[1].splitlines())]
    assert [(script["name"], script["texts"]) for script in scripts] == [("fires", 8), ("takeovers", 8), ("trials", 8)]
    assert [(step["action"], step["support"]) for step in scripts[2]["steps"]][1] == ("charge", 8)

    name_script(run, "trials", "=Court cases")
    (tmp_path / "a.txt").write_text(ARTICLE)
    script = json.loads(segcl("story", tmp_path / "a.txt", "--run", run.folder)[1])["script"]
    assert script == analyze(ARTICLE, run=run.folder).script
    assert (script["name"], [step["action"] for step in script["lacks"]]) == ("=Court cases", ["plead", "sentence"])
    assert [step["events"][0]["quote"] for step in script["steps"]][1] == "Prosecutors charged Voss"

    assert segcl("export", run.folder, "scripts.csv", "--out", tmp_path / "out")[0] == 0
    rows = [*csv.DictReader((tmp_path / "out" / "scripts.csv").read_text(encoding="utf-8-sig").splitlines())]
    assert (rows[-1]["script"], rows[-1]["step"], rows[-1]["action"]) == ("'=Court cases", "5", "sentence")
    imported = import_run(packed_run(run), "run.zip", tmp_path / "runs")
    assert named_library(imported).scripts.scripts[2].title() == "=Court cases"

    (run.folder / "scripts.json").write_text('{"scripts": [{"name": 1}]}')
    with pytest.raises(SEGCLError, match=r"scripts\.json cannot be read"):
        _ = Run(run.folder).library


def test_without_a_run_the_scripts_are_those_of_real_news(segcl, runs_folder):
    status, out, err = segcl("scripts", "--language", "zh")
    assert (status, "come with the app" in err) == (0, True)
    assert "火灾" in [json.loads(line)["name"] for line in out.splitlines()]
    name_script(built_in_run("zh"), "火灾", "失火", runs_folder)
    assert "失火" in segcl("scripts", "--language", "zh")[1]
    assert analyze("The choir sang two hymns.").script is None
