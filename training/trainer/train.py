"""The training loop: schedule, validation, early stopping and checkpoints."""

import argparse
import json
import os
import pickle
import signal
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch

from trainer import batch, start
from trainer.config import Recipe
from trainer.learner import Learner

WARMUP = 60
TUNING_RATE = 0.2
VALIDATIONS = 25
CHECKPOINT_SECONDS = 120


@dataclass
class Progress:
    """What a checkpoint holds besides tensors."""

    steps: int = 0
    real: int = 0
    others: int = 0
    batch: int = 0
    seconds: float = 0.0
    validations: int = 0
    stale: int = 0
    best_loss: float = 1e9
    parameters: int = 0
    device: str = ""
    curve: list[dict[str, float]] = field(default_factory=list)


class Run:
    """A work folder being trained."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work
        self.recipe = Recipe.read(self.work)
        with (self.work / "valid.batches").open("rb") as file:
            self.valid = batch.read(file, self.recipe)
        self.learner = Learner(self.recipe, _device(options.device))
        self.progress = self.load()
        self.progress.parameters = sum(p.numel() for p in self.learner.model.parameters())
        self.progress.device, self.progress.batch = self.learner.device.type, self.learner.batch
        self.interrupted = False
        self.tuning = (self.work / "start").exists()
        if self.tuning and not self.progress.steps:
            # Validated first, so that only a better model can take its place.
            for model in (self.learner.model, self.learner.average):
                start.load(model, self.work / "start")
            print(f"The model to start from has the validation loss {self.validate():.3f}")

    def fraction(self) -> float:
        """Return how much of the schedule has passed."""
        by_time = self.progress.seconds / self.options.seconds if self.options.seconds else 0.0
        return float(max(by_time, (self.progress.real + self.progress.others) / self.options.samples))

    def train(self) -> None:
        """Run to the schedule's end, to early stopping or to an interrupt."""
        p, parent = self.progress, os.getppid()
        print(f"Training {p.parameters:,} parameters on {p.device}, from step {p.steps}")
        clock, saved, loss = time.monotonic(), p.seconds, None
        for packed in batch.fed(self.recipe, p.real + p.others, p.batch, self.fraction):
            if self.fraction() >= 1 or p.stale >= self.options.patience:
                break
            if self.interrupted or os.getppid() != parent:
                self.save()
                raise SystemExit(f"Interrupted at step {p.steps}")
            warmth = max((p.steps + 1) / WARMUP, self.fraction() * 5)  # A short run warms up sooner.
            rate = min(warmth, 1.0, 0.02 + (1 - self.fraction()) / 0.7)
            rate *= TUNING_RATE if self.tuning else 1
            samples = packed.on(self.learner.device)
            latest = self.learner.step(samples, rate, p.steps)
            loss = latest if loss is None else loss.lerp(latest, 0.02)
            p.steps, p.real = p.steps + 1, p.real + packed.real
            p.others += len(samples.tokens) - packed.real
            p.seconds, clock = p.seconds + time.monotonic() - clock, time.monotonic()
            if self.fraction() * VALIDATIONS >= p.validations + 1:
                p.curve.append({"step": p.steps, "loss": loss.item(), "validation": self.validate()})
                self.report(loss.item(), f", validation {p.curve[-1]['validation']:.3f}")
                clock = time.monotonic()
            if p.seconds - saved > CHECKPOINT_SECONDS:
                self.report(loss.item(), "")
                self.save()
                saved = p.seconds
        if p.stale >= self.options.patience:
            print(f"Stopping early: {p.stale} validations in a row did not improve")
        self.save()
        (self.work / "progress.json").write_text(json.dumps(asdict(p)))

    def validate(self) -> float:
        """Return the validation loss, and keep the weights if it is the best so far."""
        p = self.progress
        p.validations = int(self.fraction() * VALIDATIONS)
        loss = self.learner.validate(self.valid)
        p.stale += 1
        if loss < p.best_loss:
            p.best_loss, p.stale = loss, 0
            _write(self.learner.average.state_dict(), self.work / "best.pt")
        return loss

    def report(self, loss: float, more: str) -> None:
        """Print one line of progress."""
        p, done = self.progress, min(self.fraction(), 1.0)
        print(
            f"{done:4.0%}  step {p.steps}, loss {loss:.3f}{more}, "
            f"{(p.real + p.others) / p.seconds:.0f} samples/s, {p.seconds * (1 / done - 1) / 60:.0f} min left"
        )

    def parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        """Return what a checkpoint holds the state of."""
        return [self.learner.model, self.learner.average, *self.learner.optimizers]

    def save(self) -> None:
        """Replace the checkpoint."""
        states = [part.state_dict() for part in self.parts()]
        _write({"progress": asdict(self.progress), "states": states}, self.work / "checkpoint.pt")

    def load(self) -> Progress:
        """Restore the checkpoint, if there is one."""
        path = self.work / "checkpoint.pt"
        if not path.exists():
            return Progress()
        try:
            checkpoint = torch.load(path, map_location="cpu", weights_only=True)
        except (RuntimeError, OSError, EOFError, pickle.UnpicklingError) as error:
            raise SystemExit(f"{path} is damaged; delete it to train from the start") from error
        for part, state in zip(self.parts(), checkpoint["states"], strict=True):
            part.load_state_dict(state)
        return Progress(**checkpoint["progress"])


def _write(value: object, path: Path) -> None:
    partial = path.with_suffix(".partial")
    torch.save(value, partial)
    partial.replace(path)


def _device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise SystemExit("PyTorch finds no CUDA device; use --device auto or cpu")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def main() -> None:
    """Train the work folder that the command line names."""
    parser = argparse.ArgumentParser()
    parser.add_argument("work", type=Path)
    for name, kind in {
        "samples": int,
        "seconds": float,
        "patience": int,
        "threads": int,
        "device": str,
    }.items():
        parser.add_argument(f"--{name}", type=kind, required=True)
    options = parser.parse_args()
    if options.threads:
        torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.backends.cuda.enable_cudnn_sdp(False)  # It plans anew for each shape.
    run = Run(options)
    signal.signal(signal.SIGINT, lambda *_: setattr(run, "interrupted", True))
    run.train()


if __name__ == "__main__":
    main()
