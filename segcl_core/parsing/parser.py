"""Parse texts with spaCy or LTP."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from itertools import islice
from typing import Protocol

from segcl_core.errors import SEGCLError
from segcl_core.parsing.document import Parse, Sentence
from segcl_core.parsing.languages import LANGUAGE_NAMES, Language, sentence_language
from segcl_core.parsing.ltp_model import fetch_ltp_model, ltp_checksum, ltp_installed, ltp_model_name, ltp_model_present
from segcl_core.parsing.models import ACCURATE_LIBRARY, Model, current_spacy, ensure_model
from segcl_core.parsing.segments import Segment, split_segments
from segcl_core.parsing.vectors import WordVectors, load_vectors, vector_model
from segcl_core.support.extras import require_extra
from segcl_core.support.progress import Progress, silent
from segcl_core.translation import N_

_TEXTS_AT_ONCE = 256


class Backend(Protocol):
    description: str  # shown beside every result, such as "spaCy en_core_web_md 3.8.0"

    def parse(self, segments: Sequence[Segment]) -> list[list[Sentence]]:
        """The sentences of each segment."""


def resolve_parser(language: Language, name: str) -> str:
    """Turn the user's choice into "spacy", "accurate" or "ltp:<hub name or folder>". This never uses the network."""
    if name == "auto":
        name = "ltp" if language == "zh" and ltp_installed() and ltp_model_present() else "spacy"
    if name == "accurate" and language == "zh":
        name = "ltp"
    if name in ("spacy", "accurate"):
        return name
    kind, _, model = name.partition(":")
    if kind != "ltp":
        raise SEGCLError(
            N_(
                "There is no parser called '{name}'. Choose auto, spacy, accurate, ltp or ltp:<hub name or folder>."
            ).format(name=name)
        )
    if language != "zh":
        raise SEGCLError(
            N_("LTP reads only Chinese, and this text is in {phrase}. Choose spacy, accurate or auto.").format(
                phrase=LANGUAGE_NAMES[language]
            )
        )
    return f"ltp:{ltp_model_name(model)}"


def parser_identity(language: Language, name: str) -> list[str]:
    """All that a parse depends on, besides its text and our code. A sentence may be in the other language."""
    name = resolve_parser(language, name)
    ltp = [ltp_checksum(model)] if (model := name.partition(":")[2]) else []
    accurate = [current_spacy("accurate")] if name == "accurate" else []
    return [language, name, *map(current_spacy, LANGUAGE_NAMES), *ltp, *accurate, f"spaCy {version('spacy')}"]


def spacy_model(language: Language, name: str) -> Model | None:
    """The model of a resolved name. None for LTP."""
    return "accurate" if name == "accurate" else language if name == "spacy" else None


class Parser:
    """Parses texts of one language. A whole sentence in the other language is parsed by spaCy in that language.

    `name` is "spacy", "accurate", "ltp", "ltp:<hub name or folder>", or "auto": LTP for Chinese if its model is already
    on this machine, else spaCy. A named model is downloaded if it is missing, and never replaced by another.
    """

    def __init__(
        self, language: Language, name: str = "auto", progress: Progress = silent, vectors: str = "full"
    ) -> None:
        self.language, self.vector_choice = language, vectors
        self.name = resolve_parser(language, name)  # never "auto": a run records this
        self._progress = progress
        self._model = spacy_model(language, self.name)  # it is loaded only when there is something to parse
        if self._model == "accurate":
            require_extra("accurate", ACCURATE_LIBRARY, N_("The accurate parser for English"))
        for needed in (language, self._model or language, vector_model(language, vectors)):
            ensure_model(needed, progress)
        self.description = current_spacy(self._model) if self._model else self._backend.description

    @cached_property
    def identity(self) -> list[str]:
        return parser_identity(self.language, self.name)

    @cached_property
    def vectors(self) -> WordVectors:
        return load_vectors(self.language, self.vector_choice)

    @cached_property
    def _own_vectors(self) -> WordVectors:
        """The fast model's, so that a parse does not depend on the choice of vectors."""
        return load_vectors(self.language, "parser")

    @cached_property
    def _backend(self) -> Backend:
        from segcl_core.parsing.ltp_backend import load_ltp  # the back ends take seconds to import

        model = self.name.partition(":")[2]
        return self._spacy(self._model) if self._model else load_ltp(model, fetch_ltp_model(self._progress, model))

    def parse(self, text: str) -> Parse:
        return next(self.parse_all([text]))

    def parse_all(self, texts: Iterable[str]) -> Iterator[Parse]:
        remaining = iter(texts)
        while batch := list(islice(remaining, _TEXTS_AT_ONCE)):
            segments = [split_segments(text, self._is_broken_word) for text in batch]
            parsed = iter(self._parse_segments([segment for of_text in segments for segment in of_text]))
            for text, of_text in zip(batch, segments, strict=True):
                sentences = tuple(sentence for group in islice(parsed, len(of_text)) for sentence in group)
                yield Parse(text, self.language, self.description, sentences)

    def _parse_segments(self, segments: Sequence[Segment]) -> list[list[Sentence]]:
        languages = [sentence_language(segment.text, self.language) for segment in segments]
        results = {}
        for language in set(languages):
            backend = self._backend if language == self.language else self._spacy(language)
            selected = [segment for segment, found in zip(segments, languages, strict=True) if found == language]
            results[language] = iter(backend.parse(selected))
        return [next(results[language]) for language in languages]

    def _is_broken_word(self, left: str, right: str) -> bool:
        return self._own_vectors.is_broken_word(left, right)

    def _spacy(self, model: Model) -> Backend:
        from segcl_core.parsing.spacy_backend import load_spacy

        return load_spacy(model, ensure_model(model, self._progress))
