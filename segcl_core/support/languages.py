"""Detect whether a text is in English, in Chinese, or in a language that the parsers cannot read."""

import re
from functools import cache
from typing import Any, Literal

from segcl_core.errors import SEGCLError
from segcl_core.support.translation import N_

Language = Literal["en", "zh"]
LANGUAGE_NAMES: dict[Language, str] = {"en": N_("English"), "zh": N_("Chinese")}

HAN = re.compile(r"[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff]")
_KANA_OR_HANGUL = re.compile(r"[\u3041-\u3096\u30a1-\u30fa\uac00-\ud7af]")
_WORD = re.compile(r"[^\W\d_]+")
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_ENGLISH_MARKERS = frozenset(["the", "and", "of", "to", "is", "was", "has", "that", "with", "said", "from", "it"])
_SAMPLE = 20_000  # characters


def detect_language(text: str) -> Language:
    """The language of a text, or an error if it is neither English nor Chinese."""
    sample = text.strip()[:_SAMPLE]
    if not _WORD.search(sample):
        raise SEGCLError(N_("The text has no words in it. Give a news article in English or Chinese."))
    han = len(HAN.findall(sample))
    words = _WORD.findall(HAN.sub(" ", sample).lower())
    if han >= len(words) and len(_KANA_OR_HANGUL.findall(sample)) <= han / 10:
        return "zh"
    if len(_ENGLISH_MARKERS.intersection(words)) >= 4:  # the identifier takes over half a second to load
        return "en"
    ranking = _identifier().rank(sample)
    code = ranking[0][0]
    # The identifier is often wrong about headlines and lists of names, so a small probability of English is enough.
    if dict(ranking)["en"] > 0.01:
        return "en"
    raise SEGCLError(
        N_(
            "The text seems to be in another language (code '{code}'), and only English and Chinese can be read. "
            "Translate it first or, if this guess is wrong, set the language yourself."
        ).format(code=code)
    )


def sentence_language(sentence: str, usual: Language) -> Language:
    """The language of one sentence. It is the text's language, `usual`, unless the script clearly shows the other."""
    han = 0 if sentence.isascii() else len(HAN.findall(sentence))
    if not han and usual == "en":
        return "en"
    words = _LATIN_WORD.findall(sentence.lower())
    if usual == "en":
        return "zh" if han >= max(6, 2 * len(words)) else "en"
    return "en" if not han and len(words) >= 4 else "zh"


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # imported here, because it loads NumPy

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
