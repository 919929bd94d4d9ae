"""The fictional articles and corpora that come with the app."""

from functools import cache

from segcl_core.corpus import Corpus, read_corpus, read_text
from segcl_core.parsing.languages import Language
from segcl_core.support.folders import STUDIO

DEMO_SETTINGS = {"dimensions": 64, "input_dimensions": 128, "epochs": 20}
"""A demo corpus fills only a few batches, so it needs more epochs. Fewer dimensions keep its stored run small."""

_FOLDER = STUDIO / "sample_texts"


@cache
def sample_articles() -> dict[str, str]:
    """The text of each sample article, with its headline as the key."""
    texts = map(read_text, sorted(_FOLDER.glob("*/*.txt")))
    return {text.partition("\n")[0]: text for text in texts}


@cache
def demo_corpus(language: Language) -> Corpus:
    return read_corpus(_FOLDER / f"demo_{language}.jsonl")


@cache
def dated_demo(language: str) -> Corpus:
    return read_corpus(_FOLDER / f"dated_{language}.jsonl")
