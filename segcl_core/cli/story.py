"""The `segcl story` and `segcl scripts` commands."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from segcl_core.cli.shared import given_article, given_corpus, given_layout, given_settings, print_json, say
from segcl_core.corpus import Document
from segcl_core.corpus.articles import ARTICLE_ENDINGS
from segcl_core.corpus.downloads import is_download
from segcl_core.corpus.table import GUESS
from segcl_core.support.progress import Progress
from segcl_core.support.wording import counted, listed


def story(options: Namespace, progress: Progress) -> None:
    """Print each text's story, a JSON line per text: the events of its skeleton, most central first, and its script."""
    documents, is_corpus = _read(options)
    ids, texts = [document.id for document in documents], [document.text for document in documents]
    from segcl_core.parsing.choice import article_parser, language_of, parser_for
    from segcl_core.pipeline.dates import when
    from segcl_core.pipeline.readings import read_texts
    from segcl_core.runs.reading import reading_run
    from segcl_core.runs.scripts import named_library

    run, config = reading_run(texts, given_settings(options), options.run)
    if not is_corpus:
        config = replace(config, parser=article_parser(texts[0], language_of(texts, config.language), config.parser))
    say(f"Parser: {parser_for(texts, config, progress).description}", *run.change_notes())
    noted: dict[str, list[str | int]] = {}
    for document, reading in zip(
        documents, read_texts(texts, named_library(run), config, progress, is_corpus), strict=True
    ):
        for event, (moment, is_ahead) in zip(reading.story, reading.moments, strict=True):
            event["when"] = when(moment, document.date, is_ahead)
        print_json({"id": document.id, "story": reading.story, "script": reading.script})
        for note in reading.notes:
            noted.setdefault(note, []).append(document.id)
    for note, names in noted.items():
        say(f"{counted(len(names), 'text')} (id {listed(names)}): {note}" if len(ids) > 1 else note)


def scripts(options: Namespace, progress: Progress) -> None:
    """Print the script of each kind of story in a run, a JSON line per script."""
    from segcl_core.export.of_scripts import scripts_as_json
    from segcl_core.runs.run import Run, built_in_run
    from segcl_core.runs.scripts import named_library

    found = named_library(Run(options.run) if options.run else built_in_run(options.language or "en")).scripts
    if found.is_built_in:
        say("These are the scripts that come with the app. A run from 'segcl train' has its own.")
    elif not found.scripts:
        say("No kind of story in this run has five typical steps. That needs more texts of a kind, or longer ones.")
    for script in scripts_as_json(found):
        print_json(script)


def _read(options: Namespace) -> tuple[Sequence[Document], bool]:
    """The texts, and whether they are a corpus. A .txt file is one article, unless a column flag is given."""
    path, layout = options.corpus, given_layout(options)
    is_piped = str(path) == "-"
    ending = PurePath(path.name.lower().removesuffix(".gz")).suffix
    if not is_piped and (path.is_dir() or ending not in ARTICLE_ENDINGS or replace(layout, encoding="") != GUESS):
        return given_corpus(options).documents, True
    from segcl_core.pipeline.article import check_article

    article = given_article(path, layout.encoding)
    if not is_piped and ending in (".txt", ".text") and is_download(article.text):
        return given_corpus(options).documents, True
    check_article(article.text)
    return [article], False
