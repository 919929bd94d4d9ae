"""A benchmark's results as a table, in the reader's language. `table_files` writes it for publishing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from segcl_core.evaluation.registry import REFERENCE, entry_of
from segcl_core.evaluation.reported import RELATIVE_TIME, reported
from segcl_core.evaluation.results import MEASURES, Report, Result
from segcl_core.translation import _, translated

LABELS_MARK, TEST_TEXTS_MARK = "†", "‡"


class Cell(NamedTuple):
    text: str
    is_best: bool = False


@dataclass(frozen=True)
class Table:
    heads: list[str]
    rows: list[list[Cell]]
    notes: list[str]


Row = dict[str, str | Cell]


def table_of(report: Report, experiment: str) -> Table:
    """Scores are in percent. If the corpus is named like one of the paper's four, the paper's scores are added."""
    rows = list(_time_rows(report) if experiment == "time" else _score_rows(report, experiment))
    heads = [head for head in dict.fromkeys(head for row in rows for head in row) if any(row.get(head) for row in rows)]
    cells = [[row.get(head, "") for head in heads] for row in rows]
    notes = list(_notes(report, experiment))
    return Table(heads, [[Cell(own) if isinstance(own, str) else own for own in row] for row in cells], notes)


def best_in(report: Report, result: Result, measure: str) -> bool:
    """Whether no method has a higher mean, as it is printed, and some method has a lower one."""
    means = [round(mean, 1) for other in report.of("methods") if (mean := other.mean(measure)) is not None]
    own = result.mean(measure)
    return result.experiment == "methods" and own is not None and round(own, 1) == max(means) > min(means)


def _score_rows(report: Report, experiment: str) -> Iterator[Row]:
    theirs = {name: f"{p:.2f} / {f1:.2f}" for name, (p, f1) in reported(report.corpus, experiment).items()}
    for result in (results := report.of(experiment)):
        row: Row = {_("Method"): _marked(result)}
        if result.value is not None:
            row = {_("Setting"): f"{result.name} = {result.value:g}"}
        for measure, title in MEASURES.items():
            figure = result.figure(measure)
            row[translated(title)] = Cell(figure, best_in(report, result, measure)) if figure else ""
        if experiment == "ablations" and result is not results[0]:
            row[_("Five-shot lost")] = results[0].gain_over(result, "five_shot").figure("five_shot")
        if experiment == "methods":
            row |= {"Δ": "", "p": "", _("Seeds"): str(len(result.runs) or "")}
        if test := report.paired_test(result):
            row |= {"Δ": f"{test.gain:+z.1f}", "p": "< 0.001" if test.p < 0.001 else f"{test.p:.3f}"}
        yield row | {_("Paper’s P / F1"): theirs.pop(result.name, ""), _("Note"): _failure(result)}
    for name, figure in theirs.items():
        yield {_("Method"): _only_reported(name), _("Paper’s P / F1"): figure}


def _time_rows(report: Report) -> Iterator[Row]:
    theirs, ours = {name: f"{times:g}" for name, times in RELATIVE_TIME.items()}, report.relative_times()
    for result in report.of("time"):
        yield {
            _("Method"): result.title,
            _("Seconds"): result.figure("seconds", 2),
            _("Relative"): f"{ours[result.name]:.2f}" if result.name in ours else "",
            _("Paper’s"): theirs.pop(result.name, ""),
            _("Note"): _failure(result),
        }
    for name, figure in theirs.items():
        yield {_("Method"): _only_reported(name), _("Paper’s"): figure}


def _marked(result: Result) -> str:
    entry = entry_of(result.name)
    marks = LABELS_MARK * entry.sees_labels + TEST_TEXTS_MARK * entry.sees_test_texts if entry else ""
    return f"{result.title} {marks}".strip()


def _failure(result: Result) -> str:
    return _("Not run. {reason}").format(reason=translated(result.failure)) if result.failure else ""


def _only_reported(name: str) -> str:
    return _("{method} (reported, not run)").format(method=translated(name))


def _notes(report: Report, experiment: str) -> Iterator[str]:
    results = [result for result in report.of(experiment) if result.runs]
    if experiment == "methods":
        entries = [entry for result in results if (entry := entry_of(result.name))]
        if any(entry.sees_labels for entry in entries):
            yield _("† Learns from the labels. In the other rows, only the final linear classifier sees them.")
        if any(entry.sees_test_texts for entry in entries):
            yield _("‡ Sees the test texts while it trains, without their labels.")
        if any(map(report.paired_test, results)):
            yield _(
                "Δ is the accuracy minus that of “{method}”, and p is from a two-sided paired t-test over the test "
                "texts, with no correction for the number of rows."
            ).format(method=translated(REFERENCE))
        for settings in (result.settings for result in results if result.name == "BERT"):
            yield _("BERT: {model}; epochs: {epochs}; word pieces read of each text: {pieces}.").format(**settings)
    elif experiment == "time" and any(result.name in ("CNN", "BERT") for result in results):
        yield _("CNN and BERT are timed on a sample of the texts, and scaled to all of them.")
