"""The contextual preset, on a tiny sentence encoder with random weights."""

import re
import shutil

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast, T5Config, T5Model

from segcl_core import SEGCL, SEGCLError
from segcl_core.config import Config
from segcl_core.features import sentence_encoder
from segcl_core.parsing.parser import Parser
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.support.progress import silent

FILLER = "The council approved the plan. " * 60  # several windows


@pytest.fixture(scope="module")
def encoder(tmp_path_factory, stories):
    text = " ".join([FILLER, "storm sank ship river flooded town bank", *(story.text for story in stories[:8])])
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted(set(re.findall(r"\w+", text.lower())))]
    tokeniser = Tokenizer(models.WordLevel({word: i for i, word in enumerate(words)}, "[UNK]"))
    tokeniser.normalizer, tokeniser.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    tokeniser.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    folder = tmp_path_factory.mktemp("encoder")
    PreTrainedTokenizerFast(tokenizer_object=tokeniser, pad_token="[PAD]").save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    shape = BertConfig(vocab_size=len(words), max_position_embeddings=128, initializer_range=0.5, **sizes)
    BertModel(shape).save_pretrained(folder)
    return str(folder)


def states_of(text, encoder):
    config = Config(preset="contextual", language="en", sentence_encoder=encoder)
    ((graph, states),) = sentence_encoder.encode(
        build_graphs([text], Parser("en"), config, silent), config, by_node=True
    )
    return {node.words: state.float() for node, state in zip(graph.nodes, states[1:], strict=True)}


def test_a_nodes_state_is_that_of_its_own_words(encoder):
    tokeniser, model = PreTrainedTokenizerFast.from_pretrained(encoder), BertModel.from_pretrained(encoder)
    pieces = model(**tokeniser("The storm sank the ship.", return_tensors="pt")).last_hidden_state[0]
    states = states_of("The storm sank the ship.", encoder)
    for word, place in (("storm", 2), ("sink", 3), ("ship", 5)):
        torch.testing.assert_close(states[word,], pieces[place], atol=0.01, rtol=0)


def test_the_end_of_a_long_text_is_read_in_its_context(encoder):
    first, second = (states_of(f"{FILLER}The storm {end}.", encoder) for end in ("sank the ship", "flooded the town"))
    assert not torch.allclose(first["storm",], first["ship",], atol=0.1)
    assert not torch.allclose(first["storm",], second["storm",], atol=0.01)


def test_a_contextual_run_uses_its_states_and_opens_again(encoder, stories, tmp_path):
    texts = [story.text for story in stories[:8]]
    model = SEGCL("contextual", sentence_encoder=encoder)
    embeddings = model.fit_transform(texts)
    alone = SEGCL().fit_transform(texts)
    assert embeddings.shape[1] == alone.shape[1] + 16
    assert np.linalg.norm(embeddings[:, -16:], axis=1) == pytest.approx(1)
    assert ((embeddings[:, :128] * alone[:, :128]).sum(axis=1) / np.square(alone[:, :128]).sum(axis=1) > 0.9).all()
    model.save(tmp_path / "run")
    loaded = SEGCL.load(tmp_path / "run")
    np.testing.assert_allclose(loaded.transform(texts), embeddings, atol=2e-3)
    assert not loaded.transform([""]).any()


def test_an_encoder_gets_the_prefix_that_it_was_trained_with(encoder, tmp_path):
    def state(text, folder):
        config = Config(preset="contextual", language="en", sentence_encoder=str(folder))
        return next(sentence_encoder.encode(build_graphs([text], Parser("en"), config, silent), config))[1]

    e5 = shutil.copytree(encoder, tmp_path / "multilingual-e5-base")
    assert torch.equal(state("The storm sank the ship.", e5), state("query: The storm sank the ship.", encoder))


def test_of_an_encoder_and_a_decoder_the_encoder_is_used(encoder, tmp_path):
    (tokeniser := PreTrainedTokenizerFast.from_pretrained(encoder)).save_pretrained(tmp_path / "t5")
    shape = T5Config(vocab_size=len(tokeniser), d_model=16, d_kv=4, d_ff=16, num_layers=1, num_heads=2)
    T5Model(shape).save_pretrained(tmp_path / "t5")
    model = SEGCL("contextual", sentence_encoder=str(tmp_path / "t5"))
    assert model.fit_transform(["The bank failed.", "The bank grew."]).any(axis=1).all()


def test_an_error_in_the_preparation_is_not_blamed_on_the_cache(monkeypatch, segcl, corpus_file, tmp_path):
    monkeypatch.setattr("segcl_core.features.word_features.fit_inputs", lambda *_: int("a fault"))
    with pytest.raises(ValueError, match="a fault"):
        segcl("train", corpus_file, "--out", tmp_path / "run", "--min-count", 7)


def test_a_folder_without_a_model_is_explained(tmp_path):
    with pytest.raises(SEGCLError, match=r"sentence encoder .* cannot be loaded"):
        SEGCL("contextual", sentence_encoder=str(tmp_path)).fit(["The bank failed.", "The bank grew."])
