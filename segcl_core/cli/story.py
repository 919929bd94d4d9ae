"""The `segcl story` command."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import PurePath

from segcl_core.cli.shared import given_corpus, given_layout, given_settings, print_json, say
from segcl_core.corpus.articles import ARTICLE_ENDINGS, article_text
from segcl_core.corpus.downloads import is_download
from segcl_core.corpus.files import read_bytes
from segcl_core.corpus.table import GUESS
from segcl_core.support.progress import Progress
from segcl_core.support.wording import counted, listed


def story(options: Namespace, progress: Progress) -> None:
    """Print each text's story, a JSON line per text: the events of its skeleton, most central first."""
    ids, texts, is_corpus = _read(options)
    from segcl_core.parsing.choice import article_parser, language_of, parser_for
    from segcl_core.pipeline.readings import read_texts
    from segcl_core.runs.reading import reading_run

    run, config = reading_run(texts, given_settings(options), options.run)
    if not is_corpus:
        config = replace(config, parser=article_parser(texts[0], language_of(texts, config.language), config.parser))
    say(f"Parser: {parser_for(texts, config, progress).description}", *run.change_notes())
    noted: dict[str, list[str | int]] = {}
    for name, reading in zip(ids, read_texts(texts, run.library, config, progress, is_corpus), strict=True):
        print_json({"id": name, "story": reading.story})
        for note in reading.notes:
            noted.setdefault(note, []).append(name)
    for note, names in noted.items():
        say(f"{counted(len(names), 'text')} (id {listed(names)}): {note}" if len(ids) > 1 else note)


def _read(options: Namespace) -> tuple[list[str | int], list[str], bool]:
    """The ids, the texts, and whether they are a corpus. A .txt file is one article, unless a column flag is given."""
    path, layout = options.corpus, given_layout(options)
    is_piped = str(path) == "-"
    ending = PurePath(path.name.lower().removesuffix(".gz")).suffix
    if not is_piped and (path.is_dir() or ending not in ARTICLE_ENDINGS or replace(layout, encoding="") != GUESS):
        return _of_corpus(options)
    from segcl_core.pipeline.article import check_article

    data, name = (sys.stdin.buffer.read(), "The input") if is_piped else (read_bytes(path), path.name)
    text = article_text(data, name, layout.encoding)
    if not is_piped and ending in (".txt", ".text") and is_download(text):
        return _of_corpus(options)
    check_article(text)
    return [path.name], [text], False


def _of_corpus(options: Namespace) -> tuple[list[str | int], list[str], bool]:
    corpus = given_corpus(options)
    return [document.id for document in corpus.documents], corpus.texts, True
