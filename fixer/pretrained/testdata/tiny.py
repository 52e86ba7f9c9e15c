"""Writes a tiny decoder in Optimum's layout, which knows some sequences of tokens by heart.

usage: tiny.py FOLDER < SEQUENCES.json

FOLDER gets model.onnx with its weights in model.onnx_data, model_fp16.onnx, and in
logits.json PyTorch's logits for the first sequence.
"""

import json
import sys
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

VOCABULARY, CONTEXT, WIDTH, LAYERS = 272, 512, 64, 2
# Two heads of queries share each head of keys, as in Qwen and Llama.
HEADS, KEY_HEADS, DEPTH = 4, 2, 16
PARTS = [f"{layer}.{part}" for layer in range(LAYERS) for part in ("key", "value")]


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.inward = nn.Linear(WIDTH, (HEADS + 2 * KEY_HEADS) * DEPTH)
        self.outward = nn.Linear(HEADS * DEPTH, WIDTH)
        self.mix = nn.Sequential(nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))

    def forward(self, x: Tensor, seen: Tensor, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        heads = self.inward(self.norm(x)).reshape(x.shape[0], x.shape[1], -1, DEPTH).transpose(1, 2)
        query, key, value = heads.split([HEADS, KEY_HEADS, KEY_HEADS], 1)
        keys, values = torch.cat([keys, key], 2), torch.cat([values, value], 2)
        scores = query @ torch.cat([keys, keys], 1).transpose(2, 3) / DEPTH**0.5
        read = scores.masked_fill(~seen, -1e4).softmax(-1) @ torch.cat([values, values], 1)
        x = x + self.outward(read.transpose(1, 2).flatten(2))
        return x + self.mix(x), keys, values


class Decoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokens, self.positions = nn.Embedding(VOCABULARY, WIDTH), nn.Embedding(CONTEXT, WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.head = nn.Linear(WIDTH, VOCABULARY)

    def forward(self, ids: Tensor, mask: Tensor, positions: Tensor, *past: Tensor) -> tuple[Tensor, ...]:
        seen = mask.cumsum(1)[:, None, None, :] <= positions[:, None, :, None] + 1
        x, present = self.tokens(ids) + self.positions(positions), []
        for i, layer in enumerate(self.layers):
            x, *kept = layer(x, seen, past[2 * i], past[2 * i + 1])
            present += kept
        return self.head(x), *present


def inputs(ids: Tensor, past: int = 0, dtype: torch.dtype = torch.float32) -> tuple[Tensor, ...]:
    rows, length = ids.shape
    mask = torch.ones(rows, past + length, dtype=torch.long)
    positions = torch.arange(past, past + length).repeat(rows, 1)
    return ids, mask, positions, *(torch.zeros(rows, KEY_HEADS, past, DEPTH, dtype=dtype) for _ in PARTS)


def learn(model: Decoder, sequences: list[list[int]]) -> None:
    ids = nn.utils.rnn.pad_sequence([torch.tensor(s) for s in sequences], batch_first=True, padding_value=-1)
    optimizer = torch.optim.Adam(model.parameters(), 5e-3)
    for _ in range(150):
        optimizer.zero_grad()
        logits = model(*inputs(ids[:, :-1].clamp(0)))[0]
        nn.functional.cross_entropy(logits.transpose(1, 2), ids[:, 1:], ignore_index=-1).backward()
        optimizer.step()


def export(model: Decoder, path: Path, dtype: torch.dtype) -> None:
    ids, past = ["input_ids", "attention_mask", "position_ids"], [f"past_key_values.{p}" for p in PARTS]
    axes = {name: {0: "rows", 1: name} for name in [*ids, "logits"]}
    torch.onnx.export(
        model.to(dtype),
        inputs(torch.ones(2, 3, dtype=torch.long), 5, dtype),
        path,
        input_names=ids + past,
        output_names=["logits", *(f"present.{p}" for p in PARTS)],
        dynamic_axes=axes | {name: {0: "rows", 2: "past"} for name in past},
        dynamo=False,
    )


def main() -> None:
    folder, sequences = Path(sys.argv[1]), json.load(sys.stdin)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    model = Decoder()
    learn(model, sequences)
    logits = model(*inputs(torch.tensor(sequences[:1])))[0][0]
    (folder / "logits.json").write_text(json.dumps(logits.tolist()))
    graph = folder / "model.onnx"
    export(model, graph, torch.float32)
    onnx.save(onnx.load(graph), graph, save_as_external_data=True, location="model.onnx_data")
    export(model, folder / "model_fp16.onnx", torch.float16)


if __name__ == "__main__":
    main()
