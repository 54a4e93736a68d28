"""Muon for the inner layers and AdamW for the rest: on one core, every sample has to count."""

import torch
from torch import Tensor, nn

MOMENTUM = 0.92
DECAY = 0.04


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        # The inner layers are the ones with no bias, since a batch norm follows.
        layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
        self._momenta = {
            layer.weight: torch.zeros_like(layer.weight) for layer in layers if layer.bias is None
        }
        others = [part for part in network.parameters() if part not in self._momenta]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, foreach=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weight, momentum in self._momenta.items():
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            update = _orthogonal(weight.grad.lerp(momentum, MOMENTUM).flatten(1))
            # Scaled to about the size of AdamW's steps, so that one rate suits both.
            weight.mul_(1 - rate * DECAY).sub_(
                update.reshape(weight.shape), alpha=rate * 0.2 * max(update.shape) ** 0.5
            )


def _orthogonal(matrix: Tensor) -> Tensor:
    """Push all of a wide matrix's singular values towards 1, by Newton-Schulz steps."""
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix
