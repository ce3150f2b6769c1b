"""A few of RoBERTa's dimensions are far larger than the rest, and would drown them in the heads and in 8 bits."""

import random
from contextlib import ExitStack
from functools import partial
from itertools import islice

import torch
from torch import Tensor, nn

from .encoder import Layer
from .examples import Array, Dataset
from .loss import Objective
from .network import Network
from .precision import mixed_precision
from .windows import batches

SAMPLE_BATCHES = 6
# Smoothing costs a pass over each input. It takes the cosine between RoBERTa's 8-bit and true vectors from 0.85 to
# 0.99; narrower encoders lose nothing without it.
SMOOTHED_WIDTH = 768
SMOOTHING_STRENGTH = 0.65


def read_sample(network: Network, dataset: Dataset) -> None:
    """Runs the encoder over some training text, for the hooks that watch it."""
    objective = Objective(network.eval())
    source = batches(dataset.train, dataset.sizes.window_pieces, random.Random(0))
    with torch.no_grad(), mixed_precision(objective.device):
        for windows in islice(source, SAMPLE_BATCHES):
            objective.encode(windows)


def standardize(network: Network, dataset: Dataset) -> None:
    """Gives each of the encoder's outputs the same mean and spread."""
    last = network.encoder.layers[-1]
    assert isinstance(last, Layer)
    outputs: list[Tensor] = []
    with last.register_forward_hook(lambda _layer, _inputs, output: outputs.append(output.float())):
        read_sample(network, dataset)
    spread, mean = torch.std_mean(torch.cat(outputs), 0)
    last.out_norm.weight.data /= 2 * spread
    last.out_norm.bias.data = (last.out_norm.bias.data - mean) / (2 * spread)


def smoothing_factors(network: Network, dataset: Dataset) -> dict[str, Array]:
    """For each linear layer, factors that shrink its largest inputs, as in SmoothQuant (Xiao et al., 2023)."""
    if network.encoder.shape.hidden < SMOOTHED_WIDTH:
        return {}
    peaks: dict[str, Tensor] = {}

    def watch(name: str, _layer: nn.Module, inputs: tuple[Tensor]) -> None:
        peak = inputs[0].abs().amax(0).float()
        peaks[name] = torch.maximum(peak, peaks.get(name, peak))

    with ExitStack() as hooks:
        for name, layer in network.encoder.named_modules(prefix="encoder"):
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(partial(watch, name)))
        read_sample(network, dataset)
    excess = {name: (peak / peak.median()).clamp(min=1) for name, peak in peaks.items()}
    return {name: (ratio**-SMOOTHING_STRENGTH).numpy() for name, ratio in excess.items()}
