"""The encoder of each preset."""

from typing import Any

from segcl_core.config import Config
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.default import DefaultEncoder
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.paper import PaperEncoder
from segcl_core.learning.seeding import seeded, stream_seed


def build_encoder(inputs: Inputs, config: Config, **options: Any) -> Encoder:
    with seeded(stream_seed(config.seed)):
        return (PaperEncoder if config.is_paper else DefaultEncoder)(inputs, config, **options)
