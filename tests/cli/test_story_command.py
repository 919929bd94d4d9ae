import io
import json

from segcl_core.runs.run import built_in_run
from segcl_core.support.folders import STUDIO

ARTICLE = min((STUDIO / "sample_texts" / "en").iterdir())
FIELDS = {"subject", "predicate", "object", "time", "place", "sentence", "score", "patterns", "written"}


def test_a_corpus_gets_a_line_for_each_text(segcl, tmp_path):
    texts = {"a": "The council approved the plan on Monday.", "b": "Apples, oranges and pears."}
    (tmp_path / "c.jsonl").write_text("".join(json.dumps({"id": key, "text": texts[key]}) + "\n" for key in texts))
    status, out, err = segcl("story", tmp_path / "c.jsonl")
    first, second = map(json.loads, out.splitlines())
    (event,) = first["story"]
    assert (status, first["id"], second) == (0, "a", {"id": "b", "story": [], "script": None})
    assert event.keys() >= FIELDS
    assert [event[slot] for slot in ("subject", "predicate", "object", "time")] == [
        "The council",
        "approved",
        "the plan",
        "Monday",
    ]
    assert "(id b): No event was found" in err


def test_one_article_has_the_story_that_inspect_shows(segcl, monkeypatch):
    story = json.loads(segcl("story", ARTICLE)[1])["story"]
    assert len(story) > 4
    assert json.loads(segcl("inspect", ARTICLE, "--json")[1])["story"] == story
    assert story[0]["quote"] in segcl("inspect", ARTICLE)[1].split("Event blocks")[0]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(ARTICLE.read_bytes())))
    assert json.loads(segcl("story", "-")[1]).items() >= {"id": "-", "story": story}.items()


def test_a_run_of_the_other_language_is_refused(segcl):
    status, _, err = segcl("story", ARTICLE, "--run", built_in_run("zh").folder)
    assert (status, "trained on the other language" in err) == (1, True)
