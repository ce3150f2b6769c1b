import pytest
import torch

from anaphora_training.encoder import Encoder, EncoderShape
from anaphora_training.examples import Sizes
from anaphora_training.network import Network

SIZES = Sizes(
    9, 7, 8, 6, head_roles=3, schemes=3, types=10, open_piece=1, close_piece=2, mask_piece=3, window_pieces=30
)


@pytest.fixture
def network() -> Network:
    torch.manual_seed(0)
    network = Network(Encoder(EncoderShape(50, 32, hidden=16, inner=32, heads=2, layers=3, frozen=1)), SIZES)
    # Some weights start at zero, which would hide a part that the export leaves out.
    for weight in network.parameters():
        weight.data += 0.05 * torch.randn_like(weight)
    return network.eval().requires_grad_(False)
