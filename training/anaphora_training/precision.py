"""bfloat16 is several times as fast as 32 bits where the hardware has it, and far slower elsewhere."""

import torch


def has_bfloat16(device: torch.device) -> bool:
    return bool(torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported())


def mixed_precision(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device))
