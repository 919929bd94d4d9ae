"""A measurement beside its peer's, as a row of a Markdown table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    work: str
    ours: float
    peer: str
    theirs: float
    most: float | None = None  # the target for ours ÷ theirs
    unit: str = "s"

    @property
    def holds(self) -> bool:
        return self.most is None or self.ours <= self.most * self.theirs

    def __str__(self) -> str:
        target = "" if self.most is None else f"≤ {self.most:g}: {'holds' if self.holds else 'MISSED'}"
        ours, theirs = (
            f"{value:.{max(0, 3 - len(str(int(value))))}f} {self.unit}" for value in (self.ours, self.theirs)
        )
        return f"| {self.work} | {ours} | {self.peer} | {theirs} | {self.ours / self.theirs:.3g} | {target} |"


HEADER = "| Work | Ours | Against | Theirs | Ratio | Target |\n|---|---|---|---|---|---|"
