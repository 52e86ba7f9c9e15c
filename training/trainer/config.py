"""The recipe of a run, which Go writes into the work folder."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Recipe:
    """The model's shape and the sizes of Go's tables of features."""

    version: int
    width: int
    heads: int
    hidden: int
    encoder_layers: int
    decoder_layers: int
    idioms: int
    batch: int
    gpu_batch: int
    words: int
    features: int
    step_features: int
    columns: int
    step_columns: int
    hint_bits: int
    seed: int

    @staticmethod
    def read(work: Path) -> "Recipe":
        """Return the recipe of a work folder."""
        return Recipe(**json.loads((work / "recipe.json").read_text()))
