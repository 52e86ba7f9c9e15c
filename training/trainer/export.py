"""Writes the best weights as two ONNX graphs, with scores to check them by."""

import argparse
import json
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from trainer.batch import read
from trainer.config import Recipe
from trainer.layers import attend
from trainer.model import Memory, Model

MEMORY_AXES = {
    "places": {1: "rows"},
    "symbol_states": {1: "symbols"},
    "keys": {3: "rows"},
    "values": {3: "rows"},
    "padding": {3: "rows"},
}


class Encoder(nn.Module):
    """Runs once for a batch of inputs."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: Tensor, symbols: Tensor) -> tuple[Tensor, ...]:
        """Return the fields of Memory."""
        return tuple(self.model.encode(tokens, symbols))


class Decoder(nn.Module):
    """Runs once for each step of all hypotheses.

    The cache is [batch * hypotheses, 2 * layers, heads, steps + 1, depth]. It opens
    with an unused step, because Go cannot make an empty tensor. Each hypothesis
    continues the row of the cache that `parents` names.
    """

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model

    def forward(
        self, steps: Tensor, hints: Tensor, parents: Tensor, past: Tensor, *fields: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Return the log-probabilities of the next outputs, and the longer cache."""
        memory, past = Memory(*fields), past.index_select(0, parents)
        x, present = self.model.begin(memory, steps), []
        for index, layer in enumerate(self.model.decoder):
            attention = layer.attention
            normal = attention.norm(x).flatten(0, 1).unsqueeze(1)
            key, value = attention.remember(normal)
            key = torch.cat([past[:, 2 * index], key], 2)
            value = torch.cat([past[:, 2 * index + 1], value], 2)
            present += [key, value]
            read = attend(attention.split(attention.query(normal)), key[:, :, 1:], value[:, :, 1:], None)
            x = self.model.consult(index, x + attention.out(read.reshape_as(x)), memory)
        return self.model.choose(x, memory, hints), torch.stack(present, 1)


def export(
    module: nn.Module,
    example: tuple[Tensor, ...],
    inputs: dict[str, dict[int, str]],
    outputs: dict[str, dict[int, str]],
    path: Path,
) -> None:
    """Trace a module. Inputs and outputs map their names to the axes that vary."""
    axes = {name: {0: "batch"} | varying for name, varying in (inputs | outputs).items()}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The tracer warns of its own age.
        torch.onnx.export(
            module.eval(),
            example,
            path,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
            do_constant_folding=False,  # The weights keep their names, so training can go on from them.
        )
    halve(path)


def halve(path: Path) -> None:
    """Store matrices in 16 bits. The runtime widens them once, when it loads."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        weights = onnx.numpy_helper.to_array(tensor)
        if weights.dtype == np.float32 and weights.ndim > 1:
            name, stored = tensor.name, tensor.name + ".half"
            tensor.CopyFrom(onnx.numpy_helper.from_array(weights.astype(np.float16), stored))
            cast = onnx.helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    for node in model.graph.node:
        node.doc_string = ""
    onnx.save(model, path)


@torch.no_grad()
def main() -> None:
    """Export the work folder that the command line names."""
    parser = argparse.ArgumentParser()
    parser.add_argument("work", type=Path)
    work = parser.parse_args().work
    recipe = Recipe.read(work)
    model = Model(recipe).eval()
    model.load_state_dict(torch.load(work / "best.pt", map_location="cpu", weights_only=True))
    model.half().float()  # Rounded as stored, so that the scores below are the graphs' own.

    with (work / "valid.batches").open("rb") as file:
        batch = read(file, recipe)[0].on(torch.device("cpu"))  # Go scores this one again.
    (work / "scores.json").write_text(json.dumps(model(batch).sum(1).tolist()))

    example = (batch.tokens, batch.symbols)
    inputs = {"tokens": {1: "rows"}, "symbols": {1: "symbols"}}
    export(Encoder(model), example, inputs, MEMORY_AXES, work / "encoder.onnx")

    parents = torch.zeros(batch.steps.shape[:2], dtype=torch.int64).flatten()
    past = torch.zeros(2, 2 * recipe.decoder_layers, recipe.heads, 3, recipe.width // recipe.heads)
    inputs = {
        "steps": {1: "hypotheses"},
        "hints": {1: "hypotheses", 2: "items"},
        "parents": {0: "all"},
        "past": {0: "earlier", 3: "written"},
    }
    outputs = {"outputs": {1: "hypotheses", 2: "choices"}, "present": {0: "all", 3: "longer"}}
    state = (batch.steps, batch.hints, parents, past, *model.encode(*example))
    export(Decoder(model), state, inputs | MEMORY_AXES, outputs, work / "decoder.onnx")


if __name__ == "__main__":
    main()
