"""A text's words, for the methods that need no parse."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from segcl_core.parsing.models import ensure_model
from segcl_core.parsing.parser import parser_identity
from segcl_core.support.cache import Cache, pack, unpack
from segcl_core.support.progress import Progress, tracked
from segcl_core.translation import N_

_WORD = re.compile(r"\w+")
_UNUSED = ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "ner", "vocab")


def words_of(texts: Sequence[str], language: str, progress: Progress) -> list[list[str]]:
    """In lower case, without punctuation. Chinese is cut by the segmenter of spaCy's model, and cached."""
    if language != "zh":
        return [_WORD.findall(text.lower()) for text in texts]
    store = Cache(["evaluation/tokens"], parser_identity("zh", "spacy"), on_disk=True)
    found = dict(zip(texts, store.get(texts), strict=True))
    if missing := [text for text, stored in found.items() if stored is None]:
        segment, stage = _segmenter(ensure_model("zh", progress)), N_("Finding words")
        fresh = {text: pack(segment(text)) for text in tracked(missing, stage, len(missing), progress)}
        store.put(fresh.items())
        found |= fresh
    return [unpack(found[text] or b"") for text in texts]


def without_stop_words(texts: Sequence[Sequence[str]], language: str) -> list[list[str]]:
    """By spaCy's list."""
    from spacy.util import get_lang_class

    stop_words = get_lang_class(language).Defaults.stop_words
    return [[word for word in words if word not in stop_words] for words in texts]


def _segmenter(model: Path) -> Callable[[str], list[str]]:
    import spacy

    tokenise = spacy.load(model, exclude=_UNUSED).tokenizer
    return lambda text: [piece.lower_ for piece in tokenise(" ".join(_WORD.findall(text))) if not piece.is_space]
