"""A script says how a kind of story goes: its usual steps in order, and the parties that run through them.

`acts` cuts a text down to who does what to whom, `kinds` groups the texts, `mining` finds each kind's script with
gSpan, and `fitting` finds the script that an article follows.
"""

import json
import math
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import msgspec

from segcl_core.events.event import Event
from segcl_core.skeleton.codes import Code
from segcl_core.support.folders import STUDIO

SCRIPTS_FILE = "scripts.json"
VERB = "v:"  # marks a predicate's label, so that the verb "report" is not the noun


@dataclass(frozen=True)
class ScriptStep:
    verbs: tuple[str, ...]  # the like verbs that the kind uses for it, the commonest first
    support: int  # the texts of the kind that hold it
    parties: dict[str, int]  # for "actor" and "target", a position in `Script.parties`
    needs_target: bool = False  # the verb alone says little: hold → talks
    examples: tuple[Event, ...] = ()


@dataclass(frozen=True)
class Script:
    name: str
    texts: int  # of its kind
    steps: tuple[ScriptStep, ...]
    parties: tuple[str, ...]  # each one's usual noun or type of entity; "" if it has none
    patterns: tuple[tuple[Code, int], ...]  # closed and typical of the kind, each with its support
    words: dict[str, tuple[int, float]]  # how many of its texts have each word, and how many would by chance
    titles: dict[str, str] = field(default_factory=dict)  # its name in each language, if it has several
    given: str = ""  # the user's name for it

    def title(self, language: str = "") -> str:
        return self.given or self.titles.get(language, self.name)

    def has_words(self, query: str) -> bool:
        """Whether each word of the query is a part of one of its names, verbs or parties."""
        verbs = (verb for step in self.steps for verb in step.verbs)
        own = " ".join([self.name, self.given, *self.titles.values(), *verbs, *self.parties]).casefold()
        return all(word in own for word in query.casefold().split())

    def share(self, step: ScriptStep) -> float:
        return step.support / self.texts

    def label(self, step: ScriptStep, role: str) -> str:
        return self.parties[step.parties[role]] if role in step.parties else ""

    def action(self, step: ScriptStep) -> str:
        """The step's verb, with the target that it needs: "arrest", "hold talks"."""
        return step.verbs[0] + (" " * step.verbs[0].isascii() + self.label(step, "target")) * step.needs_target

    @cached_property
    def weights(self) -> dict[str, float]:
        """Of the words that are typical of the kind. Their squares sum to 1."""
        scores = {word: typicality(count, chance) for word, (count, chance) in self.words.items() if count > chance}
        length = math.hypot(*map(math.sqrt, scores.values()))
        return {word: math.sqrt(score) / length for word, score in scores.items()}


@dataclass(frozen=True)
class Scripts:
    scripts: tuple[Script, ...] = ()
    rates: dict[str, float] = field(
        default_factory=dict
    )  # of the common words in news; only built-in scripts have them
    is_built_in: bool = False

    @classmethod
    def read(cls, file: Path) -> Self:
        found = msgspec.convert(json.loads(file.read_bytes()), cls)
        for script in found.scripts:  # a damaged script should fail now, and not on a page
            _ = script.weights, [(script.action(s), script.share(s), script.label(s, "actor")) for s in script.steps]
        return found

    def to_json(self) -> bytes:
        return json.dumps(msgspec.to_builtins(self), separators=(",", ":")).encode()


def news_scripts_file(language: str) -> Path:
    return STUDIO / "assets" / "scripts" / f"{language}.json"


@cache
def news_scripts(language: str) -> Scripts:
    """Those that come with the app. `scripts/news_scripts.py` mines them."""
    return replace(Scripts.read(news_scripts_file(language)), is_built_in=True)


def typicality(count: int, chance: float) -> float:
    """p · log(p / q), times the number of texts: high for what is common in a kind and rare elsewhere."""
    return count * math.log(count / chance)
