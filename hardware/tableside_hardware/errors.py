class HardwareError(Exception):
    """A part is missing or will not answer. The message is one line, with the cause and the mend."""
