"""Detect whether a text is in English, in Chinese, or in a language that the parsers cannot read."""

import re
from functools import cache
from typing import Any, Literal

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

Language = Literal["en", "zh"]
LANGUAGE_NAMES: dict[Language, str] = {"en": N_("English"), "zh": N_("Chinese")}

HAN = re.compile(r"[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff]")
_KANA_OR_HANGUL = re.compile(r"[\u3041-\u3096\u30a1-\u30fa\uac00-\ud7af]")
_WORD = re.compile(r"[^\W\d_]+")
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_ENGLISH_MARKER = re.compile(r" (?:the|and|that|with|said|from|it|were|have|his|they|you|this) ")
_NO_LANGUAGE = "zxx"  # such as a table of codes
_TITLE = re.compile("《[^《》]*》")  # of a book or a film, which a Chinese text may give in its own language
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zA-Z\xaa-\u02ff\u1e00-\u1eff\uff00-\uffef]")  # once Chinese has been taken out
_SAMPLE, _OPENING = 20_000, 4000  # characters
_LONGEST_HEADLINE = 20  # words
_UNLIKELY, _CLEAR = 0.01, 0.4  # probabilities; the identifier is often wrong about short texts


def detect_language(text: str) -> Language:
    """The language of a text, or an error if it is neither English nor Chinese."""
    sample = text.strip()[:_SAMPLE]
    if not _WORD.search(sample):
        raise SEGCLError(N_("The text has no words in it. Give a news article in English or Chinese."))
    if code := other_language(sample):
        raise SEGCLError(
            N_(
                "The text seems to be in another language (code '{code}'), and only English and Chinese can be read. "
                "Translate it first or, if this guess is wrong, set the language yourself."
            ).format(code=code)
        )
    return "zh" if len(HAN.findall(sample)) >= len(_WORD.findall(HAN.sub(" ", sample))) else "en"


def other_language(text: str) -> str:
    """The code of a text's language if it is clearly neither English nor Chinese, and otherwise ""."""
    sample = text.strip()[:_OPENING]
    if len(_ENGLISH_MARKER.findall(sample)) > sample.count(" ") / 25 and sample.count(" ") > len(sample) / 12:
        return ""  # this spares most texts the slow identifier
    rest, han = HAN.subn(" ", _TITLE.sub(" ", sample))
    words = _WORD.findall(rest)
    if len(_KANA_OR_HANGUL.findall(rest)) > max(han / 5, len(_LATIN_WORD.findall(rest))):
        return "ja" if re.search("[\u3041-\u30fa]", rest) else "ko"
    plain = [word for word in words if not word[0].isupper()]  # names say nothing of a text's language
    if len(plain) < max(2, len(words) / 4) and (len(words) > _LONGEST_HEADLINE or not _LATIN_WORD.search(rest)):
        plain = [word.lower() for word in words]
    if len(_OTHER_SCRIPT.findall(letters := "".join(plain))) > han + max(3, len(letters) / 2):
        return _identifier().classify(sample)[0]
    if 2 * han >= len(words) or len(plain) < 2:
        return ""
    whole, without_names = (dict(_identifier().rank(each)) for each in (sample, " ".join(plain)))
    code = max(without_names, key=lambda code: whole[code] + without_names[code])
    is_clear = whole[code] + without_names[code] > _CLEAR and without_names["en"] < _UNLIKELY
    return code if is_clear and code != _NO_LANGUAGE and whole["en"] < _UNLIKELY * (10 if len(plain) > 3 else 1) else ""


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
