"""The step in which gSpan grows its patterns."""

from collections.abc import Sequence
from typing import Any

from segcl_core.events.like_verbs import like
from segcl_core.export.article_view.script import step_words
from segcl_core.export.pattern_shape import code_lines, pattern_shape
from segcl_core.skeleton.codes import is_minimum
from segcl_core.skeleton.growth import Database
from segcl_core.skeleton.gspan import mine
from segcl_core.skeleton.patterns import VERB, article_label, describe, kind_label
from segcl_core.skeleton.scripts import news_scripts
from segcl_core.skeleton.selection import find_skeleton
from segcl_core.teaching.lesson import Lesson
from segcl_core.teaching.search import MOST_CANDIDATES, Candidate, Search, trace_search
from segcl_core.translation import _, current_language, joined, pgettext
from segcl_ui.lesson.steps.slide import Slide

LABELLINGS = ("names", "kinds")
_LOW = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")  # for the numbers of vertices


def gspan(lesson: Lesson) -> Slide:
    inspection, config = lesson.inspection, lesson.run.manifest.config
    names, kinds = (trace_search(inspection.graph, label, config) for label in (article_label, kind_label))
    return Slide(
        _("gSpan finds the skeleton"),
        _(
            "The paper’s idea is that a pattern that repeats is important. gSpan writes a pattern as a **DFS code** "
            "and adds one edge at a time. An added edge never raises the **support**, so gSpan does not extend a rare "
            "pattern. The best events that match a pattern are the **skeleton**. **Press Step** to watch."
        ),
        [rf"\operatorname{{support}}(P) = |\{{G : P \subseteq G\}}| \ \ge\ {config.sentence_support}"],
        [
            ("P", _("a pattern: a small graph with labels")),
            ("G", _("the graph of one sentence")),
            ("support", _("the number of graphs G that contain P")),
        ],
        _numbers(lesson),
        figure={
            "kind": "search",
            "sentences": lesson.excerpt.sentences,
            "heads": {"labels": _("Node labels"), "code": _("DFS code"), "sentences": _("In sentences")},
            "searches": {
                "names": {
                    "name": pgettext("node labels", "Names"),
                    "help": _("This app’s labels: a node’s name or main word, and ACTION for any predicate."),
                    "frames": _frames(lesson, names, _advice(lesson, kinds), ""),
                },
                "kinds": {
                    "name": pgettext("node labels", "Kinds"),
                    "help": _("The paper’s labels: entity, predicate or argument. Most patterns are then frequent."),
                    "frames": _frames(
                        lesson,
                        kinds,
                        _advice(lesson, kinds),
                        _("Patterns of kinds say little about a story, so this app builds the skeleton from names."),
                    ),
                },
            },
        },
        functions=[mine, is_minimum, Database.extensions, find_skeleton],
        note=_(
            "The paper labels nodes by kind. This app uses names, and adds the patterns of the run’s {texts:,} "
            "training texts. The skeleton reads as a summary, but in our ablations random nodes train the model almost "
            "as well (step 9)."
        ).format(texts=inspection.library.texts),
        legend={"skeleton": _("skeleton")},
    )


def _numbers(lesson: Lesson) -> list[tuple[str, str]]:
    inspection = lesson.inspection
    own = [p for p in inspection.skeleton.patterns if any(lesson.node in nodes for nodes in p.occurrences)]
    if lesson.node in inspection.skeleton.nodes and not own:
        numbers = [(_("Drawn solid"), _("No pattern holds this node. It comes with its event, which matches one."))]
    else:
        numbers = [(_("In the skeleton"), _("yes") if lesson.node in inspection.skeleton.nodes else _("no"))]
    for source, name, support in (
        ("article", _("Pattern of this text"), _("{pattern}, in {support} sentences")),
        ("corpus", _("Pattern of the corpus"), _("{pattern}, in {support} training texts")),
    ):
        best = next((pattern for pattern in own if pattern.source == source), None)
        text = support.format(pattern=describe(best.code), support=best.support) if best else _("none has this node")
        numbers.append((name, text))
    return numbers


def _advice(lesson: Lesson, kinds: Search) -> str:
    """What makes gSpan find a pattern, if it has found none."""
    first = lesson.excerpt.article.first_repeat
    if first and first > lesson.excerpt.sentences:
        return _("No edge remains. Open Article and read {count} sentences: then an edge repeats.").format(count=first)
    if kinds.candidates:
        return _("No edge remains, because this text repeats none. Switch the node labels to Kinds.")
    if lesson.excerpt.sentences < lesson.excerpt.article.most_sentences:
        return _("No edge remains. Open Article and read more sentences, and set the node labels to Kinds.")
    return _("No edge remains, because this text repeats none. Open Article, and pick a sample or a longer text.")


def _frames(lesson: Lesson, search: Search, advice: str, remark: str) -> list[dict[str, Any]]:
    frequent = [each for each in search.candidates if each.outcome == "frequent" and len(each.code) == 1]
    start = _(
        "First gSpan counts the one-edge patterns. An edge in fewer than {needed} sentences cannot be part of a "
        "frequent pattern, so it is dropped. Edges dropped here: {count}."
    ).format(needed=lesson.run.manifest.config.sentence_support, count=len(search.rare_edges))
    go_on = _("The edges that remain are drawn bold. Press Step to grow them.") if frequent else advice
    cut = "" if search.is_complete else _("Only the first {count} candidates are listed.").format(count=MOST_CANDIDATES)
    end = " ".join(filter(None, (cut, remark, _outcome(lesson))))
    first = {"name": _("Drop the rare edges"), "outcome": "start", "story": f"{start} {go_on}"}
    last = {"name": _("The skeleton"), "outcome": "skeleton", "story": end}
    return [
        first | {"depth": 0, "highlight": _highlight(frequent)},
        *(_frame(lesson, candidate, number) for number, candidate in enumerate(search.candidates, start=1)),
        last | {"depth": 0, "highlight": {"solid": True}},
        _script_frame(lesson),
    ]


def _script_frame(lesson: Lesson) -> dict[str, Any]:
    """The whole article chooses the script. The steps of the sentences that are read are lit."""
    article, graph = lesson.excerpt.article, lesson.inspection.graph
    story = _(
        "The same search, run on many stories of one kind, finds that kind’s script: its usual steps, and the parties "
        "that run through them."
    )
    frame = {"name": _("The script"), "outcome": "skeleton", "depth": 0}
    if fit := article.fit:
        verbs = {like(step.verbs[0]) for step in fit.held}
        nodes = [i for i, node in enumerate(graph.nodes) if node.kind == "predicate" and like(node.key) in verbs]
        script, held = fit.script, joined(map(fit.script.action, fit.held))
        verdict = _("This article reads like “{name}”, and holds these steps: {held}.")
    else:
        script, held, nodes = (
            max(news_scripts(lesson.run.manifest.config.language).scripts, key=lambda s: s.texts),
            "",
            [],
        )
        verdict = _("No script fits this article. This one is the script of “{name}”.")
    told = verdict.format(name=script.title(current_language()), held=held)
    steps = [step_words(script, step) for step in script.steps]
    return frame | {"story": f"{story} {told}", "steps": steps, "highlight": {"nodes": nodes, "pairs": []}}


def _frame(lesson: Lesson, candidate: Candidate, number: int) -> dict[str, Any]:
    code, config = candidate.code, lesson.run.manifest.config
    is_largest = len(code) == config.max_edges
    verdict, why = {
        "frequent": (
            _("Support {support} ≥ {needed}: kept."),
            _("It has the largest allowed size.") if is_largest else _("gSpan extends its rightmost path."),
        ),
        "rare": (_("Support {support} < {needed}: pruned."), _("No pattern that contains it is frequent.")),
        "duplicate": (_("Support {support} ≥ {needed}, but pruned."), _("A smaller DFS code gives the same pattern.")),
    }[candidate.outcome]
    kinds = [lesson.inspection.graph.nodes[node].kind for node in next(iter(candidate.places.values()))[0]]
    i, j, source, edge, target = (str(part).removeprefix(VERB) for part in code[-1])
    return {
        "name": f"{number}. {'+ ' * (len(code) > 1)}{source}{i.translate(_LOW)} – {target}{j.translate(_LOW)} ({edge})",
        "outcome": candidate.outcome,
        "depth": len(code) - 1,
        "shape": pattern_shape(code, kinds),
        "code": code_lines(code),
        "sentences": list(candidate.places),
        "verdict": verdict.format(support=candidate.support, needed=config.sentence_support),
        "why": why,
        "highlight": _highlight([candidate]),
    }


def _outcome(lesson: Lesson) -> str:
    inspection, share = lesson.inspection, lesson.run.manifest.config.skeleton_share
    if not inspection.skeleton.nodes:
        return _("These sentences have no skeleton, so the model uses all their nodes.")
    return _(
        "The matched events are ranked by how much of the story each adds. The best whole statements are taken until "
        "they cover {share:.0%} of the event nodes. The skeleton has {count} of the {nodes} event nodes, drawn solid."
    ).format(share=share, count=len(inspection.skeleton.nodes), nodes=len(inspection.graph.event_nodes))


def _highlight(candidates: Sequence[Candidate]) -> dict[str, Any]:
    pairs = {
        (at[step.source], at[step.target])
        for candidate in candidates
        for found in candidate.places.values()
        for at in found
        for step in candidate.code
    }
    return {"nodes": sorted({node for pair in pairs for node in pair}), "pairs": sorted(pairs)}
