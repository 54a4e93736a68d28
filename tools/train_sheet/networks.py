"""The cube network and the pencil network."""

from copy import deepcopy
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from tableside_vision.read.sheet import nets
from tools.train_dice.half import store_in_16_bits

TRAINED_SIZE = 0.15
"""About the root mean square at which the optimiser holds an inner layer's weights."""


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = _layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


def cube_network() -> nn.Module:
    """Each coarse cell answers for its four quarters."""
    head = nn.Conv2d(96, 4 * nets.MAPS, 1)
    with torch.no_grad():
        head.weight *= 0.1
        head.bias.zero_()[:12] = -4  # nearly every cell is empty
    body = [_layer(6, 24, 2), _layer(24, 48, 2), _Residual(48), _layer(48, 96, 2)]
    return nn.Sequential(*body, *(_Residual(96) for _ in range(3)), head)


def pencil_network() -> nn.Module:
    body = [_layer(3, 16), _layer(16, 24, 2), _layer(24, 40, 2), _layer(40, 48, 2)]
    return nn.Sequential(*body, nn.Conv2d(48, 1, nets.CIRCLE_CROP // 8))


def export(network: nn.Module, path: Path) -> None:
    torch.onnx.export(
        deepcopy(network).to("cpu", memory_format=torch.contiguous_format).eval(),
        (torch.zeros(1, network[0][0].in_channels, 16, 16),),
        path,
        input_names=["input"],
        output_names=["maps"],
        dynamic_axes={"input": {0: "batch", 2: "height", 3: "width"}},
        opset_version=11,
        dynamo=False,
    )
    store_in_16_bits(path)


@torch.no_grad()
def adopt(network: nn.Module, path: Path, batch: Tensor) -> None:
    """Take the weights of an exported network. Export folds the batch norms in, and `batch` unfolds them."""
    graph = onnx.load(path).graph
    stored = {it.name: batch.new_tensor(onnx.numpy_helper.to_array(it)) for it in graph.initializer}
    *inner, head = (
        [stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"
    )
    network[-1].load_state_dict({"weight": head[0], "bias": head[1]})
    for block, (weight, bias) in zip(network.train()[:-1], inner, strict=True):
        convolution, norm, _ = block.layer if isinstance(block, _Residual) else block
        convolution.weight.copy_(weight)
        spread, mean = torch.std_mean(convolution(batch), (0, 2, 3))
        norm.weight.copy_(spread)
        norm.bias.copy_(mean + bias)
        convolution.weight *= TRAINED_SIZE / weight.square().mean((1, 2, 3), keepdim=True).sqrt().clamp(1e-9)
        batch = block(batch)
