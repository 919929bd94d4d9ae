"""A benchmark's results, as they are stored."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from segcl_core.errors import SEGCLError
from segcl_core.evaluation.registry import BLENDED, REFERENCE, entry_of
from segcl_core.evaluation.reported import paper_name
from segcl_core.support.folders import STUDIO
from segcl_core.support.records import as_stored, from_stored
from segcl_core.translation import N_, _, ngettext, translated

RESULTS_FILE = "benchmark.json"
FORMAT = 1
EXPERIMENTS = {
    "methods": N_("Methods (Table 1)"),
    "ablations": N_("Ablations (Table 2)"),
    "margins": N_("Margins η and θ (Fig. 4)"),
    "weights": N_("Weights Wₑ and Wₛ (Fig. 5)"),
    "time": N_("Time of an epoch (Fig. 6)"),
}
MEASURES = {
    "accuracy": N_("Accuracy"),
    "precision": N_("Precision"),
    "f1": "F1",
    "five_shot": N_("Five-shot"),
    "nmi": "NMI",
    "reversal": N_("Reversal"),
}
_EVENT_CORPORA = {"acled_kinds": N_("ACLED, event kinds"), "duee_kinds": N_("DuEE, event kinds")}


class PairedTest(NamedTuple):
    gain: float  # in points of accuracy
    p: float


@dataclass(frozen=True)
class Result:
    experiment: str
    name: str  # of a method or, in a sweep, of a setting
    value: float | None  # of that setting
    runs: list[dict[str, float]]  # one for each seed, or only one where the seed makes no difference
    hits: list[str] = field(default_factory=list)  # for each run, a "1" for each test text whose class it found
    settings: dict[str, Any] = field(default_factory=dict)  # that the search chose, or the user gave
    validation: list[float] = field(default_factory=list)  # the accuracy of each point of the grid
    failure: str = ""  # why there are no runs

    @property
    def title(self) -> str:
        """Its name in the reader's language."""
        entry = entry_of(self.name)
        return translated(BLENDED.format(phrase=entry.name) if entry and entry.name != self.name else self.name)

    def mean(self, measure: str) -> float | None:
        return fmean(run[measure] for run in self.runs) if self.runs and measure in self.runs[0] else None

    def spread(self, measure: str) -> float:
        """The standard deviation over the seeds."""
        return stdev(run[measure] for run in self.runs) if len(self.runs) > 1 else 0

    def gain_over(self, other: "Result", measure: str) -> "Result":
        """The differences seed by seed. Runs with one seed share their random numbers, so these vary less."""
        pairs = zip(self.runs, other.runs, strict=True)
        return replace(self, runs=[{measure: ours[measure] - theirs[measure]} for ours, theirs in pairs])

    def figure(self, measure: str, digits: int = 1) -> str:
        if (mean := self.mean(measure)) is None:
            return ""
        return f"{mean:z.{digits}f}" + (f" ± {self.spread(measure):.{digits}f}" if len(self.runs) > 1 else "")


@dataclass
class Report:
    corpus: str
    train: int  # labelled texts
    test: int
    classes: int
    seeds: int
    device: str
    config: dict[str, Any]
    results: list[Result] = field(default_factory=list)
    format: int = FORMAT
    reversal: str = ""  # where the sentences of the reversal test came from

    @property
    def title(self) -> str:
        return paper_name(self.corpus) or _EVENT_CORPORA.get(self.corpus.partition(".")[0], self.corpus)

    @property
    def summary(self) -> str:
        sizes = _("{corpus}: {train:,} training and {test:,} test texts in {classes} classes.").format(**vars(self))
        seeds = ngettext(
            "Figures are from {count} seed, after the last epoch, on the {device}.",
            "Figures are after the last epoch, on the {device}. With ±, they are the mean and standard deviation "
            "over up to {count} seeds.",
            self.seeds,
        ).format(count=self.seeds, device=self.device)
        reversal = _("Reversal test: {phrase}.").format(phrase=translated(self.reversal)) if self.reversal else ""
        return f"{sizes} {seeds} {reversal}".strip()

    def of(self, experiment: str) -> list[Result]:
        return [result for result in self.results if result.experiment == experiment]

    def as_json(self) -> str:
        return json.dumps(as_stored(self), indent=1)

    def paired_test(self, result: Result) -> PairedTest | None:
        """Against SE-GCL, over the test texts. A text's score is the share of the seeds that found its class."""
        ours = next((own for own in self.of("methods") if own.name == REFERENCE and own.hits), None)
        if not ours or result is ours or not result.hits:
            return None
        import numpy as np  # imported here, because they take a second and every command imports this module
        from scipy.stats import ttest_1samp

        theirs, own = (np.array([[*map(int, run)] for run in each.hits]).mean(axis=0) for each in (result, ours))
        gains = theirs - own
        if np.ptp(gains) < 1e-9:  # without any spread there is no t
            return PairedTest(100 * gains[0], float(abs(gains[0]) < 1e-9 or len(gains) == 1))
        return PairedTest(100 * float(gains.mean()), float(ttest_1samp(gains, 0).pvalue))

    def relative_times(self) -> dict[str, float]:
        """Each time divided by the first, which is the paper preset's."""
        seconds = {result.name: result.mean("seconds") for result in self.of("time")}
        unit = next(iter(seconds.values()), None)
        return {name: time / unit for name, time in seconds.items() if time and unit}


def read_report(path: Path) -> Report:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise SEGCLError(N_("{path} was written by a later release. Upgrade to open it.").format(path=path))
        return from_stored(stored, Report)
    except (OSError, ValueError, KeyError, TypeError) as error:
        message = N_("{path} cannot be read as a benchmark's results ({error}).")
        raise SEGCLError(message.format(path=path, error=error)) from error


def stored_reports() -> dict[str, list[Report]]:
    """The reports that come with the app, and that docs/results.md quotes, by the title of their corpus."""
    reports = map(read_report, sorted((STUDIO / "assets" / "results").glob("*.json")))
    by_title: dict[str, list[Report]] = {}
    for report in sorted(reports, key=lambda report: -len(report.results)):  # the page opens on the fullest
        by_title.setdefault(report.title, []).append(report)
    return by_title
