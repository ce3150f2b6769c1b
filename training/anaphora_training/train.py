"""The training loop. Its schedule follows the clock, or a count of steps where a run must be repeatable."""

import copy
import random
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn

from .dropout import local
from .examples import Corpus, Dataset
from .loss import Objective
from .network import Network
from .optimizer import Gradients, clipped, make_shards
from .precision import has_bfloat16, mixed_precision
from .windows import batches, cut

# Each takes one batch of a step. Two with a thread each are faster than one with two threads.
WORKERS = 2
HEAD_RATE_RATIO = 10
GREATEST_HEAD_RATE = 1e-3
WARM_UP = 0.04
LAST_STAGE = 0.7
CHECKPOINT_SECONDS = 240


@dataclass(frozen=True)
class Settings:
    minutes: float
    learning_rate: float
    seed: int
    steps: int | None = None
    """If given, the run's length, whatever `minutes` says."""


@dataclass(frozen=True)
class Listener:
    progress: Callable[[float], None]
    report: Callable[[str], None]


def evaluate(network: Network, corpus: Corpus) -> str:
    objective = Objective(network.eval())
    with torch.no_grad(), mixed_precision(objective.device):
        for example, *_ in corpus.documents:
            objective(list(cut(example, network.sizes.window_pieces)))
    return objective.summary()


class Worker:
    def __init__(self, network: Network, dataset: Dataset, seed: str) -> None:
        chance = random.Random(seed)
        self.objective = Objective(network)
        self.generator = np.random.default_rng(chance.getrandbits(64))
        self.sources = [batches(dataset.train, dataset.sizes.window_pieces, chance, stage) for stage in (0, 1)]
        self.trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
        self.pieces = 0

    def gradients(self, done: float) -> tuple[Gradients, float]:
        local.generator = self.generator
        windows = next(self.sources[done >= LAST_STAGE])
        self.pieces = sum(window.piece_count for window in windows)
        with mixed_precision(self.objective.device):
            loss = self.objective(windows) / self.objective.network.sizes.window_pieces
        if not loss.requires_grad:
            return {}, 1.0
        found = torch.autograd.grad(loss, list(self.trained.values()), allow_unused=True)
        return clipped({name: each for name, each in zip(self.trained, found, strict=True) if each is not None})


def train(network: Network, dataset: Dataset, settings: Settings, checkpoint: Path, listener: Listener) -> None:
    """Trains in place, going on from `checkpoint` if it exists."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    working = copy.deepcopy(network).to(device).train()
    head_rate = min(HEAD_RATE_RATIO * settings.learning_rate, GREATEST_HEAD_RATE)
    shards = make_shards(working, WORKERS, settings.learning_rate, head_rate)
    if has_bfloat16(device):
        for module in working.encoder.modules():
            if isinstance(module, nn.Linear):
                module.to(torch.bfloat16)
    done, steps, pieces = 0.0, 0, 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=device)
        for shard in shards:
            shard.restore(state["weights"])
        done, steps, pieces = state["done"], state["steps"], state["pieces"]
        listener.report(f"Resuming at {done:.0%}.")
    workers = [Worker(working, dataset, f"{settings.seed} {steps} {worker}") for worker in range(WORKERS)]

    def save() -> None:
        weights = {name: each for shard in shards for name, each in shard.state().items()}
        draft = checkpoint.with_suffix(".partial")
        torch.save({"weights": weights, "done": done, "steps": steps, "pieces": pieces}, draft)
        draft.replace(checkpoint)
        first, *others = (worker.objective for worker in workers)
        for other in others:
            first.counts, other.counts = first.counts + other.counts, Counter()
        listener.report(f"{done:.0%}: {steps} steps, {pieces} pieces; training F1: {first.summary()}")

    threads = max(1, torch.get_num_threads() // WORKERS)
    saved = clock = time.monotonic()
    with ThreadPoolExecutor(WORKERS, initializer=torch.set_num_threads, initargs=(threads,)) as pool:
        while done < 1:
            results = list(pool.map(Worker.gradients, workers, [done] * WORKERS))
            schedule = min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            for update in [pool.submit(shard.update, results, schedule) for shard in shards]:
                update.result()
            steps += 1
            pieces += sum(worker.pieces for worker in workers)
            previous, clock = clock, time.monotonic()
            done = steps / settings.steps if settings.steps else done + (clock - previous) / 60 / settings.minutes
            done = min(done, 1.0)
            listener.progress(done)
            if done == 1 or clock - saved > CHECKPOINT_SECONDS:
                save()
                saved = clock
    network.load_state_dict({name: exact for shard in shards for name, exact in shard.exact.items()}, strict=False)
