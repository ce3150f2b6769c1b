"""Cuts documents into windows, and deals them out so that each corpus gets its share."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from torch import Tensor

from .examples import Annotation, Corpus, Example

BATCH_WINDOWS = 1.1
EXCERPT_CHANCE = 0.2
FURTHER_ANNOTATION_CHANCE = 0.4
PASSES_PER_CORPUS = 3


@dataclass
class Pass:
    """One pass through a document. Mentions of earlier windows are remembered as vectors, without gradients."""

    example: Example
    annotations: list[Annotation]
    memory: dict[int, Tensor] = field(default_factory=dict)
    """For each of `annotations`, by position: [mentions, hidden]."""


@dataclass(frozen=True)
class Window:
    document: Pass
    start: int
    end: int
    horizon: int
    """The first word that an antecedent may begin at."""

    @property
    def piece_count(self) -> int:
        starts = self.document.example.word_starts
        return int(starts[self.end] - starts[self.start])


def cut(example: Example, most: int, chance: random.Random | None = None) -> Iterator[Window]:
    """The windows of a document, in order. With `chance` they fall differently on each pass."""
    first, *further = example.annotations
    kept = [each for each in further if chance and chance.random() < FURTHER_ANNOTATION_CHANCE]
    document = Pass(example, [first, *kept])
    offsets = example.word_starts[example.segment_starts]
    is_long = offsets[-1] > most
    segment = 0
    while segment < len(offsets) - 1:
        size, start, horizon = most, int(example.segment_starts[segment]), 0
        if chance and is_long and segment == 0:
            size = chance.randint(most // 8, most)
        elif chance and is_long and chance.random() < EXCERPT_CHANCE:
            # Corpora have no short texts, but users do: read a few sentences as if they were all there is.
            size, horizon = chance.randint(most // 16, most // 4), start
        segment = max(segment + 1, int(np.searchsorted(offsets, offsets[segment] + size, "right")) - 1)
        yield Window(document, start, int(example.segment_starts[segment]), horizon)


def endless_windows(corpus: Corpus, most: int, chance: random.Random) -> Iterator[Window]:
    """Takes turns among a few documents, so that successive steps differ while remembered vectors stay fresh."""

    def examples() -> Iterator[Example]:
        while True:
            for copies in chance.sample(corpus.documents, len(corpus.documents)):
                yield chance.choice(copies)

    queue = examples()
    readers = [(window for example in queue for window in cut(example, most, chance)) for _ in range(PASSES_PER_CORPUS)]
    while True:
        for reader in readers:
            yield next(reader)


def batches(corpora: list[Corpus], most: int, chance: random.Random, stage: int = 0) -> Iterator[list[Window]]:
    """Lists of windows with about `most` pieces in all, which is also the most that one window has."""
    sources = [endless_windows(corpus, most, chance) for corpus in corpora]
    served = [0.0] * len(corpora)
    batch: list[Window] = []
    while True:
        neediest = served.index(min(served))
        window = next(sources[neediest])
        served[neediest] += window.piece_count / corpora[neediest].shares[stage]
        if batch and sum(each.piece_count for each in batch) + window.piece_count / 2 > BATCH_WINDOWS * most:
            yield batch
            batch = []
        batch.append(window)
