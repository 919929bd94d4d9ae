"""Which preset suits a corpus."""

from statistics import median

from segcl_core.corpus.documents import Corpus
from segcl_core.translation import _

_SHORT = 600  # bytes, so a Chinese character counts as three
_LOOKED_AT = 1000  # texts


def preset_advice(corpus: Corpus) -> tuple[str, str]:
    """The preset, and why."""
    documents = corpus.documents[:: len(corpus.documents) // _LOOKED_AT + 1]
    if median(len(document.text.encode(errors="replace")) for document in documents) < _SHORT:
        return "contextual", _(
            "The preset **contextual** suits these texts. They are short, so they share few words, and its sentence "
            "encoder knows which words are alike. It is slower, and downloads a model."
        )
    return "default", _(
        "The preset **default** suits these texts. They are long enough to share many words, and a sentence encoder "
        "would be slow on them without a GPU."
    )
