"""Halves a network's file."""

from pathlib import Path

import numpy as np
import onnx


def store_in_16_bits(path: Path) -> None:
    """OpenCV widens the weights as it loads them, and works in 32 bits as before."""
    model = onnx.load(path)
    kernels = {node.input[1] for node in model.graph.node if node.op_type == "Conv"}
    for weights in (it for it in model.graph.initializer if it.name in kernels):
        halved = onnx.numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(onnx.numpy_helper.from_array(halved, weights.name))
    onnx.save(model, path)
