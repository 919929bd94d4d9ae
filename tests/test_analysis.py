import html
import json

import pandas as pd
import pytest
from torch_geometric.loader import DataLoader

from segcl_core import SEGCLError, analyze
from segcl_core.events.event import COLUMNS

TEXT = "Two men were arrested by police in Leeds on Monday. Ada Quill said that she would not sign the bill."


def test_a_passive_has_the_actor_of_its_active():
    for text in ("Police arrested two men.", "Two men were arrested by police."):
        [event] = analyze(text).events
        assert (event.actor.lower(), event.lemma, event.target.lower()) == ("police", "arrest", "two men")
    [event] = analyze("王明被警方逮捕了。", parser="spacy").events
    assert (event.actor, event.lemma, event.target) == ("警方", "逮捕", "王明")


def test_an_event_says_how_it_is_reported():
    arrest, _, signing = analyze(TEXT).events
    assert (arrest.time, arrest.place, arrest.denied, arrest.claimed_by) == ("Monday", "Leeds", False, "")
    assert (signing.actor, signing.lemma, signing.sentence_number) == ("Ada Quill", "sign", 2)
    assert (signing.denied, signing.planned, signing.claimed_by) == (True, True, "Ada Quill")


def test_the_story_is_that_of_the_command(segcl, tmp_path, stories):
    (file := tmp_path / "article.txt").write_text(stories[0].text, encoding="utf-8")
    analysis = analyze(stories[0].text)
    printed = json.loads(segcl("story", file)[1])["story"]
    assert [{**event, "text": ""} for event in analysis.story] == [{**event, "text": ""} for event in printed] != []
    assert analysis.patterns[0]["occurrences"]


@pytest.mark.parametrize("context", [False, True])
def test_both_graphs_have_the_same_nodes_and_edges(context):
    analysis = analyze(TEXT + " The old harbour, meanwhile, stayed very quiet.")
    graph, data = analysis.to_networkx(context=context), analysis.to_pyg(context=context)
    assert data.validate()
    assert data.text == [label for _, label in graph.nodes(data="label")]
    assert {*map(frozenset, data.edge_index.T.tolist())} == {*map(frozenset, graph.edges)}
    assert data.x[data.text.index("police")].any()


def test_many_texts_give_a_frame_and_a_dataset():
    texts = pd.Series([TEXT, "", "Quill resigned."], index=[7, 8, 9])
    many = analyze(texts)
    assert many.events[["id", "actor"]].to_numpy().tolist()[-2:] == [[0, "Ada Quill"], [2, "Quill"]]
    assert many.events.drop(columns="id").to_dict("records")[:3] == [
        {name: getattr(event, name) for name in COLUMNS} for event in analyze(TEXT).events
    ]
    [batch] = DataLoader(many.to_pyg(), batch_size=3)
    assert batch.ptr.diff().tolist() == [len(analysis.to_networkx()) for analysis in many]


def test_the_drawing_keeps_a_text_as_text():
    drawing = analyze('Acme sold "</iframe></script><img src=x>" to Bolt.')._repr_html_()
    assert drawing.count("</iframe>") == 1
    assert "<img src=x" not in html.unescape(drawing)


@pytest.mark.parametrize(
    ("given", "settings", "message"),
    [("", {}, "empty"), ([], {}, "empty"), ({"a": "b"}, {}, "dict"), (TEXT, {"eta": 1}, "no setting called eta")],
)
def test_misuse_is_explained(given, settings, message):
    with pytest.raises(SEGCLError, match=message):
        analyze(given, **settings)
