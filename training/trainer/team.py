"""The processes that train one model under torchrun. Without it, the team is one process."""

import os
from typing import TypeVar, cast

import torch
from torch import distributed, nn

T = TypeVar("T")


class Team:
    """Every process must make the same calls in the same order."""

    def __init__(self, size: int, device: str) -> None:
        self.size, self.rank = size, 0
        if device == "cuda" and not torch.cuda.is_available():
            raise SystemExit("PyTorch finds no CUDA device; use --device auto or cpu")
        self.device = torch.device("cuda" if device != "cpu" and torch.cuda.is_available() else "cpu")
        if size == 1:
            return
        if self.device.type == "cuda":
            local, present = int(os.environ["LOCAL_RANK"]), torch.cuda.device_count()
            if local >= present:
                raise SystemExit(
                    f"This machine has {present} GPUs; give torchrun at most that --nproc-per-node"
                )
            torch.cuda.set_device(local)
            self.device = torch.device("cuda", local)
        # Counts travel by gloo, so that they do not wait for what a GPU is doing.
        distributed.init_process_group("cpu:gloo,cuda:nccl" if self.device.type == "cuda" else "gloo")
        self.rank = distributed.get_rank()

    @property
    def leads(self) -> bool:
        """Whether this is the process that speaks and writes."""
        return self.rank == 0

    def say(self, text: str) -> None:
        """Print a line, once for all."""
        if self.leads:
            print(text)

    def total(self, *numbers: float) -> list[float]:
        """Return each number's sum over the processes."""
        sums = torch.tensor(numbers, dtype=torch.float64)
        if self.size > 1:
            distributed.all_reduce(sums)
        return sums.tolist()

    def leaders(self, value: T) -> T:
        """Return the value that the leader has."""
        box: list[object] = [value]
        if self.size > 1:
            distributed.broadcast_object_list(box, device=torch.device("cpu"))
        return cast(T, box[0])

    def sharing(self, model: nn.Module) -> nn.Module:
        """Return the model such that a backward pass averages the gradients of all processes."""
        if self.size == 1:
            return model
        return nn.parallel.DistributedDataParallel(model, broadcast_buffers=False)

    def disband(self, model: nn.Module, loss: float) -> None:
        """Say what each process last learned from its own samples, and how far apart their weights are."""
        if self.size == 1:
            return
        weights = nn.utils.parameters_to_vector(model.parameters()).detach().cpu()
        apart = (weights - self.leaders(weights)).abs().max().item()
        line = f"Rank {self.rank} ends with the loss {loss:.6f} and weights within {apart:.2g} of rank 0"
        lines = [""] * self.size
        distributed.all_gather_object(lines, line)
        self.say("\n".join(lines))
        distributed.destroy_process_group()
