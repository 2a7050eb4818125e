"""Running a network on a CPU, with ONNX Runtime. PyTorch is needed only once, to compile it."""

from __future__ import annotations

import json
import logging
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from filelock import FileLock
from joblib import cpu_count
from numpy.typing import NDArray

from models.bases import BASES, Base, Name, version_of
from models.batching import Device, Floats, Ints
from models.errors import VisaoError

# Unless this is set before the import, ONNX Runtime reports its use to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

# Raise this when a network would be compiled differently.
_COMPILER_VERSION = 1
# Texts this short do not keep more threads busy.
_MOST_THREADS = 8

logger = logging.getLogger(__name__)


class CpuEncoder:
    def __init__(self, name: Name, adapter: Path | None, cache: Path) -> None:
        self.device: Device = "cpu"
        self._words = _word_vectors(BASES[name])
        path = _compiled(name, adapter, cache / "networks")
        try:
            # The fused kernel for a norm after a sum is slower than the two apart.
            self._session = onnxruntime.InferenceSession(
                path, _options(), ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
            )
        except Exception as error:  # its errors have no narrower base
            raise VisaoError(f"The model file {path} is damaged. Delete it, and Visao will make it again.") from error

    def __call__(self, ids: Ints, mask: Ints) -> Floats:
        outputs: Floats = self._session.run(None, {"words": self._words[ids].astype(np.float32), "mask": mask})[0]
        return outputs


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    cores = min(_MOST_THREADS, cpu_count(only_physical_cores=True))  # within a container's quota
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or cores)
    # Each network has its own threads, which must not spin while the next network runs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Without this, 8-bit products overflow on an x86 CPU that lacks VNNI.
    options.add_session_config_entry("session.x64quantprecision", "1")
    options.enable_mem_pattern = False  # it plans for one shape, and ours always differ
    return options


def _word_vectors(base: Base) -> NDArray[np.floating]:
    """Mapped from the base's file: the table is most of a model, and a language uses little of it."""
    path = base.folder() / "model.safetensors"
    try:
        with path.open("rb") as file:
            header = json.loads(file.read(min(int.from_bytes(file.read(8), "little"), path.stat().st_size)))
            table = next(tensor for name, tensor in header.items() if name.endswith("word_embeddings.weight"))
            dtype = {"F16": np.float16, "F32": np.float32}[table["dtype"]]
            return np.asarray(
                np.memmap(file, dtype, "r", file.tell() + table["data_offsets"][0], tuple(table["shape"]))
            )
    except ValueError as error:
        raise base.damaged() from error


def _compiled(name: Name, adapter: Path | None, folder: Path) -> Path:
    path = folder / f"{name}-{version_of(name, adapter)}-{_COMPILER_VERSION}.onnx"
    if path.exists():
        return path
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not path.exists():
            logger.info("Preparing the %s model for the CPU. This happens once.", name)
            partial = folder / "partial"
            # In a process of its own, which takes PyTorch's memory with it. -P keeps the working folder off its path.
            command = [sys.executable, "-P", "-m", "models.compiling", name, str(partial)]
            command += [str(adapter)] if adapter else []
            done = subprocess.run(command, capture_output=True, text=True)
            if done.returncode:
                cause = done.stderr.strip().rpartition("\n")[2] or "the process was killed; it needs 3 GB of memory"
                raise VisaoError(f"Cannot prepare the {name} model in {folder}: {cause}")
            partial.replace(path)
    return path
