"""Every text of the interface has Chinese."""

import re

import pytest
import unmarked
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

from segcl_core.events import chinese, english
from segcl_core.events.english import complements
from segcl_core.export.article_view.texts import RULE_NAMES
from segcl_core.support.folders import STUDIO
from segcl_core.translation import CATALOGUES

SOURCES = [STUDIO / name for name in ("pages", "segcl_core", "segcl_ui")]
PLACEHOLDER = re.compile(r"\{[a-z_][a-z_0-9]*(?::[^{}]*)?\}")

NOT_INTERFACE = (
    "segcl_core/analysis.py",
    "segcl_core/classifier.py",
    "segcl_core/cli/",
    "segcl_core/corpus/given.py",
    "segcl_core/estimator.py",
    "segcl_core/methods/gcn.py",
    "segcl_core/methods/method.py",
    "segcl_core/methods/ordinary_graphs.py",
    "segcl_core/methods/recipes.py",
    "segcl_core/export/printing.py",
    "segcl_core/skeleton/graph_file.py",
    "segcl_core/teaching/lab/cora.py",
    "segcl_core/teaching/lab/embedder.py",
)
"""Only the command line and the Python API show these files' texts."""

WORDED = ("pages/", "segcl_ui/", "segcl_core/maps/", "segcl_core/teaching/", "segcl_core/export/article_view/")
"""These folders word the pages, so a single word counts as a text."""

NOT_TEXT = {"SE-GCL Studio", "Parquet", "Enter", "Escape", "Left", "Right", "English", "Meaning"}
NOT_TEXT |= {"Cora", "according to", "exchanged roles"}
"""Names, keys, and the heads of the glossary's English columns."""

NOT_TEXT_STARTS = (
    "They {} it.",
    "The {} fell.",
    "The {actor}",
    "The {target}",
    "Virologist Anselm Thorvik",
    "const vis",
    "void function",
    "export default",
    "function draw",
    "import json",
    "<!doctype",
)
"""The beginnings of sentences that are parsed, and of code."""


def found_in(path):
    source, name = path.read_text(encoding="utf-8"), path.relative_to(STUDIO).as_posix()
    if name.startswith(NOT_INTERFACE):
        return []
    if path.suffix == ".py":
        found = unmarked.in_python(source, is_interface=name.startswith(WORDED))
        found += unmarked.misuses(source, is_page=name.startswith("pages"))
    else:
        found = {".js": unmarked.in_javascript, ".html": unmarked.in_html, ".css": unmarked.in_css}[path.suffix](source)
    return [
        f"{name}:{line}: {text}"
        for line, text in found
        if text not in NOT_TEXT and not text.startswith(NOT_TEXT_STARTS)
    ]


def test_the_catalogue_translates_every_marked_text_and_no_other():
    """If this fails, run `make catalogue` and fill in the empty translations."""
    keywords = DEFAULT_KEYWORDS | {"N_ngettext": (1, 2)}
    found = (each for folder in SOURCES for each in extract_from_dir(folder, keywords=keywords))
    entries = [entry for entry in read_po((CATALOGUES / "zh.po").read_bytes().splitlines()) if entry.id]
    assert {(entry.context, entry.id) for entry in entries} == {(context, text) for *_, text, _, context in found}
    for entry in entries:
        english, chinese = (entry.id[1], entry.string[0]) if entry.pluralizable else (entry.id, entry.string)
        assert chinese, english
        assert set(PLACEHOLDER.findall(chinese)) == set(PLACEHOLDER.findall(english)), english


@pytest.mark.parametrize("ending", ["py", "js", "html", "css"])
def test_every_text_is_marked(ending):
    assert [fault for folder in SOURCES for path in folder.rglob(f"*.{ending}") for fault in found_in(path)] == []


def test_every_event_rule_has_a_translated_name():
    rules = (*english.CLAUSE_RULES, *chinese.CLAUSE_RULES, *complements._RULES)
    assert {rule.replace("_", " ") for rule in rules} <= set(RULE_NAMES)


@pytest.mark.parametrize(
    ("source", "is_interface", "count"),
    [
        ('st.button("Start")', True, 1),
        ('st.button(_("Start"), help="Trains a run.", key="start run")', True, 1),
        ('st.caption(f"{n} texts were read")', True, 1),
        ('st.caption(_(f"Step {n}"))', True, 1),
        ('st.caption(_("Step {n}").format(n="the last"))', True, 1),
        ('st.container(gap="small").html("<b class=\'very large\'></b>")', True, 0),
        ('raise SEGCLError(f"no such file: {name}")', False, 1),
        ('progress("Parsing", 0, 0)', False, 1),
        ('notes.append("Some rows were skipped.")', False, 1),
        ('VERBS = ("take over", "give up")', False, 0),
    ],
)
def test_the_search_finds_unmarked_python(source, is_interface, count):
    assert len(unmarked.in_python(source, is_interface)) == count


def test_the_search_finds_unmarked_scripts_and_markup():
    script = 'make("button", { className: "row aside" }, "Play", `${n} of ${all} nodes`); // A comment.'
    assert [text for _, text in unmarked.in_javascript(script)] == ["Play", "${n} of ${all} nodes"]
    assert [text for _, text in unmarked.in_html('<b title="A tip" id="x">Story</b>')] == ["A tip", "Story"]


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ('TITLE = _("Runs")', 1),
        ("def title(): return f'{_(\"Runs\")}!'", 1),
        ('@st.cache_data\ndef title(): return _("Runs")', 1),
        ('@st.cache_data\ndef title(language): return _("Runs")', 0),
        ('@st.dialog(_("Runs"))\ndef show(): pass', 1),
        ("def show():\n for _ in rows: pass", 1),
    ],
)
def test_the_search_finds_a_translation_that_visitors_would_share(source, count):
    assert len(unmarked.misuses(f"from translation import _\n{source}", is_page=False)) == count
