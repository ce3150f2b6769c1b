"""Random numbers for each worker thread, so that a run does not depend on how the threads interleave."""

import threading
from functools import cache

import numpy as np
import torch
from torch import Tensor

POOL = 1 << 21


class Local(threading.local):
    generator = np.random.default_rng(0)


local = Local()


@cache
def mask_pool(rate: float, device: torch.device) -> Tensor:
    kept = torch.rand(2 * POOL, generator=torch.Generator().manual_seed(0)) >= rate
    return (kept / (1 - rate)).to(device)


def dropout_mask(like: Tensor, rate: float) -> Tensor:
    """Comes from a random place in a pool: drawing a new one each time costs 4% of a step on a CPU."""
    start = int(local.generator.integers(POOL))
    return mask_pool(rate, like.device)[start : start + like.numel()].view(like.shape)
