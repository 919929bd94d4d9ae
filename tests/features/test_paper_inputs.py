"""The inputs of the `paper` preset."""

import numpy as np
import pytest
import torch
from torch.nn.functional import cosine_similarity

from segcl_core.features.batches import GraphStore, TextGraph
from segcl_core.features.word_features import paper_inputs


def text_of(*words):
    ones, no_edges = torch.ones(len(words)), torch.empty(2, 0)
    flags = {"in_skeleton": ones < 0, "is_entity": ones < 0, "edge_index": no_edges, "edge_type": no_edges[0]}
    return TextGraph(word=torch.tensor(words), word_share=ones, word_count=ones, weight=ones, **flags)


@pytest.mark.parametrize(("texts", "has_context"), [(100, False), (1000, True)])
def test_only_a_large_corpus_gives_an_unknown_word_the_meaning_of_its_texts(texts, has_context):
    pretrained = np.array([[1, 0], [0, 1], [0, 0]], np.float32)
    store = GraphStore.of([text_of(0, 2), text_of(1)] * (texts // 2))
    first, second, unknown = paper_inputs(pretrained, np.ones(3, np.float32), store).words.float()
    assert (cosine_similarity(unknown, first - second, dim=0) > 0.5) == has_context
