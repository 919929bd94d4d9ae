"""One occurrence's events in order. The mentions of one event are one entry, which shows where its sources differ."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from segcl_core.events.like_verbs import is_listed, like, senses
from segcl_core.search.figures import Figure
from segcl_core.search.mentions import DECREES, SUFFERED, THINGS, Mention, mention_of
from segcl_core.search.table import EventTable
from segcl_core.skeleton.scripts import Script
from segcl_core.skeleton.scripts.acts import EMPTY_VERBS, LIGHT_VERBS
from segcl_core.skeleton.scripts.order import PHASE

_FEWEST = 6  # entries, if the texts' stories have as many
_FEW_TEXTS = 3  # with more, what only one of them tells must be a well-known kind of event
_COMPARED = 30  # mentions of an entry
_SAME_SUM = 0.05  # money is often rounded


@dataclass
class Entry:
    verb: str
    mentions: list[Mention] = field(default_factory=list)

    @property
    def sources(self) -> list[Mention]:
        """The best mention of each text: a fact before a claim, and then the first."""
        best = sorted(self.mentions, key=lambda mention: (bool(mention.event.stance), mention.figure is None))
        return sorted({mention.row: mention for mention in reversed(best)}.values(), key=lambda mention: mention.row)

    @property
    def when(self) -> str:
        """The commonest of the most exact dates."""
        dates = Counter(mention.event.when for mention in self.mentions if mention.event.when)
        return max(dates, key=lambda day: (len(day), dates[day]), default="")

    @property
    def lead(self) -> Mention:
        """The mention that stands for the entry: a plain one, with its parties, from the start of its text."""
        return min(
            self.sources,
            key=lambda m: (m.event.denied, bool(m.event.stance), m.event.when != self.when, m.event.sentence_number),
        )

    @property
    def sides(self) -> list[list[Mention]]:
        """Empty if the sources agree. Otherwise those that state and deny it, or those that give each figure."""
        told = [mention for mention in self.sources if mention.event.stance in ("", "denied", "planned", "rumoured")]
        stated = [mention for mention in told if not mention.event.denied]
        if stated and (denied := [mention for mention in told if mention.event.denied]):
            return [stated, denied]
        sides: dict[Figure, list[Mention]] = defaultdict(list)
        for mention, figure in ((m, m.figure) for m in stated if m.figure and m.figure.unit != THINGS):
            near = (other for other in sides if other.unit == figure.unit and _is_same(figure, other))
            sides[next(near, figure)].append(mention)
        unit = next((unit for unit, count in Counter(figure.unit for figure in sides).items() if count > 1), None)
        return [sides[figure] for figure in sorted(sides) if figure.unit == unit]

    def takes(self, mention: Mention) -> bool:
        first = self.mentions[:_COMPARED]
        return any(map(mention.repeats, first)) and not any(map(mention.clashes, first))


def timeline(table: EventTable, events: Sequence[int], script: Script | None) -> list[Entry]:
    """The events that several texts have. If those are few, the first events of the texts' stories are added."""
    by_verb: dict[str, list[Entry]] = defaultdict(list)
    found = zip(events, table.events_at(events), strict=True)
    for position, event in sorted(found, key=lambda pair: (len(senses(pair[1].lemma)), pair[1].sentence_number)):
        is_act = event.lemma not in EMPTY_VERBS or (event.lemma in DECREES and event.target)
        if is_act and event.stance not in ("asked", "supposed"):
            verb, mention = mention_of(table, position, event)
            if verb.endswith(" "):  # a light verb without its noun
                continue
            earlier = (entry for sense in (verb, *senses(event.lemma)[1:]) for entry in by_verb[sense])
            if not (entry := next((entry for entry in earlier if entry.takes(mention)), None)):
                by_verb[verb].append(entry := Entry(verb))
            entry.mentions.append(mention)
    entries = [entry for own in by_verb.values() for entry in own]
    entries.sort(key=lambda entry: (-len(entry.sources), not entry.when, entry.lead.event.sentence_number))
    texts = len({*table.rows[events]})
    shown: list[Entry] = []
    quoted: set[tuple[int, int]] = set()
    for entry in entries:
        own, first = {(mention.row, mention.event.start) for mention in entry.sources}, entry.lead.event
        is_known = is_listed(entry.verb) or (texts <= _FEW_TEXTS and first.lemma not in LIGHT_VERBS)
        is_story = (first.in_skeleton or texts <= _FEW_TEXTS) if first.when else first.in_skeleton and is_known
        is_story &= bool(first.when) or len(shown) < _FEWEST
        is_new = entry.verb not in {other.verb for other in shown if len(other.sources) > 1} or first.when
        is_told = (entry.lead.row, first.start) in quoted and (own <= quoted or len(own) == 1) and not entry.sides
        if not is_told and (len(own) > 1 or (is_story and is_new)):  # a quote that has two verbs is told once
            shown.append(entry)
            quoted |= own
    return _in_order(shown, script)


def _in_order(entries: list[Entry], script: Script | None) -> list[Entry]:
    """By date. An entry without one has that of the step before it, or else of the step after it."""
    steps = {like(step.verbs[0]): number for number, step in enumerate(script.steps if script else ())}
    steps |= {suffered: steps[done] for done, suffered in SUFFERED.items() if done in steps}

    def step(entry: Entry) -> tuple[float, int, int]:
        own = entry.verb if entry.verb.isascii() else entry.verb.split()[0]  # 发生 火灾
        phase = PHASE.get(own, max(PHASE.values()) + 1)
        earlier = (number + 0.5 for verb, number in steps.items() if PHASE.get(verb, phase) < phase)
        return steps.get(own, max(earlier, default=-1)), phase, entry.lead.event.sentence_number

    entries.sort(key=step)
    shared = [entry for entry in entries if entry.when and (len(entry.sources) > 1 or entry.verb in steps)]
    day = shared[0].when if shared else "9999"
    days: list[str] = []
    for entry in entries:
        day = max(day, entry.when) if entry in shared and days else day
        days.append(entry.when or day)
    return [entry for _, entry in sorted(zip(days, entries, strict=True), key=lambda pair: pair[0])]


def _is_same(first: Figure, second: Figure) -> bool:
    return abs(first.value - second.value) <= _SAME_SUM * first.value * (first.unit not in ("people", "magnitude"))
