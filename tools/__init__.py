"""Benchmarks, soaks and training. None of it is installed."""

import os

# Before numpy loads. Its idle threads spin, which would be counted as work, and would slow the other jobs.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
