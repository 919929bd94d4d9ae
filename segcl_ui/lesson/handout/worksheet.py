"""Hand calculations on the lesson's selected node. A table's `rows` are given, and its `results` are asked for.

Each problem needs the answers before it, so a student works from the node's words to the text's embedding.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from segcl_core.teaching.excerpt import neighbours
from segcl_core.teaching.lesson import Lesson
from segcl_core.teaching.rounding import number, vector
from segcl_core.translation import _
from segcl_ui.lesson.steps import make_slide
from segcl_ui.lesson.steps.slide import Row, Slide, Table, node_name, text_name

_ANCHOR, _POSITIVES, _NEGATIVES, _LOSSES, _READOUT = range(4, 9)  # the lesson's steps
_BLANK = "_" * 7


@dataclass(frozen=True)
class Problem:
    title: str
    task: str
    tables: Sequence[Table]
    equations: Sequence[str] = ()
    symbols: Sequence[tuple[str, str]] = ()

    def unanswered(self) -> "Problem":
        """With a blank for each number that is asked for."""

        def blank(row: Row) -> Row:
            return row[0], *(re.sub(r"−?\d+(\.\d+)?", _BLANK, cell) for cell in row[1:])

        tables = [replace(table, results=[blank(row) for row in table.results]) for table in self.tables]
        return replace(self, tables=tables)


def problems(lesson: Lesson) -> list[Problem]:
    builders = {_ANCHOR: _anchor, _POSITIVES: _positives, _NEGATIVES: _negatives, _LOSSES: _losses, _READOUT: _readout}
    found = []
    for step, build in builders.items():
        slide = make_slide(step, lesson)
        found.append(replace(build(lesson, slide), equations=slide.equations, symbols=slide.symbols))
    return [*found, _collapse(lesson)]


def _anchor(lesson: Lesson, slide: Slide) -> Problem:
    return Problem(_("The anchor"), _("Find the input of node i, and then its anchor."), slide.tables)


def _positives(lesson: Lesson, slide: Slide) -> Problem:
    worked, i = lesson.worked, lesson.node
    around, shown = list(neighbours(lesson.inspection.graph, i)), {table.name: table for table in slide.tables}

    def given(j: int) -> Row:
        x, m = (_from_problem(1), "?") if j == i else (vector(worked.x[j]), vector(worked.m[j]))
        return node_name(lesson, j), f"{worked.adjacency[j].sum():g}", f"{worked.rho[j]:g}", x, m

    asked = [(f"Ãᵢⱼ, j = {j + 1}", number(worked.normalised[i, j])) for j in (i, *around)]
    asked += [("mᵢ", vector(worked.m[i])), ("uᵢ", vector(worked.u[i]))]
    anchors = [(node_name(lesson, j), _from_problem(1) if j == i else vector(worked.h[j])) for j in worked.skeleton]
    return Problem(
        _("The two positives"),
        _(
            "Find both positives, and their squared distances from the anchor. Dⱼⱼ counts the neighbours of node j, "
            "and [x, m] joins two vectors into one of six numbers."
        ),
        [
            replace(shown["event"], rows=anchors),
            replace(
                shown["messages"],
                heads=(shown["messages"].heads[0], "Dⱼⱼ", "ρⱼ", "xⱼ", "mⱼ"),
                rows=[given(j) for j in (i, *around)],
                results=asked,
            ),
            replace(shown["structure"], rows=shown["structure"].rows[: len(worked.model.v)]),
        ],
    )


def _negatives(lesson: Lesson, slide: Slide) -> Problem:
    worked, i, (shown,) = lesson.worked, lesson.node, slide.tables
    is_anchor = worked.sources[:, i] == i  # a shuffle can leave a node in its place
    given = [
        (row[0], _from_problem(1) if is_anchor[t] else vector(worked.h_negative[t, i]))
        for t, row in enumerate(shown.results)
    ]
    asked = [(f"d⁻, t = {t}", number(d)) for t, d in enumerate(worked.losses.negative[0, :, i], start=1)]
    table = replace(shown, heads=(shown.heads[0], "h⁻"), rows=given, results=asked)
    return Problem(_("The negatives"), _("Find each negative’s squared distance from the anchor."), [table])


def _losses(lesson: Lesson, slide: Slide) -> Problem:
    terms, losses = slide.tables
    return Problem(
        _("The losses"),
        _("Use your distances from problems 2 and 3. First find each negative’s four terms, and then the losses."),
        [
            replace(terms, heads=("", *terms.heads[2:]), results=[(row[0], *row[2:]) for row in terms.results]),
            replace(losses, rows=[row for row in losses.rows if not row[0].endswith("⁺")]),
        ],
    )


def _readout(lesson: Lesson, slide: Slide) -> Problem:
    worked = lesson.worked
    nearest = int(worked.d_texts.argmin())
    given = [
        (_("Σ hⱼ of all nodes but i"), vector(worked.h.sum(axis=0) - worked.h[lesson.node])),
        ("n", str(len(worked.h))),
        (f"z′ · {text_name(worked.model.documents[nearest])}", vector(worked.z_texts[nearest])),
    ]
    asked = [("z", vector(worked.z)), ("d", number(worked.d_texts[nearest]))]
    return Problem(
        _("The readout"),
        _("Find the text’s embedding, and its squared distance from that of the nearest training text."),
        [Table("readout", _("The embedding"), (), given, asked)],
    )


def _collapse(lesson: Lesson) -> Problem:
    config = lesson.small_config
    asked = [
        (_("ζ with the margin of problem 4"), number((config.w_event + config.w_structure) * config.eta)),
        (_("ζ with η = 0"), number(0)),
    ]
    return Problem(
        _("Collapse"),
        _(
            "Suppose that the model gave every anchor and every positive the same vector. What would the total loss "
            "be? Use your answers to explain why a margin is needed."
        ),
        [Table("collapse", _("All vectors at one point"), (), [], asked)],
    )


def _from_problem(problem: int) -> str:
    return _("from problem {number}").format(number=problem)
