import numpy as np
import pytest
from written import sentence

from segcl_core.config import Config
from segcl_core.graph.building import build_graph
from segcl_core.names.resolution import extract
from segcl_core.parsing.document import Parse
from segcl_core.skeleton.patterns import describe, mine_corpus
from segcl_core.skeleton.selection import find_skeleton


class Vectors:
    """ "buy" and "acquire" have a cosine of 0.8, as have "buy" and the noun "deal"."""

    def lookup(self, words):
        known = {"buy": [1, 0], "acquire": [0.8, 0.6], "deal": [0.8, -0.6]}
        return np.array([known.get(word, [0, 0]) for word in words], dtype=np.float32)


def clause(subject, verb, target):
    """Capitalised words are organisations."""
    ends = [(0, subject), (2, target)]
    pos = {i: "PROPN" if word.istitle() else "NOUN" for i, word in ends}
    written = f"{subject}/{pos[0]}/nsubj/1 {verb}/VERB/ROOT/1 {target}/{pos[2]}/dobj/1"
    return sentence(written, entities=[(i, i + 1, "ORG") for i, word in ends if word.istitle()])


def graph_of(*sentences, y=0.9, wide=True):
    return build_graph(extract(Parse("", "en", "written", sentences)), Vectors(), y, wide)


def edges(graph):
    return {(graph.nodes[edge.source].text, edge.reason, graph.nodes[edge.target].text) for edge in graph.edges}


def test_an_entity_is_one_node_and_each_edge_has_its_reason():
    graph = graph_of(clause("Acme", "buy", "Beta"), clause("Acme", "close", "plant"))
    assert [(node.text, node.kind, node.sentences) for node in graph.nodes] == [
        ("buy", "predicate", (0,)),
        ("Acme", "entity", (0, 1)),
        ("Beta", "entity", (0,)),
        ("close", "predicate", (1,)),
        ("plant", "argument", (1,)),
    ]
    assert edges(graph) == {
        ("Acme", "subject", "buy"),
        ("buy", "object", "Beta"),
        ("Acme", "same sentence", "Beta"),
        ("Acme", "subject", "close"),
        ("close", "object", "plant"),
    }


@pytest.mark.parametrize(("y", "similar"), [(0.79, {("buy", "similar", "acquire")}), (0.81, set())])
def test_elements_of_one_kind_are_linked_above_y(y, similar):
    graph = graph_of(clause("Acme", "buy", "Beta"), clause("Gamma", "acquire", "deal"), y=y)
    assert {edge for edge in edges(graph) if edge[1] == "similar"} == similar


def test_a_possessor_is_the_same_node_as_the_entity():
    possessive = sentence(
        "Acme/PROPN/poss/2 's/PART/case/0 shares/NOUN/nsubj/3 fell/VERB/ROOT/3", entities=[(0, 2, "ORG")]
    )
    graph = graph_of(clause("Acme", "buy", "Beta"), possessive)
    assert ("Acme's shares", "names", "Acme") in edges(graph)
    assert [node.words for node in graph.nodes if node.text.startswith("Acme")] == [("acme", "acme"), ("shares",)]


def test_phrases_share_a_node_only_if_they_say_the_same():
    found = [
        sentence(f"police/NOUN/nsubj/1 find/VERB/ROOT/1 {det}/DET/det/3 clue/NOUN/dobj/1") for det in ("a", "the", "no")
    ]
    assert [node.text for node in graph_of(*found).nodes if node.key == "clue"] == ["a clue", "no clue"]


def test_leftover_words_are_context_and_the_papers_graph_is_narrower():
    sentences = clause("Acme", "buy", "Beta"), clause("rain", "hit", "crops"), sentence("market/NOUN/ROOT/0")
    wide, narrow = graph_of(*sentences), graph_of(*sentences, wide=False)
    assert [node.text for node in wide.nodes if node.is_context] == ["market"]
    assert len(wide.event_nodes) == 6
    assert [node.text for node in narrow.nodes] == ["buy", "Acme", "Beta"]
    assert narrow.triples[1] is None


def test_a_list_of_names_is_no_clique():
    names = [f"N{'a' * i}/PROPN/{'conj' if i else 'nsubj'}/{i - 1 if i else 300}" for i in range(300)]
    graph = graph_of(
        sentence(" ".join([*names, "won/VERB/ROOT/300"]), entities=[(i, i + 1, "GPE") for i in range(300)])
    )
    assert sum(len(node.words) for node in graph.nodes) == 301
    assert len(graph.edges) < 6 * 300


@pytest.fixture
def library():
    """ "ORG buy ORG" is in two of forty texts, and "ORG say" in all of them."""
    filler = [graph_of(clause("Acme", "say", f"thing{i}")) for i in range(38)]
    deals = [graph_of(clause(buyer, "buy", "Beta"), clause(buyer, "say", buyer.lower())) for buyer in ("Acme", "Gamma")]
    return mine_corpus(filler + deals, Config())


def skeleton_of(graph, library, **settings):
    skeleton = find_skeleton(graph, library, Config(**settings))
    words = {graph.nodes[node].text for node in skeleton.nodes}
    return words, {(describe(pattern.code), pattern.source, pattern.support) for pattern in skeleton.patterns}


def test_a_corpus_pattern_is_matched_onto_a_new_text(library):
    graph = graph_of(clause("rain", "hit", "crops"), clause("Delta", "buy", "Kappa"))
    words, patterns = skeleton_of(graph, library, skeleton_share=1)
    assert words == {"rain", "hit", "crops", "Delta", "buy", "Kappa"}
    assert ("ORG → buy → ORG", "corpus", 2) in patterns
    _, patterns = skeleton_of(graph, library, skeleton_share=1, min_support=3 / 40)
    assert {pattern for pattern, _, _ in patterns} == {"entity → ACTION → entity", "argument → ACTION → argument"}


def test_a_pattern_frequent_in_the_texts_own_sentences(library):
    graph = graph_of(clause("flood", "hit", "town"), clause("cat", "eat", "fish"), clause("flood", "ruin", "crops"))
    words, patterns = skeleton_of(graph, library, skeleton_share=1)
    assert words == {"flood", "hit", "town", "ruin", "crops", "cat", "eat", "fish"}
    assert patterns == {("flood → ACTION", "article", 2), ("argument → ACTION → argument", "article", 3)}
    _, patterns = skeleton_of(graph, library, skeleton_share=1, sentence_support=3)
    assert patterns == {("argument → ACTION → argument", "article", 3)}


def test_a_fragment_stays_out_of_the_skeleton_though_its_pattern_is_the_commonest(library):
    graph = graph_of(clause("Omega", "say", "little"), clause("Delta", "buy", "Kappa"))
    assert skeleton_of(graph, library, skeleton_share=0.3)[0] == {"Delta", "buy", "Kappa"}
    assert skeleton_of(graph, library, skeleton_share=1)[0] == {"Delta", "buy", "Kappa"}
