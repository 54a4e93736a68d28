"""Looks ahead through the real rules, along the best few lines. Where it stops, the judge decides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from tableside_rules.agenda import settle
from tableside_rules.game import Choice, Dice, Request, Roll
from tableside_rules.paper_mech import odds
from tableside_rules.paper_mech.adviser.chances import rolled_out
from tableside_rules.paper_mech.adviser.judge import HURRY, fitted, reward_for
from tableside_rules.paper_mech.enemy_turn import EnemyAttacks, EnemyChooses, EnemyMoves
from tableside_rules.paper_mech.plans import plans
from tableside_rules.paper_mech.player_turn import Fire
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.throws import throws
from tableside_rules.paper_mech.waves import StartWave

RIVALS, CLOSE_CALL = 3, 0.008
"""Only so many plans, that are worth so little less than the best, are looked at further."""
ARRIVALS = 12
"""Waves that are imagined, the same for each stance and each set of repairs."""


@dataclass
class _Node:
    state: State
    request: Request
    chance: float = 1
    answer: str = ""
    judged: float = 0
    children: list["_Node"] = field(default_factory=list)

    @property
    def worth(self) -> float:
        if not self.children:
            return self.judged
        if isinstance(self.state.agenda[0], EnemyAttacks):  # the judge alone knows what the attack costs
            return self.judged + self.children[0].worth - self.children[0].judged
        if isinstance(self.request, Choice):
            ahead = HURRY * max(child.worth for child in self.children)
        else:
            ahead = sum(child.chance * child.worth for child in self.children)
        reward, share = reward_for(self.state)
        return (self.judged + reward + share * ahead) / 2  # their errors partly cancel


def best_answer(state: State, choice: Choice, budget: int) -> str:
    """Every plan is judged, however small the budget."""
    root = _Node(state, choice)
    budget -= _grow([root])
    edge = rivals = _rivals(root)
    while budget > 0 and edge and len({node.answer for node in rivals}) > 1:
        budget -= _grow(edge)
        edge = [child for node in edge for child in _rivals(node)]
    # The last digits differ from one processor to another.
    return max(rivals, key=lambda node: round(node.worth, 5)).answer


def _grow(nodes: list[_Node]) -> int:
    for node in nodes:
        node.children = list(_children(node.state, node.request))
    children = [child for node in nodes for child in node.children]
    for child, worth in zip(
        children, fitted().worths([it.state for it in children]) if children else (), strict=True
    ):
        child.judged = float(worth)
    return len(children)


def _rivals(node: _Node) -> list[_Node]:
    if not isinstance(node.request, Choice):
        return node.children
    ranked = sorted(node.children, key=lambda child: -round(child.judged, 5))
    return [child for child in ranked[:RIVALS] if child.judged > ranked[0].judged - CLOSE_CALL]


def _children(state: State, request: Request) -> Iterator[_Node]:
    step = state.agenda[0]
    if isinstance(request, Choice):
        yield from (_Node(plan.state, plan.request, answer=plan.answer) for plan in plans(state, request))
    elif isinstance(step, Fire):
        for result in odds.results(state, step):
            yield _after(state, result.rolls, float(result.chance))
    elif isinstance(step, EnemyAttacks):
        yield _after(state, [None], 1)
    elif isinstance(step, EnemyChooses | EnemyMoves) and isinstance(request, Roll):
        rows = state.enemy(step.code).kind.rows
        effect = (
            (lambda face: sum(face > row.up_to for row in rows)) if isinstance(step, EnemyChooses) else int
        )
        yield from (_after(state, [dice], float(chance)) for chance, dice in throws(request, effect))
    elif isinstance(step, StartWave) and isinstance(request, Roll):
        for seed in range(ARRIVALS):
            yield _Node(*rolled_out(state, request, Random(seed)), 1 / ARRIVALS)


def _after(state: State, rolls: Sequence[Dice | None], chance: float) -> _Node:
    state = state.copy()
    for dice in rolls:
        state.agenda.pop(0).run(state, dice)
    return _Node(state, settle(state), chance)
