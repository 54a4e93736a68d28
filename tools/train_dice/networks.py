"""The dice reader's networks. Plain convolutions only: `cv2.dnn` runs those fastest."""

from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from tableside_vision.read.nets import CROP, FACE_LEAN, KIND_PLACE, LEAN, NUMERAL_CROP
from tools.train_dice.half import store_in_16_bits


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = _layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


def _maps(inputs: int) -> nn.Conv2d:
    head = nn.Conv2d(inputs, 16, 1)
    with torch.no_grad():
        head.weight *= 0.1
        head.bias.zero_()[:4] = -4  # nearly every cell is empty
    return head


def _row(hidden: int, outputs: int) -> list[nn.Module]:
    dense = nn.Linear(64 * 4 * 4, hidden, bias=False)
    return [nn.Flatten(), dense, nn.BatchNorm1d(hidden), nn.ReLU(inplace=True), nn.Linear(hidden, outputs)]


class _AnyDie(nn.Module):
    """Borrows the finder's features, so it costs little and leaves the search for pip dice as it is."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = _layer(24, 32, 2)
        self.coarse = _layer(48, 32, kernel=1)
        self.both = _Residual(32)
        self.head = _maps(32)

    def forward(self, fine: Tensor, coarse: Tensor) -> Tensor:
        return self.head(self.both(self.fine(fine) + self.coarse(coarse)))


class Finder(nn.Module):
    """Marks the centres of top faces. Each coarse cell answers for its four quarters."""

    outputs = ("maps", "any")
    example_shape = (1, 3, 96, 96)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(3, 16, 2),
            _layer(16, 24, 2),
            _Residual(24),
            _layer(24, 48, 2),
            _Residual(48),
            _Residual(48),
        )
        self.head = _maps(48)
        self.any_die = _AnyDie()

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        features = [pictures]
        for layer in self.body:
            features.append(layer(features[-1]))
        return self.head(features[-1]), self.any_die(features[3], features[-1])


class FaceNet(nn.Module):
    """Reads the die in the middle of a crop twice: as a whole, and pip by pip."""

    outputs = ("row", "pips")
    example_shape = (1, 3, CROP, CROP)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 32, 2), _Residual(32))
        self.coarse = nn.Sequential(_layer(32, 64, 2), _Residual(64), _Residual(64))
        self.whole = nn.Sequential(_layer(64, 64, 2), *_row(128, LEAN.stop))
        self.context = nn.Conv2d(64, 32, 1)
        self.pips = nn.Sequential(_layer(32, 16), nn.Conv2d(16, 4, 1))
        nn.init.constant_(self.pips[-1].bias, -4)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        coarse = self.coarse(fine)
        context = functional.interpolate(self.context(coarse), scale_factor=2.0)
        return self.whole(coarse), self.pips(fine + context)


class KindNet(nn.Module):
    """Tells pip dice, other dice and everything else apart. It starts as a copy of the face network."""

    outputs = ("row",)
    example_shape = FaceNet.example_shape

    def __init__(self, faces: FaceNet) -> None:
        super().__init__()
        self.body = deepcopy(nn.Sequential(faces.fine, faces.coarse, faces.whole[0]))
        self.row = nn.Sequential(*_row(64, KIND_PLACE.stop))

    def forward(self, crops: Tensor) -> Tensor:
        return self.row(self.body(crops))


class NumeralNet(nn.Module):
    """Reads the shape of the die in a crop, and the numeral that is nearest the middle."""

    outputs = ("row",)
    example_shape = (1, 3, NUMERAL_CROP, NUMERAL_CROP)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(3, 32, 2, 4),
            _layer(32, 48, 2),
            _Residual(48),
            _layer(48, 96, 2),
            _Residual(96),
            _Residual(96),
            _layer(96, 64, 2),
            _Residual(64),
        )
        self.row = nn.Sequential(*_row(192, FACE_LEAN.stop))

    def forward(self, crops: Tensor) -> Tensor:
        return self.row(self.body(crops))


Network = Finder | FaceNet | KindNet | NumeralNet


def export(network: Network, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")  # so that a run stopped now leaves the last file whole
    torch.onnx.export(
        network.eval(),
        (torch.zeros(network.example_shape),),
        draft,
        input_names=["input"],
        output_names=list(network.outputs),
        dynamic_axes={"input": {2: "height", 3: "width"}} if isinstance(network, Finder) else None,
        opset_version=11,
        dynamo=False,
    )
    store_in_16_bits(draft)
    draft.replace(path)
