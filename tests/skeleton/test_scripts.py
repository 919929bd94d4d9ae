"""Scripts: how they are mined within a kind of story, and how an article fits one."""

import re

import pytest
from kinds_of_story import labelled

from segcl_core.config import Config
from segcl_core.events.chinese.lexicon import SURNAMES
from segcl_core.events.like_verbs import like
from segcl_core.export.of_scripts import describe_pattern
from segcl_core.pipeline.article import article_graph
from segcl_core.skeleton.codes import graph_of
from segcl_core.skeleton.matching import PatternTree, match
from segcl_core.skeleton.patterns import describe, mine_corpus
from segcl_core.skeleton.scripts import Scripts, news_scripts, news_scripts_file
from segcl_core.skeleton.scripts.acts import EMPTY_VERBS, acts_of
from segcl_core.skeleton.scripts.fitting import fit_script
from segcl_core.skeleton.scripts.kinds import kinds_of
from segcl_core.skeleton.scripts.mining import mine_scripts, role_graph


@pytest.fixture(scope="module")
def graph_for(extraction_of):
    return lambda text: article_graph(extraction_of(text), Config())


@pytest.fixture(scope="module")
def graphs(graph_for):
    return [graph_for(text) for text, _ in labelled()]


def mined(graphs, labels, general=None):
    acts = [*map(acts_of, graphs)]
    return mine_scripts(acts, kinds_of(acts, labels), general or {}, lambda row, event: graphs[row].events[event])


@pytest.fixture(scope="module")
def scripts(graphs):
    return mined(graphs, [label for _, label in labelled()])


def named(scripts, name):
    return next(script for script in scripts.scripts if script.name == name)


def verbs(steps):
    return [like(step.verbs[0]) for step in steps]


def test_like_verbs_are_one_step_and_steps_are_in_the_order_of_events(scripts):
    fire, trial = named(scripts, "fires"), named(scripts, "trials")
    assert verbs(fire.steps) == ["erupt", "destroy", "evacuate", "extinguish", "investigate"]
    assert verbs(trial.steps) == ["arrest", "charge", "plead", "convict", "sentence"]
    assert (set(trial.steps[0].verbs), trial.steps[0].support) == ({"arrest", "detain"}, 8)


def test_one_party_runs_through_the_steps_also_in_a_passive(scripts):
    trial = named(scripts, "trials")
    arrest, charge, plead, convict, _ = trial.steps
    assert arrest.parties["target"] == charge.parties["target"] == plead.parties["actor"] == convict.parties["target"]
    assert (trial.label(arrest, "actor"), trial.label(arrest, "target")) == ("police", "PERSON")


def test_each_example_holds_its_step(scripts):
    for step in (step for script in scripts.scripts for step in script.steps):
        assert len(step.examples) == 3
        assert {event.lemma for event in step.examples} <= set(step.verbs)


def test_patterns_are_closed_and_have_the_support_that_they_claim(scripts, graphs):
    trial, own = named(scripts, "trials"), [role_graph(acts_of(graph), {"arrest", "charge"}) for graph in graphs[8:16]]
    assert "police → arrest → PERSON" in [describe_pattern(code) for code, _ in trial.patterns]
    for code, support in trial.patterns:
        tree = PatternTree.of(code[:length] for length in range(1, len(code) + 1))
        if set(re.findall(r"v:(\w+)", str(code))) <= {"arrest", "charge"}:
            assert sum(code in match(graph, tree, 4).embeddings for graph in own) == support
        larger = (other for other, count in trial.patterns if count == support and len(other) > len(code))
        assert not any(code in match(graph_of(other), tree, 4).embeddings for other in larger)


def test_without_labels_the_kinds_are_clusters_named_by_their_words(graphs):
    found = mined(graphs * 2, [""] * 2 * len(graphs)).scripts
    assert [script.texts for script in found] == [16, 16, 16]
    assert {"extinguish", "convict", "buy"} <= {verb for script in found for verb in verbs(script.steps)}
    assert all(script.name.split(", ")[0] in str(script.words) for script in found)


def test_a_corpus_of_one_kind_is_compared_with_news_in_general(graphs):
    (script,) = mined(graphs[:8], [""] * 8, news_scripts("en").rates).scripts
    assert "extinguish" in verbs(script.steps)


def test_a_sentence_that_many_texts_copy_is_no_step(graph_for):
    notice = " Readers who want our daily letter about fires and other news from the region subscribe to it online."
    (script,) = mined([graph_for(text + notice) for text, _ in labelled()[:8]], ["fires"] * 8).scripts
    assert verbs(script.steps) == ["erupt", "destroy", "evacuate", "extinguish", "investigate"]


def test_an_article_holds_some_steps_and_lacks_others(scripts, graph_for):
    graph = graph_for(
        "A blaze erupted at a school. Crews doused the fire. Nobody was evacuated. The mayor sued the owner."
    )
    fit = fit_script(graph, scripts, 0.01)
    assert (fit.script.name, verbs(fit.held), len(fit.steps)) == ("fires", ["erupt", "extinguish"], 5)


@pytest.mark.parametrize(
    ("text", "kind", "unusual"),
    [
        (
            "Acme agreed to buy Bolt for $2 billion. Acme acquired the company's shares, and will complete the "
            "acquisition in May. The directors gathered in Leeds and thanked the staff. Police arrested the chairman.",
            "takeover",
            ["arrest"],
        ),
        (
            "A strong earthquake shook the island. The quake hit the coast and destroyed houses. Nine people died. "
            "Residents fled the town, and rescuers found two bodies. Landslides buried a road.",
            "earthquake",
            [],
        ),
    ],
)
def test_an_event_is_unusual_only_if_it_belongs_to_another_kind_of_story(graph_for, text, kind, unusual):
    fit = fit_script(graph := graph_for(text), news_scripts("en"), 0.01)
    assert (fit.script.name, [graph.events[event].lemma for event in fit.unusual]) == (kind, unusual)


def test_an_article_of_another_kind_gets_no_script(scripts, graph_for):
    assert fit_script(graph_for("The choir sang two hymns. The audience applauded the soloist."), scripts, 0.01) is None
    assert fit_script(graph_for("Police arrested a man. A jury convicted him."), Scripts(), 0.01) is None


def test_the_support_drops_steps_and_keeps_the_script(graph_for):
    graph = graph_for("A strong earthquake shook Peru on Monday. The quake killed five people and damaged buildings.")
    low, high = (fit_script(graph, news_scripts("en"), share) for share in (0.01, 0.2))
    assert low.script.name == high.script.name == "earthquake"
    assert 0 < len(high.steps) < len(low.steps)
    assert all(high.script.share(step) >= 0.2 for step, _ in high.steps)


def test_corpus_patterns_are_of_roles_and_the_papers_are_of_kinds(graphs, graph_for):
    passives = [graph_for(f"{name} was arrested by police.") for name in ("Ann Lee", "Tom Reed")]
    assert {*map(describe, mine_corpus(passives, Config()).supports)} == {
        *("police → arrest", "arrest → PERSON", "police → arrest → PERSON")
    }
    of_paper = mine_corpus(graphs, Config.from_preset("paper"))
    assert set(of_paper.label_counts) == {"entity", "argument", "v:ACTION"}


@pytest.mark.parametrize(("language", "fewest"), [("en", 25), ("zh", 12)])
def test_the_built_in_scripts_are_patterns_and_counts(language, fewest):
    found = news_scripts(language).scripts
    assert len(found) >= fewest
    for script in found:
        assert 5 <= len(script.steps) <= 10
        assert script.titles.keys() == {"en", "zh"}
        assert not any(step.examples or step.verbs[0] in EMPTY_VERBS for step in script.steps)
    words = {word.removeprefix("v:") for script in found for word in (*script.words, *script.parties)}
    assert not any(word[0] in SURNAMES and len(word) == 3 for word in words if word)
    assert b'"sentence_number"' not in news_scripts_file(language).read_bytes()
