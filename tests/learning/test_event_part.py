"""The sentences are model-written."""

import numpy as np
import pytest

from segcl_core import SEGCL
from segcl_core.runs.run import built_in_run

LATER = "although shareholders had opposed the plan and analysts expected a delay"


@pytest.mark.parametrize(
    ("language", "text", "same", "other"),
    [
        (
            "en",
            "The court banned the march.",
            "The march was banned by the court.",
            "The court never banned the march.",
        ),
        ("en", "Doctors found a tumour.", "A tumour was found by doctors.", "No tumour was found by doctors."),
        ("en", "The minister signed it.", "It was signed by the minister.", "The minister refused to sign it."),
        (
            "en",
            "Parliament raised taxes and cut pensions.",
            "Parliament cut pensions and raised taxes.",
            "Parliament cut taxes and raised pensions.",
        ),
        (
            "en",
            f"The board approved the merger, {LATER}.",
            f"The merger was approved by the board, {LATER}.",
            f"The merger was not approved by the board, {LATER}.",
        ),
        ("zh", "公司收购了这家工厂。", "这家工厂被公司收购了。", "公司没有收购这家工厂。"),
    ],
)
def test_an_event_is_nearer_to_its_rewording_than_to_another_meaning(language, text, same, other):
    vectors = SEGCL.load(built_in_run(language).folder).transform([text, same, other])
    text, same, other = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert text @ same > text @ other + 0.01


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_text_of_words_that_training_lacked_lies_near_like_texts(preset):
    texts = ["Police arrested Ann Quill.", "Police jailed Tom Reed.", "Ann Quill ate apples.", "Tom Reed ate pears."]
    model = SEGCL(preset, epochs=0).fit(texts)
    known, (new,) = model.transform(texts), model.transform(["Officers detained Bolt."])
    assert new.any()
    assert ((known - known.mean(axis=0)) @ (new - known.mean(axis=0))).argmax() < 2
