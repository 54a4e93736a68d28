"""How far a network's answers are from those wanted. `heat` is given sample by sample."""

from torch import Tensor
from torch.nn import functional

from tableside_vision.read.sheet import nets
from tools.train_sheet.scenes import NEAR, PAINTED, VAGUE


def cube_losses(folded: Tensor, wanted: Tensor) -> dict[str, Tensor]:
    # A piece at the very edge is mostly out of view.
    maps, wanted = functional.pixel_shuffle(folded, 2)[..., 1:-1, 1:-1], wanted[..., 1:-1, 1:-1]
    heat = _heat_loss(maps[:, : nets.COVER], wanted[:, : nets.COVER]).sum(1) * (1 - wanted[:, VAGUE])
    misses = maps - wanted[:, : nets.MAPS]

    def over(plane: int, loss: Tensor) -> Tensor:
        return (loss * wanted[:, plane]).sum() / (wanted[:, plane].sum() + 1)

    level, error = misses[:, nets.LEVEL].abs(), maps[:, nets.LEVEL_ERROR].clamp(min=-6)
    return {
        "heat": 400 * heat.mean((1, 2)),
        "cover": functional.binary_cross_entropy_with_logits(maps[:, nets.COVER], wanted[:, nets.COVER]),
        "place": over(NEAR, misses[:, nets.PLACE].abs().sum(1)),
        "lean": 0.4 * over(NEAR, misses[:, nets.LEAN].abs().sum(1)),
        "width": 0.5 * over(NEAR, misses[:, nets.WIDTH].abs()),
        "level": over(PAINTED, level),
        # Least when the error that is expected is the mean of those that are made.
        "error": 0.05 * over(PAINTED, level.detach() / error.exp() + error),
    }


def pencil_losses(scores: Tensor, marked: Tensor) -> dict[str, Tensor]:
    return {"marked": functional.binary_cross_entropy_with_logits(scores.flatten(), marked)}


def _heat_loss(scores: Tensor, heat: Tensor) -> Tensor:
    """Cross-entropy against a soft peak, in which cells that are nearly right count for little."""
    errors = functional.binary_cross_entropy_with_logits(scores, heat, reduction="none")
    return errors * (scores.sigmoid() - heat).abs().clamp(min=1e-4) ** 1.5
