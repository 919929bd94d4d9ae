"""The settings of the small model of steps 4 to 8."""

from segcl_core.config import Config

SMALL = Config.from_preset("paper", dimensions=3, eta=0.5, theta=0.5, dropout=0)
