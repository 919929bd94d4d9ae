"""Which events enter the skeleton, and in which order, on written-out parses."""

import json
from dataclasses import replace

import numpy as np
import pytest
from written import parse_of, sentence

from segcl_core.config import Config
from segcl_core.graph.building import build_graph
from segcl_core.names.resolution import extract
from segcl_core.pipeline.article import Inspection, inspect
from segcl_core.pipeline.matches import text_matches
from segcl_core.pipeline.packing import pack_graph, unpack_graph
from segcl_core.pipeline.setting_effects import with_support
from segcl_core.skeleton.patterns import PatternLibrary, describe, mine_corpus
from segcl_core.skeleton.ranking import FEATURES, Weights
from segcl_core.skeleton.selection import choose_events, find_skeleton


class Vectors:
    """ "buy" and "acquire" have a cosine of 0.8."""

    def lookup(self, words):
        known = {"buy": [1, 0], "acquire": [0.8, 0.6]}
        return np.array([known.get(word, [0, 0]) for word in words], dtype=np.float32)


def clause(text):
    """Subject, verb and object, or subject, "never", verb and object. Capitalised words are organisations."""
    subject, *never, verb, target = text.split()
    root = 1 + len(never)
    pos = {word: "PROPN" if word.istitle() else "PRON" if word == "it" else "NOUN" for word in (subject, target)}
    words = [f"{subject}/{pos[subject]}/nsubj/{root}", *(f"never/ADV/neg/{root}" for _ in never)]
    words += [f"{verb}/VERB/ROOT/{root}", f"{target}/{pos[target]}/dobj/{root}"]
    names = [(i, i + 1, "ORG") for i, word in ((0, subject), (root + 1, target)) if word.istitle()]
    return sentence(" ".join(words), entities=names)


def analysed(clauses, config):
    extraction = extract(parse_of(*map(clause, clauses)))
    return extraction, build_graph(extraction, Vectors(), config.y, wide=config.preset != "paper")


@pytest.fixture(scope="module")
def library():
    """ "ORG buy ORG" is in 4 of 40 texts, and "ORG say" in the other 36."""
    texts = [[f"Acme say thing{i}"] for i in range(36)] + [["Acme buy Beta"]] * 4
    return mine_corpus([analysed(text, Config())[1] for text in texts], Config())


def inspected(library, *clauses, **settings):
    config = Config(**{"skeleton_share": 1} | settings)
    extraction, graph = analysed(clauses, config)
    return Inspection(extraction, graph, find_skeleton(graph, library, config), library, config)


def story(*arguments, **settings):
    return [" ".join(match.event.told.shown).strip() for match in inspected(*arguments, **settings).story]


def reasons(event):
    return [(describe(pattern.code), pattern.source, pattern.support) for pattern in event.patterns]


def test_an_event_about_what_recurs_outranks_an_earlier_aside(library):
    clauses = ["flood hit town", "cats chase mice", "flood ruin crops", "farmers lose crops", "rain ruin roads"]
    found = inspected(library, *clauses)
    order = [match.event.sentence_number - 1 for match in found.story]
    assert order.index(3) < order.index(1)
    assert order[-1] == 2  # the other events have all its words
    assert [event.score for event in found.story] == sorted((event.score for event in found.story), reverse=True)
    _, events, *_ = text_matches(found.graph, found.skeleton, dict.fromkeys(library.supports, 0))
    assert [quote for quote, _ in events] == [clauses[i] for i in order]


def test_the_story_is_the_skeleton_and_the_other_events_follow_it(library):
    found = inspected(
        library, "Omega say little", "Delta buy Kappa", "it hit town", "rain ruin roads", skeleton_share=0.2
    )
    assert found.ranked_events[:1] == found.story
    assert found.story[0].nodes == found.skeleton.nodes
    assert [match.event.told.flaw for match in found.ranked_events] == ["", "", "pronoun", "empty"]
    assert sorted(block for event in found.ranked_events for block in event.blocks) == [0, 1, 2, 3]


def test_no_event_is_told_twice_but_its_opposites_are_told(library):
    clauses = ["Delta sue Kappa", "Delta sue Kappa", "Kappa sue Delta", "Delta never sue Kappa", "Delta pay Kappa"]
    assert sorted(story(library, *clauses)) == sorted(set(clauses))


def test_y_decides_whether_a_similar_verb_is_a_repeat(library):
    assert len(story(library, "Delta buy Kappa", "Delta acquire Kappa", y=0.7)) == 1
    assert len(story(library, "Delta buy Kappa", "Delta acquire Kappa", y=0.9)) == 2


def test_minimum_support_decides_which_event_is_matched_and_raises_its_score(library):
    clauses = ["rain hit crops", "cats chase mice", "Delta sue Kappa", "Sigma buy Omega"]
    low, high = (inspected(library, *clauses, min_support=share).story for share in (4 / 40, 5 / 40))
    (before,), (after,) = ([match for match in each if match.event.action == "buy"] for each in (low, high))
    assert reasons(before)[0] == ("ORG → buy → ORG", "corpus", 4)
    assert after.patterns[0].by_kind
    assert before.score > after.score


def test_the_pages_support_is_also_a_share_of_the_sentences(library):
    clauses = ["flood hit town", "flood ruin crops", "cats chase mice", "rain close roads"]
    for share, expected in ((0.5, ["flood → ACTION"]), (0.75, [])):
        graph = inspected(library, *clauses).graph
        matched = find_skeleton(graph, library, with_support(Config(), share, graph)).matched
        assert [describe(pattern.code) for pattern in matched] == expected


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_an_event_without_a_frequent_pattern_of_words_has_one_of_kinds(library, preset):
    stored = json.loads(json.dumps(library.to_json()))
    (event,) = inspected(PatternLibrary.from_json(dict(stored)), "Delta hire cooks", preset=preset).story
    assert reasons(event) == [("entity → ACTION → argument", "corpus", 36)]

    del stored["kind_supports"]  # as the first release stored it
    (event,) = inspected(PatternLibrary.from_json(stored), "Delta hire cooks", preset=preset).story
    assert reasons(event) == [("entity → ACTION → argument", "article", 1)]


@pytest.mark.parametrize(
    ("text", "settings", "events", "note"),
    [
        ("Delta buy Kappa", {"skeleton_share": 0}, 0, "The skeleton size is 0"),
        ("Omega say little", {}, 1, "No event of this text is a whole statement"),
        ("rain hit crops", {"preset": "paper"}, 0, "The paper preset keeps only"),
    ],
)
def test_the_note_gives_the_true_cause(library, text, settings, events, note):
    found = inspected(library, text, **settings)
    assert len(found.story) == events
    assert [each[: len(note)] for each in found.notes()] == [note]


def test_a_cached_graph_gives_the_same_story(library):
    found = inspected(library, "Delta buy Kappa", "Delta never hire cooks", "rain hit crops")
    graph = unpack_graph(pack_graph(found.graph), found.graph.text)
    assert (
        replace(found, graph=graph, skeleton=find_skeleton(graph, library, Config(skeleton_share=1))).story
        == found.story
    )


@pytest.mark.parametrize("lead", ["agreed on Monday to buy", "on Monday bought"])
def test_a_headline_gives_way_to_the_lead_that_tells_the_same_event(library, extraction_of, lead):
    def told(headline):
        text = f"{headline}\n\nAcme Foods {lead} Beta Mills for 20 million euros, ending a long and bitter contest."
        found = inspect(extraction_of(text, "en"), library, Config(skeleton_share=1))
        return {match.event.sentence_number - 1 for match in found.story}

    assert told("Acme Foods buys rival Beta Mills for 20 million euros") == {1}
    assert told("Acme Foods sues Beta Mills for 20 million euros") == {0, 1}


def test_the_story_starts_in_the_opening_however_strong_a_later_event_is(library):
    clauses = ["cats chase mice", "dogs bury bones", "birds build nests", "cows eat grass", "bees make honey"]
    found = inspected(library, *clauses)
    later_is_better = Weights(-8, dict.fromkeys(FEATURES, 0) | {"relative position": 8}, {})
    story = choose_events(found.graph, found.skeleton.matched, library, 1, later_is_better)
    assert [match.event.sentence_number for match in story] == [3, 5, 4, 2, 1]
    assert [match.score for match in story] == sorted((match.score for match in story), reverse=True)


@pytest.mark.parametrize("ending", ["", "(图)"])
def test_a_chinese_story_starts_with_the_lead_and_not_the_headline(library, extraction_of, ending):
    text = f"军委授予三名军官上将军衔{ending}\n中央军委20日在北京举行了晋衔仪式。三名军官获得了上将军衔。"
    found = inspect(extraction_of(text, "zh"), library, Config(skeleton_share=1))
    assert found.story[0].event.sentence_number > 1
