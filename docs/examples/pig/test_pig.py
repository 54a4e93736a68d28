import pytest
from pig import Pig

from tableside_firmware.testing import CHECKS


@pytest.mark.parametrize("check", CHECKS)
def test_pig(check):
    check(Pig())
