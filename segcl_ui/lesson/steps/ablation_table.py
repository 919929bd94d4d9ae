"""What each part of the model is worth, from the benchmarks that come with the app."""

from segcl_core.evaluation.results import Report, stored_reports
from segcl_core.teaching.rounding import number
from segcl_core.translation import _, translated
from segcl_ui.lesson.steps.slide import Table


def ablation_table() -> Table:
    reports = [report for each in stored_reports().values() for report in each if report.of("ablations")]
    reports.sort(key=lambda report: report.corpus)
    scores = [_scores(report) for report in reports]
    return Table(
        "ablations",
        _("Our ablations of the default preset: accuracy in percent, with five labelled texts for each class"),
        (_("Model"), *(translated(report.title) for report in reports)),
        [(translated(name), *(each.get(name, "–") for each in scores)) for name in max(scores, key=len)],
    )


def _scores(report: Report) -> dict[str, str]:
    return {result.name: number(result.mean("five_shot"), 1) for result in report.of("ablations")}
