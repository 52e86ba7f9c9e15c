"""An encoder of tokens and symbols, and a decoder that writes a script of edits.

The decoder chooses among words, rows of tokens (as places) and symbols (as
copies) in one softmax, in that order.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.batch import Batch
from trainer.config import Recipe
from trainer.layers import NEVER, Attention, Features, FeedForward, Layer, Norm, pick

REACH = 12  # Tokens further apart than this share a bias.


class Memory(NamedTuple):
    """What the decoder needs of an input."""

    places: Tensor  # [batch, rows, width]: the gap before each token
    symbols: Tensor  # [batch, symbols, width]
    keys: Tensor  # [batch, decoder layers, heads, rows, depth]
    values: Tensor
    padding: Tensor  # [batch, 1, 1, rows]: NEVER or 0


def _shift(x: Tensor) -> Tensor:
    return torch.cat([x[:, :1] * 0, x[:, :-1]], 1)


def _working(x: Tensor) -> Tensor:
    # The casts around a 32-bit residual stream cost more than they are worth.
    return x.bfloat16() if torch.is_autocast_enabled(x.device.type) else x


class Model(nn.Module):
    """The fixer, the restorer and the breaker: a mark in the input says which."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        width, heads = recipe.width, recipe.heads
        self.features = Features(recipe.features, width)
        self.previous = nn.Linear(width, width, bias=False)
        slopes = torch.linspace(0.5, 0.0, heads).unsqueeze(1)
        self.offset_bias = nn.Parameter(-slopes * torch.arange(-REACH, REACH + 1).abs())
        self.same_bias = nn.Parameter(torch.linspace(0.0, 2.0, heads).view(heads, 1, 1))
        self.encoder = [Layer(recipe) for _ in range(recipe.encoder_layers)]
        self.encoded_norm, self.symbol_norm, self.decoded_norm = (Norm(width) for _ in range(3))
        self.gap = nn.Linear(width, width, bias=False)
        self.symbol_feed = FeedForward(width, width)

        self.step_features = Features(recipe.step_features, width)
        self.pointed = nn.Linear(3 * width, width, bias=False)
        self.decoder = [Layer(recipe) for _ in range(recipe.decoder_layers)]
        self.cross = [Attention(recipe) for _ in range(recipe.decoder_layers)]
        self.stacks = nn.ModuleList([*self.encoder, *self.decoder, *self.cross])
        self.words = nn.Linear(width, recipe.words)
        self.queries = nn.Linear(width, 2 * width, bias=False)
        self.gates = nn.Linear(width, 2 * (recipe.hint_bits + 1))
        self.hint_bias = nn.Parameter(torch.zeros(2, 1 << recipe.hint_bits))
        hints = torch.arange(1 << recipe.hint_bits) + (1 << recipe.hint_bits)
        self.bits: Tensor
        self.register_buffer("bits", (hints[:, None] >> torch.arange(recipe.hint_bits + 1) & 1).float())

    def encode(self, tokens: Tensor, symbols: Tensor) -> Memory:
        """Read [batch, rows, columns + 1] and [batch, symbols, columns]."""
        ids, owner = tokens[..., :-1], tokens[..., -1]
        padding = (ids.sum(-1) == 0)[:, None, None, :] * NEVER
        at = torch.arange(tokens.shape[1], device=tokens.device)
        offsets = (at[None, :] - at[:, None]).clamp(-REACH, REACH) + REACH
        same = (owner[:, None, :, None] == owner[:, None, None, :]) & (offsets != REACH)
        bias = _working(self.offset_bias[:, offsets]) + _working(padding)
        bias = bias + same.to(bias.dtype) * _working(self.same_bias)

        x = _working(self.features(ids))
        x = x + _shift(self.previous(x))
        for layer in self.encoder:
            x = layer.feed(layer.look_around(x, bias))
        x = self.encoded_norm(x)

        each = torch.arange(symbols.shape[1], device=tokens.device)
        uses = (each[None, :, None] == owner[:, None, :]).to(x.dtype)
        table = _working(self.features(symbols)) + 0.5 * (uses / uses.sum(-1, True).clamp(min=1)) @ x
        keys, values = zip(*(cross.remember(x) for cross in self.cross), strict=True)
        return Memory(
            x + _shift(self.gap(x)),
            self.symbol_norm(self.symbol_feed(table)),
            torch.stack(keys, 1),
            torch.stack(values, 1),
            padding,
        )

    def begin(self, memory: Memory, steps: Tensor) -> Tensor:
        """Embed the decoder's input, [batch, steps or hypotheses, step_columns]."""
        pointed = [pick(memory.places, steps[..., 0]), pick(memory.places, steps[..., 1])]
        pointed.append(pick(memory.symbols, steps[..., 2]))
        x: Tensor = _working(self.step_features(steps[..., 3:])) + self.pointed(torch.cat(pointed, -1))
        return x

    def consult(self, index: int, x: Tensor, memory: Memory) -> Tensor:
        """Finish a decoder layer, after its attention to earlier steps."""
        cross = self.cross[index]
        x = x + cross(cross.norm(x), memory.keys[:, index], memory.values[:, index], memory.padding)
        result: Tensor = self.decoder[index].feed(x)
        return result

    def choose(self, x: Tensor, memory: Memory, hints: Tensor) -> Tensor:
        """Return the log-probability of each output."""
        x = self.decoded_norm(x)
        queries = (self.queries(x) * x.shape[-1] ** -0.5).chunk(2, -1)
        gates = self.gates(x).chunk(2, -1)
        rows = memory.places.shape[1]
        scores = [self.words(x).float()]
        for i, (items, hint) in enumerate(
            [(memory.places, hints[..., :rows]), (memory.symbols, hints[..., rows:])]
        ):
            known = hint.clamp(min=0)
            if x.is_cuda:
                # The same sum. The gradient of a shared table would queue at its few common entries.
                worth = (gates[i] @ self.bits.T + self.hint_bias[i]).gather(-1, known)
            else:
                worth = (functional.embedding(known, self.bits) * gates[i].unsqueeze(-2)).sum(-1)
                worth = worth + self.hint_bias[i].gather(0, known.flatten()).view_as(known)
            scores.append((queries[i] @ items.transpose(1, 2) + worth).masked_fill(hint < 0, NEVER))
        return torch.cat(scores, -1).log_softmax(-1)

    def forward(self, batch: Batch) -> Tensor:
        """Return the log-probability of each step of each script; 0 for padding."""
        memory = self.encode(batch.tokens, batch.symbols)
        x = self.begin(memory, batch.steps)
        causal = torch.full((x.shape[1], x.shape[1]), NEVER, device=x.device).triu(1)
        for index, layer in enumerate(self.decoder):
            x = self.consult(index, layer.look_around(x, causal), memory)
        outputs = self.choose(x, memory, batch.hints)
        word, row, symbol = batch.targets.clamp(min=0).unbind(-1)
        words, rows = self.words.out_features, batch.tokens.shape[1]
        right = outputs.gather(-1, torch.stack([word, words + row, words + rows + symbol], -1))
        steps = right.masked_fill(batch.targets < 0, NEVER).logsumexp(-1)
        return steps * (batch.targets >= 0).any(-1)
