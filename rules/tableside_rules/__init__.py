"""The games' rules, with no I/O, no clock and no dice of their own."""

from tableside_rules.game import Answer, Choice, End, Event, Roll, Rules, RulesError

__all__ = ["Answer", "Choice", "End", "Event", "Roll", "Rules", "RulesError"]
