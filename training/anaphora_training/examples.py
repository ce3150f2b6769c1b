"""Reads the examples that `src/train/neural/example-files.ts` writes. Nothing here knows about text."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORMAT_VERSION = 2

Array = NDArray[Any]


@dataclass(frozen=True)
class Sizes:
    """How many values each kind of input and output takes, and the pieces that frame a window."""

    word_features: int
    span_features: int
    mention_features: int
    pair_features: int
    head_roles: int
    schemes: int
    types: int
    open_piece: int
    close_piece: int
    mask_piece: int
    window_pieces: int


@dataclass(frozen=True)
class Annotation:
    """One annotation of a document. Mentions are in reading order, and pairs in order of anaphor.

    A corpus's labels are 0 or 1. A teacher's are floats: its probabilities.
    """

    scheme: int
    span_labels: Array  # [spans], or empty where the corpus does not mark every mention
    mentions: Array  # [mentions, 3]: first word, last word, head
    mention_features: Array  # [mentions, features]
    types: Array  # [mentions], -1 where unknown
    may_be_new: Array  # [mentions]
    pair_starts: Array  # [mentions + 1]
    antecedents: Array  # [pairs]
    pair_features: Array  # [pairs, features]
    pair_labels: Array  # [pairs]


@dataclass(frozen=True)
class Example:
    """A document. A window holds whole segments, and no span crosses from one segment into the next."""

    pieces: Array  # [pieces]
    word_starts: Array  # [words + 1], in pieces
    word_features: Array  # [words, features]
    segment_starts: Array  # [segments + 1], in words
    spans: Array  # [spans, 3]: first word, last word, head; in order of first word
    span_features: Array  # [spans, features]
    head_choices: Array  # [choices, 4]: a mention's first word, one of its words, its role, 1 if it is the head
    possessives: Array  # [words, 2]: a "her", and 1 if it is a possessive
    annotations: list[Annotation]


@dataclass(frozen=True)
class Corpus:
    name: str
    shares: list[float]
    """Its part of the training text, relative to the other corpora: in the run's first stage, and in its last."""
    documents: list[list[Example]]
    """For each document its copies, which differ in their names, speakers and capitals."""


@dataclass(frozen=True)
class Dataset:
    sizes: Sizes
    train: list[Corpus]
    dev: list[Corpus]


def read_dataset(folder: Path) -> Dataset:
    index = json.loads((folder / "examples.json").read_text(encoding="utf-8"))
    if index["version"] != FORMAT_VERSION:
        raise ValueError(f"{folder} holds examples of version {index['version']}, not {FORMAT_VERSION}.")
    content = np.memmap(folder / "examples.bin", dtype=np.uint8, mode="r")

    def arrays(places: dict[str, Any]) -> dict[str, Array]:
        return {
            name: np.ndarray(place["shape"], place["type"], content, place["offset"]) for name, place in places.items()
        }

    def example(entry: dict[str, Any]) -> Example:
        annotations = [Annotation(scheme=each["scheme"], **arrays(each["arrays"])) for each in entry["annotations"]]
        return Example(annotations=annotations, **arrays(entry["arrays"]))

    def corpora(entries: list[dict[str, Any]]) -> list[Corpus]:
        return [
            Corpus(each["name"], each["shares"], [[example(copy) for copy in copies] for copies in each["documents"]])
            for each in entries
        ]

    return Dataset(Sizes(**index["sizes"]), corpora(index["train"]), corpora(index["dev"]))
