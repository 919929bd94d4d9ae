"""The commands on a corpus's table of events: `segcl search`, `segcl group` and `segcl report`."""

from argparse import Namespace
from typing import TYPE_CHECKING, Literal

from segcl_core.cli.shared import check_out, given_corpus, given_settings, print_json, say
from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.errors import SEGCLError
from segcl_core.export.sheets import SHEETS
from segcl_core.support.folders import runs_folder
from segcl_core.support.outputs import write_output
from segcl_core.support.progress import Progress
from segcl_core.support.wording import counted, listed
from segcl_core.translation import speaking

if TYPE_CHECKING:
    from segcl_core.search.table import EventTable


def _check_dates(corpus: Corpus) -> None:
    if corpus.dates_question:
        raise SEGCLError("--since and --until need the order of the dates. Add --date-order dmy, mdy or ymd.")
    if not any(document.date for document in corpus.documents):
        raise SEGCLError(f"{corpus.name} has no column of dates, which --since and --until need (--date-column).")
    if undated := [document.id for document in corpus.documents if not document.date]:
        say(f"Left out: {counted(len(undated), 'text')} with no date (id {listed(undated)}).")


def _corrections(corpus: Corpus, kind: Literal["names", "groups"]) -> dict[str, str]:
    from segcl_core.runs.corrections import Corrections, Identity

    return Corrections(Identity.of(corpus.texts), runs_folder(), kind).read()


def _table(corpus: Corpus, config: Config, progress: Progress) -> "EventTable":
    from segcl_core.search.store import store_events
    from segcl_core.search.table import EventTable

    return EventTable(store_events(corpus.texts, config, progress), corpus.documents, _corrections(corpus, "names"))


def group(options: Namespace, progress: Progress) -> None:
    """Group the texts that report the same happening. Prints a JSON line per text."""
    corpus, config = given_corpus(options), Config(**given_settings(options))
    from segcl_core.search.occurrences import group_numbers, occurrences

    found = occurrences(_table(corpus, config, progress), _corrections(corpus, "groups"))
    titles = [occurrence.title() for occurrence in found]
    for document, number in zip(corpus.documents, group_numbers(found), strict=True):
        print_json({"id": document.id, "group": number, "title": titles[number - 1]})
    say(f"{counted(len(found), 'occurrence')}, {sum(len(each.rows) > 1 for each in found):,} with several texts.")


def report(options: Namespace, progress: Progress) -> None:
    """Write the occurrences, their timelines and where their sources differ, as one HTML file."""
    corpus, config = given_corpus(options), Config(**given_settings(options))
    from segcl_core.export.report import report_page
    from segcl_core.search.occurrences import occurrences

    check_out(options, options.corpus, endings=(".html", ".htm"))
    found = occurrences(_table(corpus, config, progress), _corrections(corpus, "groups"))
    with speaking(options.report_language):
        write_output(options.out, report_page(corpus.name, found))
    print(options.out)


def search(options: Namespace, progress: Progress) -> None:
    """Find events by who did what to whom, and where. Prints a JSON line per event."""
    corpus, config = given_corpus(options), Config(**given_settings(options))
    from segcl_core.parsing.choice import parser_for
    from segcl_core.search.table import Query

    if options.out:
        check_out(options, options.corpus, endings=SHEETS)
    labels = sorted({label for document in corpus.documents for label in document.labels})
    if unknown := [label for label in options.label if label not in labels]:
        raise SEGCLError(f"No text has the label {unknown[0]}. The labels are: {listed(labels, 40) or 'none'}.")
    if options.since or options.until:
        _check_dates(corpus)
    table, unlike = _table(corpus, config, progress), None if options.exact_action else ()
    names = ("actor", "action", "target", "place", "skeleton_only", "since", "until")
    asked = {name: getattr(options, name) for name in names}
    found = table.search(Query(**asked, stance=options.stance or "", labels=tuple(options.label), unlike=unlike))
    if options.out:
        write_output(options.out, SHEETS[options.out.suffix.lower()](found))
        print(options.out)
    else:
        for row, event in zip(table.rows[found.index], found.to_dict("records"), strict=True):
            print_json({"id": corpus.documents[row].id} | {name: event[name] for name in event if name != "id"})
    for role in ("actor", "target"):
        if asked[role].strip() and (others := table.other_spellings(role, asked[role])):
            say(f"Other spellings for --{role}, perhaps: " + ", ".join(f"{name} ({n})" for name, n in others.items()))
    if options.action.strip() and not options.exact_action and (verbs := table.like_actions(options.action)):
        say(f"Also found, unless you give --exact-action: {listed(verbs, 20)}.")
    say(f"Parser: {parser_for(corpus.texts, config, progress).description}")
    say(f"{len(found):,} of {counted(len(table.events), 'event')}.")
