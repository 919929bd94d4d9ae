"""Numbers as a student writes them down. The lesson goes on with each rounded number, as the student would."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def rounded(values: Any, digits: int) -> NDArray[np.float64]:
    """A half is rounded away from zero, as at school. NumPy would round it to the even digit."""
    numbers = np.asarray(values, dtype=np.float64)
    return np.sign(numbers) * np.floor(np.abs(numbers) * 10**digits + 0.5 + 1e-7) / 10**digits


def number(value: Any, digits: int = 3) -> str:
    return f"{float(rounded(value, digits)):z.{digits}f}".replace("-", "−")


def vector(values: Any, digits: int = 2) -> str:
    return "(" + ", ".join(number(value, digits) for value in values) + ")"
