"""The Muon optimizer (Jordan et al.), which steps along orthogonalized momentum.

PyTorch's own always computes in bfloat16. On a CPU without that type, it takes
several times as long as the rest of a training step.
"""

from collections import defaultdict

import torch
from torch import Tensor, nn

MOMENTUM = 0.95
# A quintic whose iteration brings every singular value near 1.
QUINTIC = (3.4445, -4.7750, 2.0315)
ITERATIONS = 5


class Muon(torch.optim.Optimizer):
    """Scales its steps like AdamW's, so that the two take like learning rates."""

    def __init__(self, matrices: list[nn.Parameter], rate: float, decay: float) -> None:
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        super().__init__([{"params": same} for same in by_shape.values()], {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        """Update the matrices of each shape together."""
        for group in self.param_groups:
            matrices, rate = group["params"], group["lr"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            momentum = self.state[matrices[0]].setdefault("momentum", torch.zeros_like(gradients))
            momentum.lerp_(gradients, 1 - MOMENTUM)
            updates = _orthogonalized(gradients.lerp_(momentum, MOMENTUM))
            torch._foreach_mul_(matrices, 1 - rate * group["decay"])
            scale = 0.2 * rate * max(matrices[0].shape) ** 0.5
            torch._foreach_sub_(matrices, updates.float().contiguous().unbind(), alpha=scale)


def _orthogonalized(x: Tensor) -> Tensor:
    if x.shape[1] > x.shape[2]:
        return _orthogonalized(x.mT).mT
    a, b, c = QUINTIC
    x = x / x.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    for _ in range(ITERATIONS):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x
