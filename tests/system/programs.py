import shutil

import pytest


def needs(program, package=None):
    """A mark that skips a test on a machine without the program."""
    reason = f"needs {program}: run sudo apt install {package or program}"
    return pytest.mark.skipif(not shutil.which(program), reason=reason)
