"""Warnings about a corpus, which the user sees before training. Nothing here changes or drops a row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import cast

from segcl_core.corpus.documents import Document
from segcl_core.parsing.languages import LANGUAGE_NAMES, Language, other_language, sentence_language
from segcl_core.parsing.sentences import OVERLONG_NOTE, has_overlong_sentence
from segcl_core.support.wording import listed
from segcl_core.translation import N_, N_ngettext

_FEW_TEXTS = 10
_OPENING = 400  # a text's language is detected from this many characters at its start


def corpus_warnings(documents: Sequence[Document]) -> Iterator[str]:
    written = [document for document in documents if document.text.strip()]
    if empty := [document for document in documents if not document.text.strip()]:
        yield N_("Empty: {phrase}. An empty text keeps its row, with no events and an embedding of zeros.").format(
            phrase=_count_and_ids(empty)
        )
    if len(written) < _FEW_TEXTS:
        yield N_ngettext(
            "The corpus has {count:,} text with words. That is too few to train well.",
            "The corpus has {count:,} texts with words. That is too few to train well.",
            len(written),
        ).format(count=len(written))
    yield from _duplicates(written)
    if overlong := [document for document in written if has_overlong_sentence(document.text)]:
        yield N_("{reason} This concerns {phrase}.").format(reason=OVERLONG_NOTE, phrase=_count_and_ids(overlong))
    if repeated := [given for given, count in Counter(str(document.id) for document in documents).items() if count > 1]:
        yield N_("Several rows share an id ({repeated}). Results keep the order of the rows.").format(
            repeated=listed(repeated)
        )
    yield from _classes(documents)
    yield from _languages(written)
    yield from unreadable_notes(written)
    if any(document.split for document in documents) and (loose := [d for d in documents if not d.split]):
        yield N_("No split is given for {phrase}. These texts are embedded, but not trained on.").format(
            phrase=_count_and_ids(loose)
        )


def unreadable_notes(documents: Sequence[Document]) -> list[str]:
    """A note that names the texts which are not parsed."""
    others = [document for document in documents if other_language(document.text)]
    note = N_("In neither English nor Chinese: {phrase}. Such a text keeps its row, with no events and no embedding.")
    return [note.format(phrase=_count_and_ids(others))] if others else []


def other_language_notes(documents: Sequence[Document], run_language: str) -> list[str]:
    """A note if texts that a run is to embed are in the other language."""
    language = cast(Language, run_language)
    others = [d for d in documents if sentence_language(d.text.strip()[:_OPENING], language) != language]
    note = N_(
        "The run was trained on texts in {phrase}, so the embedding of a text in the other language means little or "
        "nothing: {phrase2}. Use a run in that language."
    )
    return [note.format(phrase=LANGUAGE_NAMES[language], phrase2=_count_and_ids(others))] if others else []


def _duplicates(documents: Sequence[Document]) -> Iterator[str]:
    copies = defaultdict(list)
    for document in documents:
        copies[document.text.strip()].append(document)
    groups = [group for group in copies.values() if len(group) > 1]
    if groups:
        repeats = [document for group in groups for document in group[1:]]
        yield N_("Duplicates of an earlier text: {phrase}. All are kept.").format(phrase=_count_and_ids(repeats))
    if leaks := [group[0] for group in groups if {d.split == "train" for d in group} == {True, False}]:
        yield N_("Both in the training split and outside it: {phrase}. This makes the scores too high.").format(
            phrase=_count_and_ids(leaks)
        )


def _classes(documents: Sequence[Document]) -> Iterator[str]:
    sizes = Counter(label for document in documents for label in document.labels)
    if len(sizes) == 1:
        yield N_("There is a single class, “{label}”. Training needs no labels, but scoring needs two classes.").format(
            label=listed(sizes)
        )
    elif lone := [label for label, size in sizes.items() if size == 1]:
        yield N_("A class with one member cannot be both learned and tested in scoring: {lone}.").format(
            lone=listed(lone)
        )
    if sizes and (unlabelled := [document for document in documents if not document.label]):
        yield N_("No label is given for {phrase}.").format(phrase=_count_and_ids(unlabelled))


def _languages(documents: Sequence[Document]) -> Iterator[str]:
    by_script = {  # only texts that are clearly in one script, because Chinese news has many Latin names
        language: [d for d in documents if sentence_language(d.text.strip()[:_OPENING], other) == language]
        for language, other in permutations(LANGUAGE_NAMES)
    }
    if by_script["en"] and by_script["zh"]:
        fewer, more = sorted(by_script, key=lambda language: len(by_script[language]))
        yield (
            N_(
                "Two languages: {phrase} in {phrase2} among {count:,} in {phrase3}. Events are found in both, but a "
                "run has word vectors for only one language, so train on each language separately."
            ).format(
                phrase=_count_and_ids(by_script[fewer]),
                phrase2=LANGUAGE_NAMES[fewer],
                count=len(by_script[more]),
                phrase3=LANGUAGE_NAMES[more],
            )
        )


def _count_and_ids(documents: Sequence[Document]) -> str:
    phrase = N_ngettext("{count:,} text (id {ids})", "{count:,} texts (id {ids})", len(documents))
    return phrase.format(count=len(documents), ids=listed(document.id for document in documents))
