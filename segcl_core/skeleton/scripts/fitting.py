"""Find the script that an article follows, and the events that hold its steps."""

import math
from dataclasses import dataclass

from segcl_core.events.like_verbs import like
from segcl_core.graph.structure import Graph
from segcl_core.skeleton.scripts import VERB, Script, Scripts, ScriptStep
from segcl_core.skeleton.scripts.acts import LIGHT_VERBS, Acts, acts_of

_LIKE = 0.17
_LIKE_OWN = 0.08  # enough for two steps of a run's own script, since a run mostly gets texts of its own kinds
_LEAD, _CLEAR_LEAD = 1.4, 2.5  # times the likeness of the next kind
_KEY_STEP = 0.6  # of a kind's texts
_RARE, _USUAL = 0.02, 0.3  # of a kind's texts
_ENOUGH = 12  # texts that hold a usual step
_RELATED = 3  # steps that two related kinds share


@dataclass(frozen=True)
class Fit:
    """Events are positions in `Graph.events`."""

    script: Script
    steps: tuple[tuple[ScriptStep, tuple[int, ...]], ...]  # those with enough support, each with its events here
    unusual: frozenset[int]  # the events that belong to another kind of story

    @property
    def held(self) -> list[ScriptStep]:
        return [step for step, events in self.steps if events]


def fit_script(graph: Graph, scripts: Scripts, min_support: float) -> Fit | None:
    """None if the article is not clearly like any kind. `min_support` is the share of a kind that a step needs."""
    text = acts_of(graph)
    ranked = sorted(((likeness(text, script), script) for script in scripts.scripts), key=lambda pair: -pair[0])
    if not ranked:
        return None
    (score, script), rival = ranked[0], ranked[1][0] if len(ranked) > 1 else 0
    steps = [(step, _events(text, script, step)) for step in script.steps]
    held = sum(bool(events) for _, events in steps)
    keys = [events for step, events in steps if script.share(step) >= _KEY_STEP]
    lacks_key = scripts.is_built_in and keys and not any(keys)  # an obituary in which nobody dies
    lead = _CLEAR_LEAD if lacks_key else _LEAD if held == 1 else 1
    if not held or score < max(lead * rival, _LIKE if scripts.is_built_in or held == 1 else _LIKE_OWN):
        return None
    foreign = _foreign_verbs(script, scripts)
    unusual = (act.event for act in text.acts if act.parties and act.verb in foreign)
    kept = tuple((step, events) for step, events in steps if script.share(step) >= min_support)
    return Fit(script, kept, frozenset(unusual))


def likeness(text: Acts, script: Script) -> float:
    """The cosine between the text's words and the kind's typical words."""
    weights = script.weights
    shared = sum(text.words[word] * weights[word] for word in sorted(text.words.keys() & weights.keys()))
    return shared and shared / math.hypot(*text.words.values())


def _foreign_verbs(script: Script, scripts: Scripts) -> set[str]:
    """Usual in another kind, rare in this one, and no step of a related one. Most verbs are rare in every kind."""

    def verbs(of: Script, support: float = 0) -> set[str]:
        return {like(step.verbs[0]) for step in of.steps if step.support >= support and not step.needs_target}

    def is_rare(verb: str) -> bool:
        """A word of one text is not stored, so no verb is known to be rare in a small kind."""
        return script.words.get(VERB + verb, (1,))[0] < _RARE * script.texts

    own = verbs(script)
    usual = {verb for other in scripts.scripts for verb in verbs(other, max(_ENOUGH, _USUAL * other.texts))}
    related = {verb for steps in map(verbs, scripts.scripts) if len(steps & own) >= _RELATED for verb in steps}
    return set(filter(is_rare, usual - own - related - LIGHT_VERBS))


def _events(text: Acts, script: Script, step: ScriptStep) -> tuple[int, ...]:
    verb, target = like(step.verbs[0]), script.label(step, "target") * step.needs_target
    return tuple(act.event for act in text.acts if act.is_a(verb, target))
