"""A model with its optimizers: one gradient step, one validation."""

from contextlib import AbstractContextManager

import torch
from torch import Tensor, nn

from trainer.batch import Batch, Packed
from trainer.config import Recipe
from trainer.model import Model
from trainer.muon import Muon
from trainer.team import Team

FEATURE_DROPOUT = 0.15
AVERAGING = 0.995


class Learner:
    """Muon trains the hidden matrices and AdamW the rest.

    A running average of the weights is what gets validated and kept, so that
    validation says little about the current learning rate and much about the data.
    """

    def __init__(self, recipe: Recipe, team: Team) -> None:
        torch.manual_seed(recipe.seed)
        device = team.device
        self.recipe, self.device = recipe, device
        self.batch = recipe.gpu_batch if device.type == "cuda" else recipe.batch
        self.model = Model(recipe).to(device)
        self.average = Model(recipe).to(device).eval().requires_grad_(False)
        self.shared = team.sharing(self.model)
        if not team.leads:
            torch.manual_seed(recipe.seed ^ team.rank)  # The same weights, but its own dropout.
        outputs = (self.model.words, self.model.gates)
        hidden = {m.weight for m in self.model.modules() if isinstance(m, nn.Linear) and m not in outputs}
        tables = {self.model.features.weight, self.model.step_features.weight}
        every = list(self.model.parameters())
        scale = (128 / recipe.width) ** 0.5
        groups = [
            {"params": [p for p in every if p in tables], "lr": 4e-3, "weight_decay": 0.15},
            {"params": [p for p in every if p not in hidden | tables], "lr": 3e-3 * scale},
        ]
        self.optimizers = [
            Muon([p for p in every if p in hidden], rate=2.5e-3 * scale, decay=0.15),
            torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        ]
        self.peaks = [[g["lr"] for g in o.param_groups] for o in self.optimizers]

    def precision(self) -> AbstractContextManager[object]:
        """Compute in bfloat16 where the hardware does."""
        if self.device.type == "cuda":
            native = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            native = torch.cpu._is_avx512_bf16_supported()
        return torch.autocast(self.device.type, torch.bfloat16, enabled=native)

    def step(self, batch: Batch, rate: float, number: int) -> Tensor:
        """Learn from a batch at a fraction of the peak rate; return its mean loss, still on the device."""
        with self.precision():
            total: Tensor = -self.shared(_thinned(batch)).sum()
        # A fixed divisor gives every sample the same weight, whatever its batch's size.
        (total / self.batch).backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), 5.0, foreach=True)
        for optimizer, peaks in zip(self.optimizers, self.peaks, strict=True):
            for settings, peak in zip(optimizer.param_groups, peaks, strict=True):
                settings["lr"] = peak * rate
            with self.precision():
                optimizer.step()
            optimizer.zero_grad()
        with torch.no_grad():
            means, weights = list[Tensor](self.average.parameters()), list[Tensor](self.model.parameters())
            torch._foreach_lerp_(means, weights, max(1 - AVERAGING, 10 / (number + 10)))
        return total.detach() / len(batch.tokens)

    @torch.no_grad()
    def validate(self, batches: list[Packed]) -> float:
        """Return the average's mean loss on a script, in nats."""
        with self.precision():
            scores = [self.average(batch.on(self.device)).sum(1) for batch in batches]
        return -torch.cat(scores).mean().item()


def _thinned(batch: Batch) -> Batch:
    """Hide features at random, so that no one name or hash is relied on."""
    tokens, symbols = batch.tokens.clone(), batch.symbols.clone()
    for ids in (tokens[..., 1:-1], symbols):
        ids *= torch.rand(ids.shape, device=ids.device) >= FEATURE_DROPOUT
    return batch._replace(tokens=tokens, symbols=symbols)
