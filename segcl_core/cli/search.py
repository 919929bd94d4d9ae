"""The `segcl search` command."""

from argparse import Namespace

from segcl_core.cli.shared import given_corpus, given_settings, print_json, say
from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.exploring.exports.sheets import SHEETS
from segcl_core.support.atomic import write_result
from segcl_core.support.folders import runs_folder
from segcl_core.support.progress import Progress
from segcl_core.support.wording import counted, listed


def search(options: Namespace, progress: Progress) -> None:
    """Find events by who did what to whom, and where. Prints a JSON line per event."""
    corpus, config = given_corpus(options), Config(**given_settings(options))
    from segcl_core.exploring.corpus_events.names import corrections_of
    from segcl_core.exploring.corpus_events.store import store_events, texts_key
    from segcl_core.exploring.corpus_events.table import EventTable, Query
    from segcl_core.exploring.corpus_events.text_columns import text_dates, text_table
    from segcl_core.runs.run import check_output

    if options.out:
        check_output(options.out, options.corpus)
        if options.out.suffix.lower() not in SHEETS:
            raise SEGCLError(f"Events cannot be written as {options.out.name}. End --out in {', '.join(SHEETS)}.")
    labels = sorted({document.label for document in corpus.documents} - {""})
    if unknown := [label for label in options.label if label not in labels]:
        raise SEGCLError(f"No text has the label {unknown[0]}. The labels are: {listed(labels, 40) or 'none'}.")
    if (options.since or options.until) and text_dates(text_table(corpus.documents, ())) is None:
        raise SEGCLError(f"{corpus.name} has no column of dates, which --since and --until need.")
    corrections = corrections_of(texts_key(corpus.texts), runs_folder()).read()
    table = EventTable(store_events(corpus.texts, config, progress), corpus.documents, corrections)
    names = ("actor", "action", "target", "place", "skeleton_only", "since", "until")
    asked = {name: getattr(options, name) for name in names}
    found = table.search(Query(**asked, stance=options.stance or "", labels=tuple(options.label)))
    if options.out:
        write_result(options.out, SHEETS[options.out.suffix.lower()](found))
        print(options.out)
    else:
        for row, event in zip(table.rows[found.index], found.to_dict("records"), strict=True):
            print_json({"id": corpus.documents[row].id} | {name: event[name] for name in event if name != "id"})
    say(f"{len(found):,} of {counted(len(table.events), 'event')}.")
