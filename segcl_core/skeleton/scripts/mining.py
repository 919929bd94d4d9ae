"""Mine the script of each kind of story.

gSpan runs on graphs of roles. A verb has an `actor` and a `target` edge to a party, which `is` a noun or a type of
entity. So (arrest, target, party), (party, target, charge) says that who is arrested is also charged.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from segcl_core.events.event import Event
from segcl_core.events.like_verbs import is_listed
from segcl_core.skeleton.codes import Code, LabelledGraph, graph_of, vertex_labels
from segcl_core.skeleton.gspan import mine
from segcl_core.skeleton.matching import PatternTree, match
from segcl_core.skeleton.scripts import VERB, Script, Scripts, ScriptStep, typicality
from segcl_core.skeleton.scripts.acts import LIGHT_VERBS, Act, Acts, without_copies
from segcl_core.skeleton.scripts.order import PHASE, in_order

PARTY = "party"
FEWEST_STEPS, MOST_STEPS = 5, 10
STEP_SHARE = 0.02  # of a kind's texts
TYPICAL = 2.5  # times the count that chance would give
_MAX_EDGES, _MAX_EMBEDDINGS = 4, 30
_MOST_VERBS = 25  # in a kind's graphs
_MOST_PATTERNS, _MOST_WORDS, _EXAMPLES = 24, 200, 3  # that are kept
_OTHER_TEXTS = 200  # in which a kind's patterns are counted
_PRIOR_WORDS = 1000  # news in general counts as this many words of the rest of the corpus
_EVIDENCE = {True: 2, False: 5}  # the log of the likelihood ratio against chance, for a listed verb and any other
_USUAL_STEP = 0.1
_MOST_TYPICAL = 10  # times chance
_USUAL_PARTY = 0.22  # of a step's texts

Slot = tuple[str, str]
"""A verb and a role."""


class _Found(NamedTuple):
    score: float
    verb: str
    target: str = ""  # that the verb needs

    def holds(self, act: Act) -> bool:
        return act.is_a(self.verb, self.target)


def mine_scripts(
    texts: Sequence[Acts],
    kinds: Iterable[tuple[str, Sequence[int]]],
    general: Mapping[str, float],
    event_at: Callable[[int, int], Event] | None = None,
) -> Scripts:
    """`general` has the rates of words in news, for a corpus of one kind. `event_at` gives a text's event to quote."""
    texts = [*without_copies(texts)]
    everywhere = Counter(word for text in texts for word in text.words)
    total, scripts = everywhere.total(), []
    acting = Counter[str]()  # a "verb" that seldom has a party is an adjective, or a mistake of the parser
    for act in (act for text in texts for act in text.acts):
        acting[act.verb] += 3 if (act.parties and act.flaws < 3) or is_listed(act.verb) else -1
    for name, rows in kinds:
        counts = Counter(word for row in rows for word in texts[row].words)
        size, rest = counts.total() / len(rows), total - counts.total() + _PRIOR_WORDS
        rates = {w: (everywhere[w] - counts[w] + _PRIOR_WORDS * general.get(w, 0) + 0.5) / rest for w in counts}
        words = {word: (counts[word], _by_chance(rate, size, len(rows))) for word, rate in rates.items()}
        members = set(rows)
        others = [texts[row] for row in range(0, len(texts), len(texts) // _OTHER_TEXTS + 1) if row not in members]
        if script := _script(name, {row: texts[row] for row in rows}, words, others, +acting, event_at):
            scripts.append(script)
    return Scripts(tuple(scripts))


def _by_chance(rate: float, size: float, texts: int) -> float:
    """How many texts would hold what has this rate in the rest of the corpus. Long texts hold more of everything."""
    return max(0.01, round(-texts * math.expm1(-rate * size), 2))


def _script(
    name: str,
    own: Mapping[int, Acts],
    words: dict[str, tuple[int, float]],
    others: Sequence[Acts],
    acting: Container[str],
    event_at: Callable[[int, int], Event] | None,
) -> Script | None:
    needed = max(2 if len(own) < 15 else 3, math.ceil(STEP_SHARE * len(own)))
    by_score = sorted(
        (word for word in words if words[word][0] > 1), key=lambda word: (-typicality(*words[word]), word)
    )
    verbs = [word for word in by_score if word.startswith(VERB) and words[word][0] >= STEP_SHARE * len(own)]
    verbs = [verb for verb in verbs if words[verb][0] >= needed or verb[len(VERB) :] in PHASE]
    typical = [verb[len(VERB) :] for verb in verbs if _is_step(*words[verb], len(own), is_listed(verb[len(VERB) :]))]
    typical = [verb for verb in typical if verb in acting and verb not in LIGHT_VERBS][:_MOST_VERBS]
    light = {verb[len(VERB) :] for verb in verbs} & LIGHT_VERBS
    supports, chances = _patterns(list(own.values()), others, {*typical, *light}, needed)
    kept = {code: support for code, support in supports.items() if support >= TYPICAL * chances[code]}

    found = [_Found(_step_score(*words[VERB + verb]) * (1.5 if verb in PHASE else 1), verb) for verb in typical]
    for code in (code for code in kept if len(code) == 2):
        for (verb, role), label in _named_slots(code):
            if (
                verb in light
                and not label.isupper()
                and role == "target"
                and _is_step(kept[code], chances[code], len(own), False)
            ):
                found.append(_Found(_step_score(kept[code], chances[code]), verb, label))
    best = sorted({each.verb: each for each in sorted(found)}.values(), reverse=True)[:MOST_STEPS]
    best[FEWEST_STEPS:] = [
        each for each in best[FEWEST_STEPS:] if each.verb in PHASE or each.score > 0.15 * best[0].score
    ]
    steps = [_Found(0, *step) for step in in_order([each[1:] for each in best], own.values())]
    if len(steps) < FEWEST_STEPS:
        return None

    holders = [{row: acts for row in own if (acts := [*filter(step.holds, own[row].acts)])} for step in steps]
    slots, parties = _parties(steps, [*map(len, holders)], supports)
    in_steps = {step.verb for step in steps}
    closed = [code for code in _closed(kept) if _verbs(code) <= in_steps and len(code) > 1]
    closed.sort(key=lambda code: (-typicality(kept[code], chances[code]), code))
    shown = by_score[:_MOST_WORDS] + [word for word in by_score if word.startswith(VERB)]
    return Script(
        name or ", ".join([*dict.fromkeys(word.removeprefix(VERB) for word in by_score[:6])][:3]),
        len(own),
        tuple(_step(step, held, slots, parties, event_at) for step, held in zip(steps, holders, strict=True)),
        tuple(parties),
        tuple((code, kept[code]) for code in closed[:_MOST_PATTERNS]),
        {word: words[word] for word in shown},
    )


def _is_step(count: int, chance: float, texts: int, is_common: bool) -> bool:
    """It is typical of the kind. Or it is usual in it, and no rarer than elsewhere: in a corpus of disasters, "die"."""
    is_typical = count >= TYPICAL * chance and typicality(count, chance) - count + chance >= _EVIDENCE[is_common]
    return is_typical or (count >= _USUAL_STEP * texts and count >= 0.7 * chance and is_common)


def _step_score(count: int, chance: float) -> float:
    """Beyond some point a rare step gains nothing by being more typical."""
    return count * math.log1p(min(count / chance, _MOST_TYPICAL))


def role_graph(text: Acts, verbs: Container[str]) -> LabelledGraph:
    """Events that have the same party share its vertex."""
    labels: list[str] = []
    vertices: dict[int, int] = {}
    edges = []
    for act in (act for act in text.acts if act.verb in verbs and act.parties):
        verb = len(labels)
        labels.append(VERB + act.verb)
        for role, node, label in act.parties:
            if node not in vertices:
                vertices[node] = len(labels)
                edges += [(len(labels), len(labels) + 1, "is")] * bool(label)
                labels += filter(None, (PARTY, label))
            edges.append((verb, vertices[node], role))
    return LabelledGraph.from_edges(labels, edges)


def _patterns(
    own: Sequence[Acts], others: Sequence[Acts], verbs: set[str], needed: int
) -> tuple[dict[Code, int], dict[Code, float]]:
    """The frequent patterns with their supports, and the supports that chance would give them."""
    supports = mine([role_graph(text, verbs) for text in own], needed, _MAX_EDGES, _MAX_EMBEDDINGS).supports
    tree = PatternTree.of(supports)
    matched = (match(role_graph(text, verbs), tree, _MAX_EDGES, _MAX_EMBEDDINGS) for text in others)
    elsewhere = Counter(code for found in matched for code in found.embeddings)
    size, rest = fmean(len(text.words) for text in own), sum(len(text.words) for text in others) + _PRIOR_WORDS
    return supports, {code: _by_chance((elsewhere[code] + 0.5) / rest, size, len(own)) for code in supports}


def _closed(supports: Mapping[Code, int]) -> list[Code]:
    """A pattern is closed if no larger one has the same support. One with a verb or a slot twice is not shown."""
    plain = [code for code in supports if len(_verbs(code)) == sum(v.startswith(VERB) for v in vertex_labels(code))]
    plain = [code for code in plain if all(n == 1 for n in Counter(_slots(code)).values())]
    tree = PatternTree.of({code[:length] for code in plain for length in range(1, len(code) + 1)})
    parts = ((code, match(graph_of(code), tree, len(code) - 1).embeddings) for code in plain if len(code) > 1)
    inside = {part for code, found in parts for part in found if supports.get(part) == supports[code]}
    return [code for code in plain if code not in inside]


def _verbs(code: Code) -> set[str]:
    return {label[len(VERB) :] for label in vertex_labels(code) if label.startswith(VERB)}


def pattern_parties(code: Code) -> Iterator[tuple[list[Slot], str]]:
    """Each party of a pattern: the slots that it fills, and what it is."""
    graph = graph_of(code)
    for vertex, around in enumerate(graph.neighbours):
        if graph.labels[vertex] == PARTY and (len(around) > 1 or "is" not in around.values()):
            slots = [(graph.labels[other][len(VERB) :], role) for other, role in around.items() if role != "is"]
            yield slots, next((graph.labels[other] for other, role in around.items() if role == "is"), "")


def _slots(code: Code) -> Iterator[Slot]:
    return (slot for slots, _ in pattern_parties(code) for slot in slots)


def _named_slots(code: Code) -> Iterator[tuple[Slot, str]]:
    return ((slots[0], label) for slots, label in pattern_parties(code) if label and len(slots) == 1)


def _parties(
    steps: Sequence[_Found], supports: Sequence[int], patterns: Mapping[Code, int]
) -> tuple[dict[Slot, int], list[str]]:
    """For each slot that has a usual party, that party's number; and what each party is.

    Slots have the same party if a pattern links them, or if they have the same usual noun. No step has one party twice.
    """
    texts = {step.verb: support for step, support in zip(steps, supports, strict=True)}
    named: dict[Slot, Counter[str]] = defaultdict(Counter)
    links: list[tuple[int, Slot, Slot]] = []
    for code in (code for code in patterns if len(code) == 2 and _verbs(code) <= texts.keys()):
        is_usual = patterns[code] >= _USUAL_PARTY * min(texts[verb] for verb in _verbs(code))
        for slots, label in pattern_parties(code) if is_usual else ():
            if label:
                named[slots[0]][label] = patterns[code] * (1 if label.isupper() else 2)  # a noun says more than a type
            elif len(slots) == len(_verbs(code)) == 2:
                links.append((-patterns[code], slots[0], slots[1]))
    needs = {(step.verb, "target"): step.target for step in steps if step.target}
    usual = {slot: counts.most_common(1)[0][0] for slot, counts in named.items()} | needs
    links += [(0, a, b) for a, b in combinations(usual, 2) if usual[a] == usual[b] and not usual[a].isupper()]
    groups = {slot: {slot} for slot in (*usual, *(slot for _, *pair in links for slot in pair))}
    for _, first, second in sorted(links):
        both = groups[first] | groups[second]
        nouns = {usual[slot] for slot in both if slot in usual and (slot in needs or not usual[slot].isupper())}
        types = {usual[slot] for slot in both if slot in usual} - nouns
        is_borne_out = all(noun in named[slot] for noun in nouns for slot in both)
        if len({verb for verb, _ in both}) == len(both) and len(nouns) < 2 and len(types) < 2 and is_borne_out:
            groups.update(dict.fromkeys(both, both))
    in_order = [(step.verb, role) for step in steps for role in ("actor", "target") if (step.verb, role) in groups]
    in_order = [slot for slot in in_order if slot in usual or len(groups[slot]) > 1]
    distinct = list(dict.fromkeys(frozenset(groups[slot]) for slot in in_order))
    labels = [max((usual.get(slot, "") for slot in group), key=_is_telling) for group in distinct]
    return {slot: number for number, group in enumerate(distinct) for slot in group}, labels


def _is_telling(label: str) -> tuple[bool, bool]:
    return bool(label), not label.isupper()


def _step(
    found: _Found,
    holders: Mapping[int, Sequence[Act]],
    slots: Mapping[Slot, int],
    parties: Sequence[str],
    event_at: Callable[[int, int], Event] | None,
) -> ScriptStep:
    own = {role: slots[found.verb, role] for role in ("actor", "target") if (found.verb, role) in slots}
    lemmas = Counter(lemma for acts in holders.values() for lemma in sorted({act.lemma for act in acts}))

    def flaws(act: Act) -> int:
        return act.flaws - 2 * sum(role in own and parties[own[role]] == label for role, _, label in act.parties)

    best = sorted(min((flaws(act), row, act.event) for act in acts) for row, acts in holders.items())[:_EXAMPLES]
    examples = tuple(event_at(row, event) for _, row, event in best) if event_at else ()
    return ScriptStep(
        tuple(lemma for lemma, _ in lemmas.most_common()), len(holders), own, bool(found.target), examples
    )
