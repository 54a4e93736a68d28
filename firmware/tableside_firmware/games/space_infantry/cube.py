"""The printed map's grid, and the cube on it, which stands where the squad is or is trying to go."""

from tableside_firmware.game import Arrangement, Piece
from tableside_firmware.games.space_infantry.chart import chart
from tableside_rules.space_infantry.state import State
from tableside_rules.space_infantry.tables import Mission

SQUAD_CUBE = Piece("you", "squad", "Squad", ("map.",), chooses=True)
ROWS, COLUMNS = 7, 4


def spaces(mission: Mission) -> dict[str, str]:
    """Of each node. A map that is too long or wide for a row to each step winds down the page."""
    places, depth, breadth = chart(mission)
    if depth <= ROWS and breadth <= COLUMNS:
        cells = [(step, place + (COLUMNS - breadth) // 2) for step, place in places.values()]
    else:
        rows = (divmod(number, COLUMNS) for number in range(len(places)))
        cells = [(row, COLUMNS - 1 - place if row % 2 else place) for row, place in rows]
    return {node: f"map.{row + 1}.{column + 1}" for node, (row, column) in zip(places, cells, strict=True)}


def space_of(mission: Mission, node: str) -> str:
    return spaces(mission)[node]


def node_on(state: State, space: str) -> str | None:
    return next((node for node, it in spaces(state.mission).items() if it == space), None)


def cubes(state: State, level: str) -> Arrangement:
    if level == "none" or not state.mission.nodes:
        return {}
    trying = state.attempt in state.mission.linked(state.at) and state.lacking(state.attempt)
    return {SQUAD_CUBE: space_of(state.mission, state.attempt if trying else state.at)}


def place_name(state: State, space: str) -> str:
    return state.mission.nodes[node].name if (node := node_on(state, space)) else "no node"


def objection(state: State, piece: Piece, space: str) -> str | None:
    if state.enemies:
        return "the fight is not over"
    if (node := node_on(state, space)) == state.at:
        return "the squad is there now"
    return None if node in state.mission.linked(state.at) else "no link leads there"
