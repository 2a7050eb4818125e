"""Running a network with PyTorch, as a GPU does."""

from __future__ import annotations

import numpy as np
import torch

from models.batching import Device, Floats, Ints
from models.errors import VisaoError
from models.networks import Network


def fastest_dtype(device: Device) -> torch.dtype:
    """bfloat16 where the hardware has it: emulated, it is slower than float32, and mDeBERTa overflows float16."""
    if device == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


class TorchEncoder:
    def __init__(self, network: Network, device: Device) -> None:
        self.device = device
        self._network = network.to(device, fastest_dtype(device))

    @torch.inference_mode()
    def __call__(self, ids: Ints, mask: Ints) -> Floats:
        try:
            outputs = self._network(torch.from_numpy(ids).to(self.device), torch.from_numpy(mask).to(self.device))
            result: Floats = outputs.float().cpu().numpy()
            return result
        except torch.OutOfMemoryError:
            if len(ids) == 1:
                raise VisaoError("The GPU is out of memory. Free some, or set VISAO_DEVICE to cpu.") from None
        # Outside the handler, whose traceback would keep the failed batch's tensors alive.
        half = len(ids) // 2
        return np.concatenate([self(ids[:half], mask[:half]), self(ids[half:], mask[half:])])
