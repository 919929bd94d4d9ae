"""The worksheet as a page to print. The answer key is the same page with its blanks filled in."""

from html import escape

from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import _
from segcl_ui.lesson.handout.document import document, equations_html, quotation
from segcl_ui.lesson.handout.worksheet import Problem, problems
from segcl_ui.lesson.tables import pairs_html, tables_html


def worksheet_file(lesson: Lesson, with_answers: bool) -> bytes:
    about = _(
        "In the graph of the text below, node i is number {number}, “{name}”. Follow it through a small SE-GCL model. "
        "You need a calculator. Round the numbers in a vector to two decimals and all others to three, with halves "
        "away from zero. Go on with the rounded values."
    ).format(number=lesson.node + 1, name=lesson.excerpt.labels[lesson.node])
    sections = "".join(
        _section(number, problem if with_answers else problem.unanswered())
        for number, problem in enumerate(problems(lesson), start=1)
    )
    body = f'<p>{escape(about)}</p>{quotation(lesson)}<main class="{"key" if with_answers else "sheet"}">{sections}'
    if with_answers:
        why = _(
            "Without a margin, a collapsed model has no loss, although it tells no two texts apart. With a margin, "
            "every triplet then costs η, so the model gains by moving its negatives away."
        )
        return document(_("Answer key: contrastive learning by hand"), f"{body}<p>{escape(why)}</p></main>")
    name = '<p class="name">' + escape(_("Your name")) + "</p>"
    return document(_("Worksheet: contrastive learning by hand"), f'{name}{body}<p class="lines"></p></main>')


def _section(number: int, problem: Problem) -> str:
    return (
        f'<article><div class="task"><h2>{number} · {escape(problem.title)}</h2><p>{escape(problem.task)}</p>'
        f'<div class="facts">{equations_html(problem.equations)}{pairs_html("symbols", problem.symbols)}</div></div>'
        f"{tables_html(problem.tables)}</article>"
    )
