"""Choose the patterns and settings with which texts are read, without any training."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.runs.run import Run, built_in_run
from segcl_core.translation import N_


def reading_run(texts: Sequence[str], settings: Mapping[str, Any], folder: Path | None = None) -> tuple[Run, Config]:
    """The run in `folder`, or else the built-in run of the texts' language; and its settings, with the given ones."""
    language = language_of(texts, Config(**settings).language)
    run = Run(folder) if folder else built_in_run(language)
    if run.manifest.config.language != language:
        message = N_("The text is in {phrase}, but the run in {folder} was trained on the other language.")
        raise SEGCLError(message.format(phrase=LANGUAGE_NAMES[language], folder=run.folder))
    parser = settings.get("parser") or (run.trusted_parser() if folder else "auto")
    return run, replace(run.manifest.config, **{"workers": 0, **settings, "language": language, "parser": parser})
