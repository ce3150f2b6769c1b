"""A BERT or RoBERTa encoder that reads several windows at once without padding."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from .dropout import dropout_mask

NORM_EPSILON = 1e-12
DROPOUT = 0.1


@dataclass(frozen=True)
class EncoderShape:
    vocabulary: int
    positions: int
    hidden: int
    inner: int
    heads: int
    layers: int
    frozen: int
    """How many of the lowest layers keep their pretrained weights. Word features enter above them."""
    epsilon: float = NORM_EPSILON
    pair_hidden: int = 128
    """The width of the layers that score pairs of mentions."""


def add_with_dropout(states: Tensor, update: Tensor, active: bool) -> Tensor:
    return torch.addcmul(states, update, dropout_mask(update, DROPOUT)) if active else states + update


class Layer(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.query_key_value = nn.Linear(shape.hidden, 3 * shape.hidden)
        self.attention_out = nn.Linear(shape.hidden, shape.hidden)
        self.attention_norm = nn.LayerNorm(shape.hidden, shape.epsilon)
        self.up = nn.Linear(shape.hidden, shape.inner)
        self.down = nn.Linear(shape.inner, shape.hidden)
        self.out_norm = nn.LayerNorm(shape.hidden, shape.epsilon)

    def attend(self, window: Tensor) -> Tensor:
        length = len(window)
        query, key, value = window.view(length, 3, self.heads, -1).permute(1, 2, 0, 3)  # [heads, pieces, size]
        # On a CPU this is faster than scaled_dot_product_attention.
        weights = torch.softmax((query * query.shape[-1] ** -0.5) @ key.transpose(1, 2), -1)
        attended: Tensor = weights @ value
        return attended.transpose(0, 1).reshape(length, -1)

    def forward(self, states: Tensor, lengths: list[int], dropout: bool) -> Tensor:
        attended = torch.cat([self.attend(window) for window in self.query_key_value(states).split(lengths)])
        states = self.attention_norm(add_with_dropout(states, self.attention_out(attended), dropout))
        inner = functional.gelu(self.up(states))
        output: Tensor = self.out_norm(add_with_dropout(states, self.down(inner), dropout))
        return output


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.shape = shape
        self.pieces = nn.Embedding(shape.vocabulary, shape.hidden)
        self.positions = nn.Embedding(shape.positions, shape.hidden)
        self.norm = nn.LayerNorm(shape.hidden, shape.epsilon)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        for part in (self.pieces, self.positions, self.norm, self.layers[: shape.frozen]):
            part.requires_grad_(False)

    def forward(self, pieces: Tensor, features: Tensor, lengths: list[int]) -> Tensor:
        """`pieces` [pieces] and `features` [pieces, hidden] hold windows of the given lengths, end to end."""
        positions = torch.cat([torch.arange(length, device=pieces.device) for length in lengths])
        states: Tensor = self.norm(self.pieces(pieces) + self.positions(positions))
        for depth, layer in enumerate(self.layers):
            if depth == self.shape.frozen:
                states = states + features
            states = layer(states, lengths, self.training and depth >= self.shape.frozen)
        return states  # [pieces, hidden]


def pretrained_file(name: str, file: str) -> Path:
    """A file of a model that is named as on Hugging Face, or by its folder."""
    return Path(name, file) if Path(name).is_dir() else Path(hf_hub_download(name, file))


def load_pretrained(name: str, frozen_share: float) -> Encoder:
    config = json.loads(pretrained_file(name, "config.json").read_text(encoding="utf-8"))
    family = config.get("model_type")
    if family not in ("bert", "roberta") or config.get("hidden_act") != "gelu":
        raise ValueError(f'{name} is a "{family}" model, but a BERT or RoBERTa encoder with GELU is needed.')
    first_position = config["pad_token_id"] + 1 if family == "roberta" else 0
    shape = EncoderShape(
        vocabulary=config["vocab_size"],
        positions=config["max_position_embeddings"] - first_position,
        hidden=config["hidden_size"],
        inner=config["intermediate_size"],
        heads=config["num_attention_heads"],
        layers=config["num_hidden_layers"],
        frozen=round(frozen_share * config["num_hidden_layers"]),
        epsilon=config["layer_norm_eps"],
        pair_hidden=max(128, config["hidden_size"] // 3),
    )
    source = {
        key.removeprefix(f"{family}.").replace(".gamma", ".weight").replace(".beta", ".bias"): value
        for key, value in load_file(pretrained_file(name, "model.safetensors")).items()
    }
    first_segment = source["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "pieces.weight": source["embeddings.word_embeddings.weight"],
        "positions.weight": source["embeddings.position_embeddings.weight"][first_position:] + first_segment,
    }
    layer_parts = {
        "query_key_value": ["attention.self.query", "attention.self.key", "attention.self.value"],
        "attention_out": ["attention.output.dense"],
        "attention_norm": ["attention.output.LayerNorm"],
        "up": ["intermediate.dense"],
        "down": ["output.dense"],
        "out_norm": ["output.LayerNorm"],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for depth in range(shape.layers):
            for ours, theirs in layer_parts.items():
                parts = [source[f"encoder.layer.{depth}.{part}.{kind}"] for part in theirs]
                weights[f"layers.{depth}.{ours}.{kind}"] = torch.cat(parts)
    encoder = Encoder(shape)
    encoder.load_state_dict(weights)
    return encoder
