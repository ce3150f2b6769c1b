"""AdamW over 32-bit copies of the weights, in shards that workers update side by side."""

import torch
from torch import Tensor, nn

GREATEST_NORM = 1.0

Gradients = dict[str, Tensor]


def clipped(gradients: Gradients) -> tuple[Gradients, float]:
    """The gradients, and the factor that brings their norm within bounds."""
    norm = sum(float(gradient.norm()) ** 2 for gradient in gradients.values()) ** 0.5
    return gradients, GREATEST_NORM / max(norm, GREATEST_NORM)


class Shard:
    """Some of the trained weights. The network itself may hold them in bfloat16, which small updates would not move."""

    def __init__(self, weights: dict[str, nn.Parameter], peaks: dict[str, float]) -> None:
        self.weights = weights
        self.peaks = peaks
        self.exact = {name: weight.detach().clone() for name, weight in weights.items()}
        self.optimizers = {
            name: torch.optim.AdamW([exact], betas=(0.9, 0.99), weight_decay=0.02, fused=True)
            for name, exact in self.exact.items()
        }

    def update(self, results: list[tuple[Gradients, float]], schedule: float) -> None:
        """One weight at a time, so that it stays in the processor's cache."""
        for name, exact in self.exact.items():
            parts = [(gradients[name], factor) for gradients, factor in results if name in gradients]
            if not parts:
                continue
            (first, factor), *others = parts
            exact.grad = first.float().mul_(factor)
            for gradient, factor in others:
                exact.grad.add_(gradient, alpha=factor)
            self.optimizers[name].param_groups[0]["lr"] = self.peaks[name] * schedule
            self.optimizers[name].step()
            exact.grad = None
            self.weights[name].data.copy_(exact)

    def state(self) -> dict[str, object]:
        return {name: (exact, self.optimizers[name].state_dict()) for name, exact in self.exact.items()}

    def restore(self, state: dict[str, tuple[Tensor, dict[str, object]]]) -> None:
        for name, exact in self.exact.items():
            exact.copy_(state[name][0])
            self.optimizers[name].load_state_dict(state[name][1])
            self.weights[name].data.copy_(exact)


def make_shards(network: nn.Module, count: int, encoder_rate: float, head_rate: float) -> list[Shard]:
    trained = [(name, weight) for name, weight in network.named_parameters() if weight.requires_grad]
    trained.sort(key=lambda named: named[1].numel())
    peaks = {name: encoder_rate if name.startswith("encoder.") else head_rate for name, _ in trained}
    return [Shard(dict(trained[shard::count]), peaks) for shard in range(count)]
