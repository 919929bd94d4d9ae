"""A benchmark's tables, and the files to publish."""

import csv
import io

import numpy as np
import pytest
from scipy.stats import ttest_rel

from segcl_core.evaluation.results import Report, Result
from segcl_core.evaluation.tables import table_of
from segcl_core.export.table_files import as_csv, as_latex, as_markdown
from segcl_core.translation import speaking


def result(name, *hits):
    return Result("methods", name, None, [{"accuracy": 100 * own.count("1") / len(own)} for own in hits], list(hits))


@pytest.fixture
def report():
    results = [
        result("SE-GCL, default", "1111111100", "1111111000"),
        result("DGI", "1100000000"),
        result("TextGCN", "1111111110"),
        Result("methods", "CNN", None, [], failure="=No | room_ 100% <b>"),
    ]
    return Report("20ng_6k.jsonl", 7, 10, 2, 2, "CPU", {}, results)


def rows_of(report, experiment="methods"):
    table = table_of(report, experiment)
    return {row[0].text: {head: cell.text for head, cell in zip(table.heads, row, strict=True)} for row in table.rows}


def test_a_table_has_the_spread_the_marks_and_what_was_not_run(report):
    rows = rows_of(report)
    assert (rows["SE-GCL, default"]["Accuracy"], rows["SE-GCL, default"]["Seeds"]) == ("75.0 ± 7.1", "2")
    assert (rows["DGI"]["Paper’s P / F1"], rows["TextGCN †‡"]["Δ"]) == ("85.96 / 85.15", "+15.0")
    assert rows["CNN †"]["Note"] == "Not run. =No | room_ 100% <b>"
    assert rows["BERT (reported, not run)"]["Accuracy"] == ""


def test_the_paired_test_is_over_the_test_texts(report):
    expected = ttest_rel([1, 1, *np.zeros(8)], [*np.ones(7), 0.5, 0, 0]).pvalue
    assert report.paired_test(report.results[1]) == pytest.approx((-55, expected))
    assert report.paired_test(result("LSA", "1111111100", "1111111000")) == (0, 1)
    assert report.paired_test(report.results[0]) is report.paired_test(report.results[3]) is None


def test_an_ablations_loss_is_paired_by_seed():
    whole, ablation = ([{"five_shot": score} for score in scores] for scores in ((80, 90), (77, 87)))
    results = [Result("ablations", "SE-GCL", None, whole), Result("ablations", "Random edges", None, ablation)]
    rows = rows_of(Report("c", 7, 3, 2, 2, "CPU", {}, results), "ablations")
    assert rows["Random edges"]["Five-shot lost"] == "3.0 ± 0.0"


def test_markdown_has_the_best_in_bold_and_is_always_in_english(report):
    with speaking("zh"):
        text = as_markdown(report)
    assert (text.count("**"), "**90.0**" in text, "| Method " in text) == (2, True, True)
    assert r"=No \| room_ 100% \<b>" in text
    assert "‡ Sees the test texts" in text


def test_latex_has_the_best_in_bold_and_escapes_its_text(report):
    text = as_latex(report)
    assert r"TextGCN \dag{}\ddag{} & \textbf{90.0} & +15.0 &" in text
    assert all(part in text for part in (r"75.0 $\pm$ 7.1", "$-$55.0", r"20ng\_6k", r"room\_ 100\% $<$b$>$"))
    assert text.isascii() and text.count("{") == text.count("}")
    assert len({line.count(" & ") for line in text.splitlines() if line.endswith(r"\\")}) == 1


def test_csv_has_numbers_and_no_formula(report):
    ours, dgi, textgcn, cnn = csv.DictReader(io.StringIO(as_csv(report)))
    assert [float(ours[head]) for head in ("accuracy", "accuracy_sd", "seeds")] == [75, 7.071, 2]
    assert (float(dgi["accuracy_minus_segcl"]), float(dgi["p"]) < 0.01) == (-55, True)
    assert (textgcn["best_in"], textgcn["sees_test_texts"], dgi["sees_labels"]) == ("accuracy", "1", "0")
    assert cnn["note"].startswith("Not run. =")
