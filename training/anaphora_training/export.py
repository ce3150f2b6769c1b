"""Writes the network as two ONNX graphs, and reads it back. Each function mirrors a `forward` in `network.py`.

The standard tools (transformers 5.27, torch.onnx.export, onnxruntime's quantize_dynamic) make RoBERTa's encoder alone
95.4 MB gzipped, which is more than a whole model file may be. Its standardised vectors then have a cosine of 0.89 to
the true ones, against 0.99 from these graphs. Fine-tuning a model file also needs its weights under their own names.
"""

import json
from dataclasses import asdict
from pathlib import Path

import onnx
from onnx import TensorProto, numpy_helper

from .encoder import Encoder, EncoderShape
from .examples import Array, Sizes
from .graph import RUNTIME_DOMAIN, Graph, read_weight
from .network import Network

INTEGER, FLOAT = TensorProto.INT32, TensorProto.FLOAT


def layer(graph: Graph, name: str, states: str, shape: EncoderShape) -> str:
    batch_axis = graph.integers([0])
    projected = graph("Unsqueeze", graph.integer_linear(f"{name}.query_key_value", states), batch_axis)
    query_key_value = graph.many("Split", 3, projected, axis=2, num_outputs=3)
    attended = graph("MultiHeadAttention", *query_key_value, num_heads=shape.heads, domain=RUNTIME_DOMAIN)
    attended = graph.integer_linear(f"{name}.attention_out", graph("Squeeze", attended, batch_axis))
    states = graph.norm(f"{name}.attention_norm", graph.add(states, attended), shape.epsilon)
    # The approximation is quicker, and its error is lost in that of 8 bits.
    inner = graph("Gelu", graph.integer_linear(f"{name}.up", states), approximate="tanh" if graph.quantize else "none")
    summed = graph.add(states, graph.integer_linear(f"{name}.down", inner))
    return graph.norm(f"{name}.out_norm", summed, shape.epsilon)


def export_reader(network: Network, path: Path, quantize: bool, smoothing: dict[str, Array] | None) -> None:
    """From one window's pieces to its word vectors and the scores of its spans."""
    graph, sizes, shape = Graph(network, quantize, smoothing), network.sizes, network.encoder.shape
    pieces = graph.input("pieces", INTEGER, "pieces")
    features = graph.input("features", FLOAT, "pieces", sizes.word_features)
    word_pieces = graph.input("word_pieces", INTEGER, "words", 2)
    spans = graph.input("spans", INTEGER, "spans", 3)
    span_features = graph.input("span_features", FLOAT, "spans", sizes.span_features)

    positions = graph("Slice", graph.weight("encoder.positions.weight"), graph.integers([0]), graph("Shape", pieces))
    embedded = graph.add(graph.integer_embedding("encoder.pieces", pieces), positions)
    states = graph.norm("encoder.norm", embedded, shape.epsilon)
    for depth in range(shape.layers):
        if depth == shape.frozen:
            states = graph.add(states, graph.linear("features_below", features))
        states = layer(graph, f"encoder.layers.{depth}", states, shape)
    first, last = graph.column(word_pieces, 0), graph.column(word_pieces, 1)
    above = graph.linear("features_above", graph("Gather", features, first))
    words = graph.norm("word_norm", graph.add(graph("Gather", states, first), graph("Gather", states, last), above))

    roles = graph.many("Split", 3, graph.linear("spans.ends", words), axis=1, num_outputs=3)
    ends = [graph("Gather", role, graph.column(spans, index)) for index, role in enumerate(roles)]
    hidden = graph("Relu", graph.add(graph.linear("spans.features", span_features), *ends))
    span_scores = graph.linear("spans.out", graph("Relu", graph.linear("spans.middle", hidden)))
    head_scores, possessive_scores = graph.linear("heads", words), graph.linear("possessive", words)
    graph.save(path, words=words, span_scores=span_scores, head_scores=head_scores, possessive_scores=possessive_scores)


def export_linker(network: Network, path: Path, quantize: bool) -> None:
    """From a window's mentions to their vectors, their types and the scores of their antecedents."""
    graph, sizes, hidden = Graph(network, quantize), network.sizes, network.encoder.shape.hidden
    words = graph.input("words", FLOAT, "words", hidden)
    mentions = graph.input("mentions", INTEGER, "mentions", 3)
    mention_features = graph.input("mention_features", FLOAT, "mentions", sizes.mention_features)
    memory = graph.input("memory", FLOAT, "remembered", hidden)
    pairs = graph.input("pairs", INTEGER, "pairs", 2)
    pair_features = graph.input("pair_features", FLOAT, "pairs", sizes.pair_features)
    same_window = graph.input("same_window", FLOAT, "pairs", 1)

    ends = graph.integer_linear("mentions.ends", graph("Flatten", graph("Gather", words, mentions)))
    summed = graph.add(ends, graph.linear("mentions.features", mention_features))
    inner = graph.integer_linear("mentions.inner", graph("Gelu", summed))
    vectors = graph.norm("mentions.norm", graph.add(summed, inner))

    sources = vectors, graph("Concat", vectors, memory, axis=0)
    rows = graph.column(pairs, 0), graph.column(pairs, 1)

    def side(name: str, column: int) -> str:
        return graph("Gather", graph.linear(f"pairs.{name}", sources[column]), rows[column])

    product = graph("Mul", side("query", 0), side("key", 1))
    evidence = graph.add(
        graph.linear("pairs.product", product),
        graph.linear("pairs.features", pair_features),
        graph.linear("pairs.same_window", same_window),
    )
    joined = graph("Relu", graph.add(evidence, side("anaphor", 0), side("antecedent", 1)))
    scores = graph.linear("pairs.out", graph("Relu", graph.linear("pairs.middle", joined)))
    scores = graph("Sub", graph.add(scores, graph.linear("pairs.similarity", product)), side("novelty", 0))
    graph.save(path, vectors=vectors, type_scores=graph.linear("mentions.types", vectors), pair_scores=scores)


def export(network: Network, folder: Path, quantize: bool, smoothing: dict[str, Array] | None = None) -> None:
    export_reader(network, folder / "reader.onnx", quantize, smoothing)
    export_linker(network, folder / "linker.onnx", quantize)
    (folder / "shape.json").write_text(json.dumps(asdict(network.encoder.shape)), encoding="utf-8")


def load_exported(folder: Path, sizes: Sizes) -> Network:
    shape = EncoderShape(**json.loads((folder / "shape.json").read_text(encoding="utf-8")))
    stored = {
        constant.name: numpy_helper.to_array(constant)
        for file in ("reader.onnx", "linker.onnx")
        for constant in onnx.load(folder / file).graph.initializer
    }
    network = Network(Encoder(shape), sizes)
    # Version 1 has no output for "her", so that starts afresh.
    fresh = {} if "possessive.bias" in stored else network.possessive.state_dict(prefix="possessive.")
    weights = {name: read_weight(stored, name) for name in network.state_dict() if name not in fresh}
    network.load_state_dict(weights | fresh)
    return network
