"""The parts of a Transformer, written so that they export to plain ONNX."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from trainer.config import Recipe

# Added to a score to rule it out. Finite, so that a padded row gives no NaN.
NEVER = -1e4
DROPOUT = 0.1


def zeroed(inputs: int, outputs: int) -> nn.Linear:
    """Return a projection that starts by adding nothing to the residual stream."""
    layer = nn.Linear(inputs, outputs, bias=False)
    nn.init.zeros_(layer.weight)
    return layer


def dropped(x: Tensor, training: bool) -> Tensor:
    """Drop channels of whole samples; a mask for each token is slow to draw on a CPU."""
    if not training:
        return x
    return x * functional.dropout(x.new_ones(x.shape[0], 1, x.shape[2]), DROPOUT)


def pick(rows: Tensor, index: Tensor) -> Tensor:
    """Return rows[b, index[b, t]], or zeros where the index is -1."""
    chosen = index.unsqueeze(-1) == torch.arange(rows.shape[1], device=rows.device)
    return chosen.to(rows.dtype) @ rows


def attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None) -> Tensor:
    """Scaled dot-product attention over the last two axes."""
    if query.is_cuda:
        mask = None if bias is None else bias.to(query.dtype)
        return functional.scaled_dot_product_attention(query, key, value, mask, scale=1.0)
    scores = query @ key.transpose(-1, -2)
    if bias is not None:
        scores = scores + bias.to(scores.dtype)
    return scores.softmax(-1) @ value


def _counted(ids: Tensor, table: Tensor) -> Tensor:
    """Sum rows of a table by one product, whose gradient does not queue at the common rows."""
    table = functional.pad(table, (0, 0, 0, -len(table) % 64))
    counts = torch.zeros(*ids.shape[:-1], len(table), dtype=torch.bfloat16, device=ids.device)
    return counts.scatter_add_(-1, ids, torch.ones_like(ids, dtype=counts.dtype)) @ table


class Norm(nn.LayerNorm):
    """Layer normalization that keeps its input's type, which autocast on a GPU would widen."""

    def forward(self, input: Tensor) -> Tensor:
        """Normalize the last axis."""
        if not input.is_cuda:
            return super().forward(input)
        with torch.autocast("cuda", enabled=False):
            weight, bias = self.weight.to(input.dtype), self.bias.to(input.dtype)
            return functional.layer_norm(input, self.normalized_shape, weight, bias)


class Features(nn.Module):
    """Sums the embeddings of a row's features."""

    def __init__(self, count: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(count, width) * 0.1)

    def forward(self, ids: Tensor) -> Tensor:
        """Embed the last axis."""
        if not self.training:
            return functional.embedding(ids, self.weight).sum(-2)
        if ids.is_cuda and torch.is_autocast_enabled("cuda"):
            return _counted(ids, self.weight)
        # The same sum without the large intermediate, but it exports as a loop.
        sums = functional.embedding_bag(ids.reshape(-1, ids.shape[-1]), self.weight, mode="sum")
        return sums.view(*ids.shape[:-1], -1)


class FeedForward(nn.Module):
    """A residual two-layer perceptron."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.norm = Norm(width)
        self.up = nn.Linear(width, hidden, bias=False)
        self.down = zeroed(hidden, width)

    def forward(self, x: Tensor) -> Tensor:
        """Return x with the layer's contribution."""
        change: Tensor = self.down(self.up(self.norm(x)).relu())
        return x + dropped(change, self.training)


class Attention(nn.Module):
    """Multi-head attention whose keys and values can be kept between calls."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.heads, self.depth = recipe.heads, recipe.width // recipe.heads
        self.norm = Norm(recipe.width)
        self.query, self.key, self.value = (
            nn.Linear(recipe.width, recipe.width, bias=False) for _ in range(3)
        )
        self.out = zeroed(recipe.width, recipe.width)

    def split(self, x: Tensor) -> Tensor:
        """Turn [batch, length, width] into [batch, heads, length, depth]."""
        return x.reshape(x.shape[0], x.shape[1], self.heads, self.depth).transpose(1, 2)

    def remember(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Return the keys and values of normalized states."""
        return self.split(self.key(x) * self.depth**-0.5), self.split(self.value(x))

    def forward(self, x: Tensor, key: Tensor, value: Tensor, bias: Tensor | None) -> Tensor:
        """Return what normalized states read from keys and values."""
        read = attend(self.split(self.query(x)), key, value, bias)
        return dropped(self.out(read.transpose(1, 2).flatten(2)), self.training)


class Layer(nn.Module):
    """Attention to the sequence itself, and a perceptron."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.attention = Attention(recipe)
        self.feed = FeedForward(recipe.width, recipe.hidden)

    def look_around(self, x: Tensor, bias: Tensor) -> Tensor:
        """Return x after attention to itself."""
        normal = self.attention.norm(x)
        change: Tensor = self.attention(normal, *self.attention.remember(normal), bias)
        return x + change
