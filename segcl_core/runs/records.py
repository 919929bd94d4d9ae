"""What a run records about its training: its scores, and the frames of its replay."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from segcl_core.config import Config
from segcl_core.runs.run import Run
from segcl_core.support.records import from_stored
from segcl_core.translation import N_

SUMMARY_FILE, REPLAY_FILE = "summary.json", "replay.npz"
TRAINED, UNTRAINED, TFIDF = N_("Trained"), N_("Untrained"), "TF-IDF"

Positive = Literal["event", "structure"]


@dataclass(frozen=True)
class Summary:
    scores: dict[str, dict[str, float]]  # by method: accuracy, five_shot and more, in percent; empty without labels
    geometry: dict[str, dict[str, float]]  # by method: alignment and uniformity
    warnings: list[str]
    method: str = ""  # which texts were scored, or why none were


def read_summary(run: Run) -> Summary | None:
    if not (run.folder / SUMMARY_FILE).exists():
        return None
    return run.read_json(SUMMARY_FILE, lambda stored: from_stored(stored, Summary))


@dataclass(frozen=True)
class Triplets:
    """Squared distances from the anchor, each (frames, samples), and the margins that they were trained with."""

    positive: NDArray[np.float32]
    negative: NDArray[np.float32]
    eta: float
    theta: float

    @property
    def gap(self) -> NDArray[np.float32]:
        return self.negative - self.positive

    def zones(self, frame: int) -> list[NDArray[np.bool_]]:
        """Masks for the negatives that are too near, between the margins, and too far."""
        near, far = self.gap[frame] < self.eta, self.gap[frame] > self.eta + self.theta
        return [near, ~near & ~far, far]


@dataclass(frozen=True)
class Replay:
    """The distances are squared, from the anchor, and (frames, samples): a sample is one triplet throughout."""

    epochs: NDArray[np.float32]  # (frames,)
    rows: NDArray[np.intp]  # the texts that are shown
    points: NDArray[np.float32]  # (frames, rows, 2) on one projection
    event_positive: NDArray[np.float32]
    event_negative: NDArray[np.float32]
    structure_positive: NDArray[np.float32]
    structure_negative: NDArray[np.float32]

    def triplets(self, kind: Positive, config: Config) -> Triplets:
        return Triplets(getattr(self, f"{kind}_positive"), getattr(self, f"{kind}_negative"), config.eta, config.theta)


def read_replay(run: Run) -> Replay | None:
    if not (run.folder / REPLAY_FILE).exists():
        return None
    return run.read(REPLAY_FILE, lambda path: Replay(**np.load(path)))
