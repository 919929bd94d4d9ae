"""How an article fits its script, as the explorer draws it, and why each event is shown."""

from collections.abc import Iterable
from typing import Any

from segcl_core.events.event import Event
from segcl_core.events.stance import TITLES, marked
from segcl_core.pipeline.article import Inspection
from segcl_core.skeleton.events import Match
from segcl_core.skeleton.scripts import Script, ScriptStep
from segcl_core.translation import N_, _, current_language, ngettext

_MOST_UNUSUAL = 3
_TYPES = {
    "PERSON": N_("a person"),
    "ORG": N_("an organisation"),
    "PLACE": N_("a place or country"),
    "NUMBER": N_("a number"),
    "MONEY": N_("money"),
    "": N_("a party"),
}
_FLAWS = {
    "pronoun": N_("not in the skeleton: it has an unresolved pronoun"),
    "not asserted": N_("not in the skeleton: the text does not assert it"),
    "empty": N_("not in the skeleton: it has no news of its own"),
    "fragment": N_("not in the skeleton: it is not a whole statement"),
}


def party_words(label: str) -> str:
    return _(_TYPES[label]) if label in _TYPES else label


def step_words(script: Script, step: ScriptStep) -> str:
    """Example: "police → arrest → a person"."""
    actor, target = (party_words(label) if (label := script.label(step, role)) else "" for role in ("actor", "target"))
    return " → ".join(filter(None, (actor, step.verbs[0], target)))


def script_content(inspection: Inspection) -> dict[str, Any] | None:
    if not (fit := inspection.fit):
        return None
    script, events, steps = fit.script, inspection.graph.events, []
    for step, own in fit.steps:
        held = [events[number] for number in own]
        tip = _("{step}: in {support:,} of {texts:,} such stories.").format(
            step=step_words(script, step), support=step.support, texts=script.texts
        )
        stance = held[0].stance if held and all(event.stance for event in held) else ""
        label = marked(_(TITLES[stance]) if stance else "", script.action(step))
        hint = _("Click to see it here.") if held else _("No such event was found here.")
        steps.append({"label": label, "tip": f"{tip} {hint}", "selection": _selection(held)})
    every = [events[number] for _step, own in fit.steps for number in own]
    unusual = {match.event.lemma: match.event for match in reversed(inspection.story) if inspection.is_unusual(match)}
    return {
        "label": _("Reads like: {name}").format(name=script.title(current_language())),
        "tip": _("The usual steps of {texts:,} stories of this kind. The filled ones are in this article.").format(
            texts=script.texts
        ),
        "selection": _selection(every),
        "steps": steps,
        "unusual": [
            {"label": lemma, "tip": event.line, "selection": _selection([event])}
            for lemma, event in reversed([*unusual.items()][-_MOST_UNUSUAL:])
        ],
        "verbs": [triple.predicate for event in every if (triple := inspection.graph.triples[event.blocks[0]])],
    }


def _selection(events: Iterable[Event]) -> dict[str, list[int]] | None:
    blocks = sorted(block for event in events for block in event.blocks)
    return {"among": blocks} if blocks else None


def reasons(inspection: Inspection, match: Match, in_skeleton: bool) -> list[str]:
    """What a reader can check: the event's place in the script and in the text, and how often its actor comes up."""
    found = []
    if fit := inspection.fit:
        quoted = [
            step for step, own in fit.steps if any(inspection.graph.events[i].blocks[0] in match.blocks for i in own)
        ]
        step_of = _("usual step “{action}”, in {share:.0%} of such stories")
        found += [
            step_of.format(action=fit.script.action(step), share=fit.script.share(step))
            for step in sorted(quoted, key=fit.script.share)[-1:]
        ]
        found += [_("“{action}” is unusual in such stories").format(action=match.event.lemma)] * inspection.is_unusual(
            match
        )
    number, actor = match.event.sentence_number, inspection.actor_of(match)
    found.append(_("opens the article") if number == 1 else _("sentence {number}").format(number=number))
    if actor and (count := len(actor.sentences)) > 1:
        message = ngettext("its actor is in {count:,} sentence", "its actor is in {count:,} sentences", count)
        found.append(message.format(count=count))
    if not in_skeleton:
        flaw = _FLAWS.get(match.event.told.flaw, N_("not in the skeleton: it ranks too low"))
        found.append(_("not in the skeleton: it repeats another event") if match.is_repeat else _(flaw))
    return found
