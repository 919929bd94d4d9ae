"""What the Inspect page shows of an article, and what it says about its settings."""

from dataclasses import replace

import pytest

from segcl_core import analyze
from segcl_core.corpus.samples import sample_articles
from segcl_core.export.article_view.content import explorer_content
from segcl_core.export.article_view.view import View
from segcl_core.pipeline.article import inspect
from segcl_core.pipeline.article_graphs import inspect_graph, stored_sample
from segcl_core.pipeline.setting_effects import describe_change, describe_state, support_values, with_support, y_values
from segcl_core.runs.run import built_in_run


def inspected(extraction, **settings):
    run = built_in_run(extraction.parse.language)
    return inspect(extraction, run.library, replace(run.manifest.config, **settings))


@pytest.mark.parametrize("text", sample_articles().values(), ids=range(len(sample_articles())))
def test_each_offered_value_changes_something(text):
    extraction, graph = stored_sample(text)
    run = built_in_run(extraction.parse.language)
    library, config = run.library, run.manifest.config

    def changes(configs):
        results = [inspect_graph(extraction, graph, library, each) for each in configs]
        assert len(results) > 1
        return map(describe_change, results, results[1:])

    usual = inspect_graph(extraction, graph, library, config)
    supports, changed = (
        [config.min_support, *support_values(usual)],
        "Steps of the script: " if usual.fit else "Matched",
    )
    assert all(changed in change for change in changes(with_support(config, share, graph) for share in supports))
    assert all(
        "Similarity edges: " in change for change in changes(replace(config, y=y) for y in y_values(graph, config.y))
    )


def test_a_change_is_described_by_its_counts(extraction_of):
    extraction = extraction_of("The council approved the plan. Ann Lee sold a farm. The river flooded the town.")
    none, every = (inspected(extraction, skeleton_share=share) for share in (0.0, 1.0))
    assert describe_change(none, every) == "In the skeleton, 3 events joined."
    assert describe_change(every, none) == "In the skeleton, 3 events left."
    assert describe_change(every, every) == "The skeleton stayed the same."


def test_a_pattern_of_node_kinds_is_counted_as_it_is_listed(extraction_of):
    inspection = inspected(extraction_of("Acme sued Bolt in Paris on Monday."))
    assert (len(inspection.skeleton.matched), len(inspection.skeleton.patterns)) == (0, 1)
    assert "matches 1 frequent pattern " in describe_state(inspection)


def test_a_short_text_opens_on_all_its_statements_and_marks_those_outside_the_skeleton(extraction_of):
    content = explorer_content(View(inspected(extraction_of("The council approved the plan. Ann Lee sold a farm."))))
    assert content["step"] == 2
    assert [event["inSkeleton"] for event in content["events"]] == [True, False]
    assert content["events"][1]["why"][-1] == "not in the skeleton: it ranks too low"


def test_a_name_stands_beside_the_words_that_mean_it(extraction_of):
    extraction = extraction_of("Ada Quill met Tom Reed. She thanked Reed for the new bridge.")
    events = explorer_content(View(inspected(extraction)))["events"]
    quote = next(event for event in events if event["sentences"] == [1])["quote"]
    assert [part for part in quote if part[1]] == [
        ("She", "actor", "Ada Quill"),
        ("thanked", "action", ""),
        ("Reed", "target", "Tom Reed"),
    ]


def test_an_arrow_names_the_words_between_a_verb_and_a_noun_that_is_not_its_object():
    network = explorer_content(View(analyze("Norway backed a ban on their use in May.")._inspection))["network"]
    labels = {node["id"]: node["label"] for node in network["nodes"]}
    arrows = {labels[edge["to"]]: edge["label"] for edge in network["edges"] if edge["reason"] == "object"}
    assert arrows == {"a ban": "", "their use": "ban on", "May": "in"}


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("She was unable to sell the ship.", "sell"),
        ("She nearly sold the ship.", "sell"),
        ("他差点撞倒了老人。", "撞倒"),
    ],
)
def test_a_label_does_not_deny_twice(text, verb):
    inspection = analyze(text)._inspection
    nodes = explorer_content(View(inspection))["network"]["nodes"]
    assert [node["label"] for node in nodes if node["kind"] == "predicate"] == [f"(did not happen) {verb}"]
    assert [node.shown for node in inspection.graph.nodes if node.kind == "predicate"] == [f"(denied) {verb}"]
