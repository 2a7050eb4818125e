"""Compiling a network for a CPU: to ONNX, with 8-bit weights. `python -m models.compiling NAME OUT [ADAPTER]`."""

from __future__ import annotations

import io
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import numpy as np
import onnx
import torch
from onnx.helper import make_node, make_opsetid
from onnx.numpy_helper import from_array, to_array

from models.bases import Name
from models.errors import VisaoError
from models.networks import Network, load_network

_OPSET = 20
_RUNTIME_OPS = "com.microsoft"
_LEVELS = 127  # on each side of zero
# A layer with fewer outputs is a head: cheap, and its rounding would reach the result directly.
_LEAST_OUTPUTS = 256
_CONSTANTS = {"one": np.float32(1), "zero": np.uint8(_LEVELS + 1), "levels": np.float32(_LEVELS), "last": [-1]}


def export(network: Network) -> onnx.ModelProto:
    """The graph takes word vectors and a mask."""
    words = torch.zeros(2, 9, network.encoder.config.hidden_size)
    mask = (torch.arange(9) < torch.tensor([[9], [5]])).long()
    network.words = torch.nn.Identity()
    file = io.BytesIO()
    with torch.no_grad(), warnings.catch_warnings(action="ignore"):
        network(words, mask)  # fills the caches that the trace should hold as constants
        torch.onnx.export(
            network,
            (words, mask),
            file,  # type: ignore[arg-type]
            dynamo=False,  # tracing takes seconds where the other exporter takes minutes
            opset_version=_OPSET,
            input_names=["words", "mask"],
            dynamic_axes={name: {0: "texts", 1: "tokens"} for name in ("words", "mask")},
        )
    return onnx.load_from_string(file.getvalue())


def quantise(model: onnx.ModelProto) -> None:
    """Multiply in 8 bits, with a scale for each output and each token.

    ONNX Runtime's own quantiser has one scale for all tokens. A few tokens' values are huge, so that makes five times
    the error, and a text's result depends on the others in its batch.
    """
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    nodes: list[onnx.NodeProto] = []
    quantised: set[str] = set()
    for node in graph.node:
        weight = weights.get(node.input[1]) if node.op_type == "MatMul" else None
        if weight is None or len(weight.dims) != 2 or weight.dims[1] < _LEAST_OUTPUTS:
            nodes.append(node)
            continue
        states, out = node.input[0], node.output[0]
        if states not in quantised:
            quantised.add(states)
            nodes += _quantise_tokens(states)
        matrix = to_array(weight)
        steps = abs(matrix).max(0) / _LEVELS
        weight.CopyFrom(from_array(np.rint(matrix / steps).astype(np.int8), weight.name))
        graph.initializer.append(from_array(steps, f"{weight.name}.steps"))
        factors = [f"{states}.bytes", weight.name, "one", f"{weight.name}.steps", "zero"]
        nodes.append(make_node("MatMulIntegerToFloat", factors, [f"{out}.unscaled"], domain=_RUNTIME_OPS))
        nodes.append(make_node("Mul", [f"{out}.unscaled", f"{states}.step"], [out]))
    graph.ClearField("node")
    graph.node.extend(nodes)
    graph.initializer.extend(from_array(np.array(value), name) for name, value in _CONSTANTS.items())
    model.opset_import.append(make_opsetid(_RUNTIME_OPS, 1))


def _quantise_tokens(states: str) -> Iterator[onnx.NodeProto]:
    yield make_node("Abs", [states], [f"{states}.sizes"])
    yield make_node("ReduceMax", [f"{states}.sizes", "last"], [f"{states}.largest"])
    yield make_node("Div", [f"{states}.largest", "levels"], [f"{states}.step"])
    yield make_node("Div", [states, f"{states}.step"], [f"{states}.scaled"])
    yield make_node("QuantizeLinear", [f"{states}.scaled", "one", "zero"], [f"{states}.bytes"])


def main(name: str, out: str, adapter: str | None = None) -> None:
    try:
        model = export(load_network(cast(Name, name), Path(adapter) if adapter else None))
        quantise(model)
        onnx.save(model, out, format="protobuf")
    except (VisaoError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
