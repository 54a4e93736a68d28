"""Makes trainable networks of the shipped ONNX files, so that training can carry on from them."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from tools.train_dice.networks import Network

USUAL_WEIGHT = 0.1
"""The root mean square that training gives a filter. The optimiser's steps are in scale with it."""


@torch.no_grad()
def load_shipped(network: Network, path: Path, pictures: Tensor) -> None:
    """Give the network the file's behaviour. `pictures` are a few hundred inputs like those to come.

    Export folds each batch norm into the convolution before it, so they are parted again here.
    """
    graph = onnx.load(path).graph
    arrays = {it.name: torch.tensor(onnx.numpy_helper.to_array(it)).float() for it in graph.initializer}
    kept = {name: array for name, array in arrays.items() if name in network.state_dict()}
    network.load_state_dict(kept, strict=False)
    folded = [node for node in graph.node if node.op_type in ("Conv", "MatMul") and node.input[1] not in kept]
    hooks = []
    for node in folded:
        layer = network.get_submodule(_module_name(node.name))
        weight, *bias = (arrays[name] for name in node.input[1:])
        if not bias:
            layer.weight.copy_(weight.T)
            continue
        gains = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / USUAL_WEIGHT
        layer.weight.copy_(weight / gains.view(-1, 1, 1, 1))
        norm = network.get_submodule(_module_name(node.name).rpartition(".")[0])[1]
        hooks.append(norm.register_forward_pre_hook(_unfolder(gains, bias[0])))
    network.eval()(pictures)
    for hook in hooks:
        hook.remove()


def _module_name(node: str) -> str:
    """`/body/body.2/layer/layer.0/Conv` is `body.2.layer.0`."""
    first, *others = node.split("/")[1:-1]
    return ".".join([first, *(part.rpartition(".")[2] for part in others)])


def _unfolder(gains: Tensor, bias: Tensor):
    def unfold(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(gains * (variance + norm.eps).sqrt())
        norm.bias.copy_(gains * mean + bias)

    return unfold
