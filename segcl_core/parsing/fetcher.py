"""Fetch the missing models in the background, so that the app opens before they have arrived."""

from dataclasses import dataclass, field
from importlib.util import find_spec
from threading import Lock, Thread

from segcl_core.errors import SEGCLError
from segcl_core.parsing.models import ACCURATE_LIBRARY, MODEL_MEGABYTES, Model, ensure_model, find_model
from segcl_core.parsing.vectors import vector_model


@dataclass
class Fetcher:
    wanted: list[Model] = field(default_factory=list)  # those that were missing at the start
    current: Model | None = None
    seconds: int = 0  # spent on the current one
    failures: dict[Model, str] = field(default_factory=dict)
    _starting: Lock = field(default_factory=Lock)

    def start(self) -> None:
        """Also to try again. A model that fails does not stop the others."""
        with self._starting:
            if not self.current and (missing := [*filter(_is_missing, MODEL_MEGABYTES)]):
                self.wanted, self.current, self.failures = missing, missing[0], {}
                Thread(target=self._fetch, daemon=True).start()

    def share_done(self, current: Model) -> float:
        """By size. The programs that download do not say how much of a model has come."""
        sizes = [MODEL_MEGABYTES[model] for model in self.wanted]
        return sum(sizes[: self.wanted.index(current)]) / sum(sizes)

    def _fetch(self) -> None:
        for model in self.wanted:
            self.current, self.seconds = model, 0
            try:
                ensure_model(model, lambda _stage, seconds, _total: setattr(self, "seconds", seconds))
            except (SEGCLError, OSError) as error:
                self.failures[model] = str(error)
        self.current = None


def _is_missing(model: Model) -> bool:
    if model == "accurate" and not find_spec(ACCURATE_LIBRARY):
        return False
    return not find_model(vector_model("en", "full") if model == "vectors" else model)


FETCHER = Fetcher()
