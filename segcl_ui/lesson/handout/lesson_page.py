"""The whole lesson as one page. It holds every node's numbers, so that a node can be selected without the app."""

import json
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import Any

from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import _
from segcl_ui.common.drawing import drawing_sources, player_texts
from segcl_ui.lesson.handout.document import document, equations_html, markdown, quotation, source
from segcl_ui.lesson.steps import STEPS, make_slide
from segcl_ui.lesson.steps.picture import picture
from segcl_ui.lesson.steps.slide import Slide, node_name
from segcl_ui.lesson.tables import pairs_html, tables_html

MOST_NODES = 80  # that can be selected; the file's size and the time to make it grow with their square


class _Pool(dict[str, int]):
    """Numbers each distinct value. Most parts of a step are the same for all nodes, and are then stored once."""

    def add(self, value: Any) -> int:
        return self.setdefault(json.dumps(value, ensure_ascii=False, separators=(",", ":")), len(self))


def lesson_file(lesson: Lesson) -> bytes:
    pool, nodes, sections = _Pool(), {}, []
    for node in _offered(lesson):
        own, steps = replace(lesson, node=node), []
        for step in range(len(STEPS)):
            slide = make_slide(step, own)
            parts = _parts(step, slide)
            drawn = {name: pool.add(value) for name, value in picture(own, slide).items()}
            steps.append({"parts": [pool.add(part) for part in parts], "picture": drawn})
            if node == lesson.node:
                sections.append(_section(step, parts))
        nodes[node] = steps

    sources = drawing_sources("segcl_ui.lesson")
    data = {"nodes": nodes, "css": sources["css"] + source("picture.css"), "playerTexts": player_texts()}
    data["onPaper"] = {
        "some": _("The patterns that gSpan tries, in order, after it has dropped the rare edges:"),
        "none": _("No edge occurs in enough sentences, so gSpan has no pattern to grow."),
        "more": _("Patterns that are not printed: {count}"),
    }
    stored = f"[{json.dumps(data)}, [{','.join(pool)}]]".replace("<", "\\u003c")  # no text can end the script
    script = sources["js"].replace("export default function", "function drawStep") + source("lesson_page.js")
    body = f'{_opening(lesson)}{"".join(sections)}<script type="module">{script}\nstart(...{stored});</script>'
    return document(_("A lesson in graph contrastive learning"), body)


def _offered(lesson: Lesson) -> Sequence[int]:
    nodes = len(lesson.excerpt.labels)
    return range(nodes) if nodes <= MOST_NODES else [lesson.node]


def _opening(lesson: Lesson) -> str:
    options = "".join(
        f"<option value={node}{' selected' * (node == lesson.node)}>{escape(node_name(lesson, node))}</option>"
        for node in _offered(lesson)
    )
    links = "".join(f'<a href="#step-{step}">{step} {escape(_(name))}</a>' for step, name in enumerate(STEPS))
    about = _(
        "This lesson follows the text below through SE-GCL. Its margins are fixed at η = {eta:g} and θ = {theta:g}. "
        "To change them, the negatives or the text, use the Learn page of SE-GCL Studio."
    ).format(eta=lesson.eta, theta=lesson.theta)
    if len(lesson.excerpt.labels) > MOST_NODES:
        about += " " + _("The graph has over {nodes} nodes, so the selected node is fixed too.").format(
            nodes=MOST_NODES
        )
    label = _("Selected node i")
    return (
        f"<nav>{links}<label>{escape(label)} <select autocomplete=off>{options}</select></label></nav>"
        f"<p>{escape(about)}</p>{quotation(lesson)}"
    )


def _parts(step: int, slide: Slide) -> list[str]:
    """A step's HTML, in the order of `_section`'s places."""
    return [
        f"<h2>{step} · {escape(slide.title)}</h2>{markdown(slide.explanation)}",
        equations_html(slide.equations) + pairs_html("symbols", slide.symbols),
        pairs_html("numbers", slide.numbers),
        tables_html([table for table in slide.tables if not table.is_folded]),
        tables_html([table for table in slide.tables if table.is_folded]),
        markdown(slide.note),
    ]


def _section(step: int, parts: list[str]) -> str:
    text, maths, numbers, tables, folded, note = (f"<div data-part>{part}</div>" for part in parts)
    return (
        f'<section id="step-{step}"><div class="story">{text}<div class="facts">{maths}{numbers}</div></div>'
        f'<div class="work"><div class="picture"></div>{tables}{folded}<div class="remark">{note}</div></div></section>'
    )
