"""Reads the batches that Go makes. Its batch.go describes their layout."""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from math import prod
from typing import BinaryIO, NamedTuple

import torch
from torch import Tensor

from trainer.config import Recipe

TARGETS = 3
REQUESTS = 3  # The descriptor on which Go listens. It answers on standard input.


class Batch(NamedTuple):
    """Padded samples. A padded feature is 0, and any other padding -1."""

    tokens: Tensor
    symbols: Tensor
    steps: Tensor
    hints: Tensor
    targets: Tensor


class Packed(NamedTuple):
    """A batch as it arrives, in 16 bits."""

    numbers: Tensor
    shapes: list[tuple[int, int, int]]
    inputs: int
    real: int

    def on(self, device: torch.device) -> Batch:
        """Unpack on a device, without waiting for what it is doing."""
        numbers = self.numbers.pin_memory() if device.type == "cuda" else self.numbers
        parts = numbers.to(device, non_blocking=True).long().split([prod(shape) for shape in self.shapes])
        tokens, symbols, script = (part.view(shape) for part, shape in zip(parts, self.shapes, strict=True))
        steps, targets, hints = script.tensor_split([self.inputs, self.inputs + TARGETS], -1)
        return Batch(tokens, symbols, steps.contiguous(), hints.contiguous(), targets)


def read(source: BinaryIO, recipe: Recipe) -> list[Packed]:
    """Return the next series of batches."""
    version, count = _numbers(source, 2).tolist()
    if version != recipe.version:
        raise SystemExit("The work folder is from another version of repair; delete it to start again")
    batches = []
    for _ in range(count):
        n, rows, symbols, steps, real = _numbers(source, 5).tolist()
        script = recipe.step_columns + TARGETS + rows + symbols
        shapes = [(n, rows, recipe.columns + 1), (n, symbols, recipe.columns), (n, steps, script)]
        batches.append(Packed(_numbers(source, sum(map(prod, shapes))), shapes, recipe.step_columns, real))
    return batches


def fed(recipe: Recipe, position: int, size: int, fraction: Callable[[], float]) -> Iterator[Packed]:
    """Yield batches from Go without end. It makes each round while the last is learned."""

    def fetch(at: int) -> list[Packed]:
        os.write(REQUESTS, f"{at} {fraction():.6f} {size}\n".encode())
        return read(sys.stdin.buffer, recipe)

    with ThreadPoolExecutor(1) as background:
        coming = background.submit(fetch, position)
        while True:
            batches = coming.result()
            position += sum(batch.shapes[0][0] for batch in batches)
            coming = background.submit(fetch, position)
            yield from batches


def _numbers(source: BinaryIO, count: int) -> Tensor:
    data = bytearray(source.read(2 * count))
    if len(data) < 2 * count:
        raise EOFError("the batches end early")
    return torch.frombuffer(data, dtype=torch.int16)
