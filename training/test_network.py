"""Checks on a tiny random network that the ONNX graphs compute what PyTorch does."""

from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch
from conftest import SIZES
from torch import Tensor

from anaphora_training.export import export, load_exported
from anaphora_training.network import Network, multi_hot

SMOOTHING = {"encoder.layers.1.up": np.linspace(0.3, 1, 16, dtype=np.float32)}


def run(path: Path, **inputs: Tensor) -> list[Tensor]:
    feeds = {name: (value if value.is_floating_point() else value.int()).numpy() for name, value in inputs.items()}
    return [torch.from_numpy(output) for output in onnxruntime.InferenceSession(str(path)).run(None, feeds)]


@pytest.mark.parametrize(("quantize", "tolerance"), [(False, 1e-4), (True, 0.15)])
def test_graphs_match_the_network(network: Network, tmp_path: Path, quantize: bool, tolerance: float) -> None:
    export(network, tmp_path, quantize, SMOOTHING)
    pieces, features = torch.randint(50, (12,)), torch.randint(9, (12, 2))
    word_pieces = torch.tensor([[1, 1], [2, 4], [5, 5], [6, 7], [8, 10]])
    spans, span_features, mention_features = (
        torch.randint(5, (4, 3)),
        torch.randint(7, (4, 2)),
        torch.randint(8, (4, 2)),
    )
    memory, pair_features = torch.randn(2, 16), torch.randint(6, (3, 2))
    pairs, same_window = torch.tensor([[1, 0], [3, 2], [3, 5]]), torch.tensor([1.0, 1.0, 0.0])

    words = network(pieces, features, word_pieces, [12])
    vectors = network.mentions(words, spans, mention_features)
    scores = network.pairs(torch.cat([vectors, memory]), pairs, pair_features, same_window)
    expected = [words, network.spans(words, spans, span_features), network.heads(words), network.possessive(words)]
    expected += [vectors, network.mentions.types(vectors), scores[:, None]]

    found = run(
        tmp_path / "reader.onnx",
        pieces=pieces,
        features=multi_hot(features, 9),
        word_pieces=word_pieces,
        spans=spans,
        span_features=multi_hot(span_features, 7),
    )
    found += run(
        tmp_path / "linker.onnx",
        words=words,
        mentions=spans,
        mention_features=multi_hot(mention_features, 8),
        memory=memory,
        pairs=pairs,
        pair_features=multi_hot(pair_features, 6),
        same_window=same_window[:, None],
    )
    torch.testing.assert_close(found, expected, atol=tolerance, rtol=0)


def test_windows_in_one_batch_do_not_see_each_other(network: Network) -> None:
    pieces, features = torch.randint(50, (9,)), torch.randn(9, 16)
    together = network.encoder(pieces, features, [4, 5])
    torch.testing.assert_close(together[4:], network.encoder(pieces[4:], features[4:], [5]))


def test_an_export_can_be_read_back(network: Network, tmp_path: Path) -> None:
    export(network, tmp_path, True, SMOOTHING)
    torch.testing.assert_close(load_exported(tmp_path, SIZES).state_dict(), network.state_dict(), atol=0.02, rtol=0)
