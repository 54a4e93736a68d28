class RulesError(ValueError):
    """An answer, set-up or state that the rules do not allow. The message says what they do allow."""
