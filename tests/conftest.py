import os
from pathlib import Path

import pytest

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before numpy loads: its idle threads would slow the other workers.

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's photos and games, which is kept outside the project."""
    if not SHARED.is_dir():
        pytest.skip("needs the test data in ../shared")
    return SHARED
