"""The games' rules, with no I/O, no clock and no dice of their own."""

from tableside_rules.game import Choice, End, Roll, Rules, RulesError

__all__ = ["Choice", "End", "Roll", "Rules", "RulesError"]
