import time


def until(condition, meanwhile=lambda: None):
    """For another thread or process. The limit only keeps a failure from hanging the run."""
    give_up = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        meanwhile()
        time.sleep(0.01)
