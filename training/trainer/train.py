"""The training loop: schedule, validation, early stopping and checkpoints."""

import argparse
import io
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
from trainer.team import Team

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
    processes: int = 1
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
        self.team = Team(options.processes, options.device)
        self.check_team()
        self.learner = Learner(self.recipe, self.team)
        self.progress = self.load()
        self.progress.parameters = sum(p.numel() for p in self.learner.model.parameters())
        self.progress.device, self.progress.batch = self.learner.device.type, self.learner.batch
        self.progress.processes = self.team.size
        self.interrupted = False
        self.tuning = (self.work / "start").exists()
        if self.tuning and not self.progress.steps:
            # Validated first, so that only a better model can take its place.
            for model in (self.learner.model, self.learner.average):
                start.load(model, self.work / "start")
            self.team.say(f"The model to start from has the validation loss {self.validate():.3f}")

    def check_team(self) -> None:
        """Refuse processes that would learn different things, or not end together."""
        o = self.options
        ours = ((self.work / "settings").read_text(), o.samples, o.seconds, o.patience, self.team.device.type)
        if self.team.total(ours != self.team.leaders(ours))[0]:
            raise SystemExit(
                "The processes differ in data, options or kind of device; give each machine the same"
            )

    def fraction(self) -> float:
        """Return how much of the schedule has passed."""
        by_time = self.progress.seconds / self.options.seconds if self.options.seconds else 0.0
        return float(max(by_time, (self.progress.real + self.progress.others) / self.options.samples))

    def train(self) -> None:
        """Run to the schedule's end, to early stopping or to an interrupt."""
        p, parent = self.progress, os.getppid()
        where = p.device if p.processes == 1 else f"{p.device} in {p.processes} processes"
        self.team.say(f"Training {p.parameters:,} parameters on {where}, from step {p.steps}")
        clock, saved, loss = time.monotonic(), p.seconds, None
        stopped = False
        for packed in batch.fed(self.recipe, p.real + p.others, p.batch, self.fraction):
            if self.fraction() >= 1 or p.stale >= self.options.patience:
                break
            if stopped:
                self.save()
                raise SystemExit(f"Interrupted at step {p.steps}")
            warmth = max((p.steps + 1) / WARMUP, self.fraction() * 5)  # A short run warms up sooner.
            rate = min(warmth, 1.0, 0.02 + (1 - self.fraction()) / 0.7)
            rate *= TUNING_RATE if self.tuning else 1
            samples = packed.on(self.learner.device)
            latest = self.learner.step(samples, rate, p.steps)
            loss = latest if loss is None else loss.lerp(latest, 0.02)
            stop = self.interrupted or os.getppid() != parent
            stopped = self.count(packed.real, len(samples.tokens), time.monotonic() - clock, stop)
            clock = time.monotonic()
            if self.fraction() * VALIDATIONS >= p.validations + 1:
                p.curve.append({"step": p.steps, "loss": loss.item(), "validation": self.validate()})
                self.report(loss.item(), f", validation {p.curve[-1]['validation']:.3f}")
                clock = time.monotonic()
            if p.seconds - saved > CHECKPOINT_SECONDS:
                self.report(loss.item(), "")
                self.save()
                saved = p.seconds
        if p.stale >= self.options.patience:
            self.team.say(f"Stopping early: {p.stale} validations in a row did not improve")
        self.save()
        (self.work / "progress.json").write_text(json.dumps(asdict(p)))
        self.team.disband(self.learner.model, 0.0 if loss is None else loss.item())

    def count(self, real: int, samples: int, seconds: float, stop: bool) -> bool:
        """Add a step of all processes, whose progress must agree. Return whether any has to stop."""
        p = self.progress
        all_real, all_samples, all_seconds, stops = self.team.total(real, samples, seconds, stop)
        p.steps, p.real, p.others = (
            p.steps + 1,
            p.real + int(all_real),
            p.others + int(all_samples - all_real),
        )
        p.seconds += all_seconds / self.team.size
        return stops > 0

    def validate(self) -> float:
        """Return the validation loss, and keep the weights if it is the best so far."""
        p = self.progress
        p.validations = int(self.fraction() * VALIDATIONS)
        loss = self.team.leaders(self.learner.validate(self.valid) if self.team.leads else 0.0)
        p.stale += 1
        if loss < p.best_loss:
            p.best_loss, p.stale = loss, 0
            self.write(self.learner.average.state_dict(), "best.pt")
        return loss

    def report(self, loss: float, more: str) -> None:
        """Print one line of progress."""
        p, done = self.progress, min(self.fraction(), 1.0)
        self.team.say(
            f"{done:4.0%}  step {p.steps}, loss {loss:.3f}{more}, "
            f"{(p.real + p.others) / p.seconds:.0f} samples/s, {p.seconds * (1 / done - 1) / 60:.0f} min left"
        )

    def parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        """Return what a checkpoint holds the state of."""
        return [self.learner.model, self.learner.average, *self.learner.optimizers]

    def save(self) -> None:
        """Replace the checkpoint."""
        states = [part.state_dict() for part in self.parts()]
        self.write({"progress": asdict(self.progress), "states": states}, "checkpoint.pt")

    def write(self, value: object, name: str) -> None:
        """Replace a file of the leader's work folder."""
        if self.team.leads:
            partial = (self.work / name).with_suffix(".partial")
            torch.save(value, partial)
            partial.replace(self.work / name)

    def load(self) -> Progress:
        """Restore the leader's checkpoint, if there is one."""
        path = self.work / "checkpoint.pt"
        saved = self.team.leaders(path.read_bytes() if path.exists() else None)
        if saved is None:
            return Progress()
        try:
            checkpoint = torch.load(io.BytesIO(saved), map_location="cpu", weights_only=True)
        except (RuntimeError, OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
            raise SystemExit(f"{path} is damaged; delete it to train from the start") from error
        for part, state in zip(self.parts(), checkpoint["states"], strict=True):
            part.load_state_dict(state)
        return Progress(**checkpoint["progress"])


def main() -> None:
    """Train the work folder that the command line names."""
    parser = argparse.ArgumentParser()
    parser.add_argument("work", type=Path)
    for name, kind in {
        "samples": int,
        "seconds": float,
        "patience": int,
        "threads": int,
        "processes": int,
        "device": str,
    }.items():
        parser.add_argument(f"--{name}", type=kind, required=True)
    options = parser.parse_args()
    if options.threads:
        torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    torch.backends.cuda.enable_cudnn_sdp(False)  # It plans anew for each shape.
    run = Run(options)
    for ending in (signal.SIGINT, signal.SIGTERM):  # torchrun passes on either.
        signal.signal(ending, lambda *_: setattr(run, "interrupted", True))
    run.train()


if __name__ == "__main__":
    main()
