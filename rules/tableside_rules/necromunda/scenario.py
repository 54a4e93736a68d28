"""What a set-up settles for the whole fight: the two gangs and the wound chart."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from tableside_rules.content import CONTENT, plain
from tableside_rules.game import RulesError
from tableside_rules.necromunda.charts import WOUND_CHARTS
from tableside_rules.necromunda.own_content import gangs
from tableside_rules.necromunda.tables import Gang

SIDES = ("a", "b")


@dataclass(frozen=True)
class Scenario:
    gangs: Mapping[str, Gang]
    """By side."""
    wound_chart: str
    content: str

    @classmethod
    def of(cls, setup: Mapping[str, str]) -> "Scenario":
        """A side that is not named takes the first gang that is free. Raises RulesError."""
        known = gangs(content := setup.get(CONTENT, ""))
        keys = {side: _chosen(setup, f"gang-{side}", known) for side in SIDES}
        for side in SIDES:
            keys[side] = keys[side] or next(key for key in known if key not in keys.values())
        chart = _chosen(setup, "wound-chart", WOUND_CHARTS) or "sheet"
        return cls({side: known[key] for side, key in keys.items()}, chart, content)

    @property
    def setup(self) -> dict[str, str]:
        chosen = {f"gang-{side}": gang.key for side, gang in self.gangs.items()}
        return {**chosen, "wound-chart": self.wound_chart, CONTENT: self.content}


def other(side: str) -> str:
    return "b" if side == "a" else "a"


def _chosen(setup: Mapping[str, str], key: str, known: Collection[str]) -> str:
    word = plain(setup.get(key, ""))
    if word and word not in known:
        raise RulesError(f"{key} is {setup[key]!r:.40}: choose from {', '.join(known)}")
    return word
