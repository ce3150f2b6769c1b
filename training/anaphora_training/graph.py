"""A small builder of ONNX graphs. Each weight keeps its PyTorch name, so that a graph can be trained further."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from .encoder import NORM_EPSILON
from .examples import Array

OPSET = 20
IR_VERSION = 9
RUNTIME_DOMAIN = "com.microsoft"
# With all eight bits, the sums of products overflow on processors that lack VNNI.
LARGEST_WEIGHT = 63
LARGEST_EMBEDDING = 127
# A larger table is rounded to about four bits, in steps of this part of a row's spread. The file's gzip packs them.
LARGE_TABLE = 20_000_000
COARSE_STEP = 0.28


def quantized(weight: Array, largest: int) -> tuple[Array, Array]:
    """Rows as small integers, and the scale of each."""
    scale = (np.maximum(np.abs(weight).max(1), 1e-8) / largest).astype(np.float32)
    return np.round(weight / scale[:, None]).astype(np.int8), scale


def coarsely_quantized(weight: Array) -> tuple[Array, Array]:
    scale = np.maximum(COARSE_STEP * weight.std(1), np.abs(weight).max(1) / LARGEST_EMBEDDING + 1e-8).astype(np.float32)
    return np.round(weight / scale[:, None]).astype(np.int8), scale


class Graph:
    def __init__(self, network: nn.Module, quantize: bool, smoothing: dict[str, Array] | None = None) -> None:
        """`smoothing` has, for some linear layers, a factor for each input that is applied before it is rounded."""
        self.smoothing = smoothing or {}
        self.weights = {name: weight.numpy() for name, weight in network.state_dict().items()}
        self.quantize = quantize
        self.nodes: list[onnx.NodeProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []
        self.constants: dict[str, TensorProto] = {}

    def input(self, name: str, kind: int, *shape: int | str) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, value: Array, name: str | None = None) -> str:
        name = name or f"constant{len(self.constants)}"
        self.constants[name] = numpy_helper.from_array(value, name)
        return name

    def integers(self, value: int | list[int]) -> str:
        return self.constant(np.array(value, np.int64))

    def many(self, operator: str, count: int, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [f"{operator}{len(self.nodes)}.{index}" for index in range(count)]
        self.nodes.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs

    def __call__(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self.many(operator, 1, *inputs, **attributes)[0]

    def add(self, first: str, *others: str) -> str:
        for other in others:
            first = self("Add", first, other)
        return first

    def column(self, table: str, index: int) -> str:
        return self("Gather", table, self.integers(index), axis=1)

    def weight(self, name: str) -> str:
        value = self.weights[name]
        if self.quantize and value.ndim == 2:
            return self("Cast", self.constant(value.astype(np.float16), name), to=TensorProto.FLOAT)
        return self.constant(value, name)

    def linear(self, name: str, rows: str) -> str:
        return self("Gemm", rows, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), transB=1)

    def integer_linear(self, name: str, rows: str) -> str:
        if not self.quantize:
            return self.linear(name, rows)
        factors = self.smoothing.get(name)
        if factors is not None:
            rows = self("Mul", rows, self.constant(factors, f"{name}.weight.smoothing"))
        weight, scale = quantized(self.weights[f"{name}.weight"] / (1 if factors is None else factors), LARGEST_WEIGHT)
        stored = (
            self.constant(weight.T.copy(), f"{name}.weight.transposed"),
            self.constant(scale, f"{name}.weight.scale"),
        )
        return self("DynamicQuantizeMatMul", rows, *stored, "", self.weight(f"{name}.bias"), domain=RUNTIME_DOMAIN)

    def integer_embedding(self, name: str, ids: str) -> str:
        if not self.quantize:
            return self("Gather", self.weight(f"{name}.weight"), ids)
        table = self.weights[f"{name}.weight"]
        weight, scale = coarsely_quantized(table) if table.size > LARGE_TABLE else quantized(table, LARGEST_EMBEDDING)
        rows = self("Cast", self("Gather", self.constant(weight, f"{name}.weight"), ids), to=TensorProto.FLOAT)
        return self("Mul", rows, self("Gather", self.constant(scale[:, None], f"{name}.weight.scale"), ids))

    def norm(self, name: str, rows: str, epsilon: float = NORM_EPSILON) -> str:
        weights = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self("LayerNormalization", rows, *weights, epsilon=epsilon)

    def save(self, path: Path, **outputs: str) -> None:
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None]) for name in outputs]
        graph = helper.make_graph(self.nodes, path.stem, self.inputs, results, list(self.constants.values()))
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION), path)


def read_weight(stored: dict[str, Array], name: str) -> Tensor:
    """A weight as PyTorch holds it, from a graph's constants."""
    value = stored[name] if name in stored else stored[f"{name}.transposed"].T
    if f"{name}.scale" in stored:
        value = value * stored[f"{name}.scale"].reshape(-1, 1)
    return torch.tensor(value * stored.get(f"{name}.smoothing", 1), dtype=torch.float32)
