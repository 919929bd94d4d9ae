"""Links to the Train page. A link's query names a demo corpus, an exercise, settings and a seed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from segcl_core.config import SETTINGS, Config
from segcl_core.corpus.samples import DEMO_SETTINGS
from segcl_core.errors import SEGCLError
from segcl_core.parsing.languages import LANGUAGE_NAMES, Language
from segcl_core.translation import N_
from segcl_ui.common.exercises import EXERCISES

LOCAL_SETTINGS = {"language", "device", "workers"} | {
    name for name, setting in SETTINGS.items() if isinstance(getattr(Config, name), str) and not setting.choices
}
"""A link cannot set these settings: they depend on the machine or the corpus, or they name a model to download."""


@dataclass(frozen=True)
class Link:
    demo: Language | None = None
    preset: str = "default"
    settings: dict[str, Any] = field(default_factory=dict)  # these override the preset's values
    exercise: str = ""  # in the query, its name is "experiment"

    def config(self) -> Config:
        demo_settings = DEMO_SETTINGS if self.demo and self.preset != "paper" else {}
        return Config.from_preset(self.preset, **demo_settings | self.settings)

    def query(self) -> dict[str, str]:
        """The query holds the seed, and the settings that differ from the preset."""
        usual = Link(self.demo, self.preset).config()
        changed = {
            name: str(value)
            for name, value in self.settings.items()
            if name not in LOCAL_SETTINGS and value != getattr(usual, name)
        }
        if self.exercise:  # otherwise, opening the link would restore an exercise's setting that the visitor reset
            kept = EXERCISES[self.exercise].settings.keys() - {"preset"}
            changed |= {name: str(getattr(self.config(), name)) for name in sorted(kept)}
        query = {"experiment": self.exercise, "demo": self.demo or "", "preset": self.preset}
        return {name: value for name, value in query.items() if value} | changed | {"seed": str(self.config().seed)}


def exercise_link(name: str, control: bool = False, demo: Language = "en") -> Link:
    """The link to an exercise's run, or to its control run."""
    settings = dict(EXERCISES[name].control if control else EXERCISES[name].settings)
    return Link(demo, settings.pop("preset", "default"), settings, name)


def read_link(query: Mapping[str, str]) -> tuple[Link, list[str]]:
    """The link, and a message for each invalid part. A setting in the query overrides the exercise's value."""
    given, problems = dict(query), []
    base = Link()
    if (name := given.pop("experiment", "")) in EXERCISES:
        base = exercise_link(name)
    elif name:
        problems.append(
            N_("There is no exercise called {name}. The exercises are: {choices}.").format(
                name=name, choices=", ".join(EXERCISES)
            )
        )
    asked = given.pop("demo", "")
    demo = next((language for language in LANGUAGE_NAMES if language == asked), base.demo)
    if asked and asked != demo:
        problems.append(
            N_("{name} must be one of {choices}; got {value}.").format(
                name="demo", choices=", ".join(LANGUAGE_NAMES), value=repr(asked)
            )
        )
    settings = {"preset": base.preset, **base.settings}
    for name, text in given.items():
        try:
            settings[name] = _checked(name, text)
        except SEGCLError as error:
            problems.append(str(error))
    return Link(demo, settings.pop("preset"), settings, base.exercise), problems


def _checked(name: str, text: str) -> Any:
    if name not in SETTINGS:
        raise SEGCLError(N_("There is no setting called {name}.").format(name=name))
    if name in LOCAL_SETTINGS:
        raise SEGCLError(N_("{name} cannot be set by a link. Choose it under Other settings.").format(name=name))
    try:
        value = type(getattr(Config, name))(text)
    except ValueError:
        value = text  # Config rejects it, with a message that names the valid values
    return getattr(Config(**{name: value}), name)
