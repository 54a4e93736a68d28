"""The ideas of the game, in our own words: for a guided game as each first matters, and for Help."""

from collections.abc import Iterator, Sequence

from tableside_firmware.game import Lesson, Option
from tableside_firmware.games.paper_mech.names import enemy_name, space_words
from tableside_rules.agenda import pending
from tableside_rules.game import Choice, Event
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import REPAIRS_ON

WELCOME = Lesson(
    "Your first game",
    "You pilot one mech against four waves of enemies. The box runs the enemy and does the sums. You throw "
    "dice, move cubes and pencil in damage. If your four torso circles fill, you lose. Back undoes any "
    "step.",
)
REACH = Lesson(
    "Range and arc",
    "Each weapon reaches only so many rings out: its range. It covers only some sectors: its arc. Shoulders "
    "cover the front and their own side, and arms more. Choose an action by putting your action cube in its "
    "box, or by Down and OK. The legs walk and turn.",
)
TIME = Lesson(
    "Time",
    "Every action takes time, yours and theirs, and whoever is due first acts first. Enemies win a tie. A "
    "big attack is slow, so its target may fire or move away before it lands. The box keeps the time, and "
    "lists who is next.",
)
ENEMY_TURN = Lesson(
    "The enemy's turn",
    "An enemy fires if you are in its range. Then it moves: inwards if it could not fire, and else round "
    "towards your back, where your armour is thinner. Then it picks its next attack. Move its cube to where "
    "the box says.",
)
ARMOUR = Lesson(
    "Armour",
    "An attack throws a handful of dice. Each die that is higher than the target's armour is one hit, so "
    "against armour 3 you need 4 or more. The same goes for attacks on you, where each part has its own "
    "armour.",
)
HITS = Lesson(
    "Hits",
    "Each hit fills one circle on the enemy's card, from the top. When a row's circles are full, it loses "
    "that attack. When all are full, it is destroyed.",
)
DAMAGE = Lesson(
    "Damage to you",
    "A die picks the part that is hit, and each hit fills a circle there. A weapon loses an action when "
    "both of that row's circles are full, and the legs lose one for each circle. A damaged torso slows you "
    "down.",
)
SPILL_OVER = Lesson(
    "Spill-over",
    "Hits on a part that is full are not lost. They spill over into a neighbouring part, which a die picks. "
    "That can be the torso, so keep a wrecked side away from the enemy.",
)
FREE_MOVES = Lesson(
    "Free moves",
    "After a weapon's action, a standing mech may walk forwards, turn or squat, at no cost in time. You "
    "stay in the middle of the radar, so the enemy cubes move instead. Up shows the moves. Choosing an "
    "action skips them.",
)
HASTE = Lesson(
    "Haste",
    "You may fire before your attack is due. For each unit of time that you save, every die counts 1 less. "
    "It is worth it to finish an enemy before it fires, or to catch one that is leaving. Up shows the odds.",
)
STANCE = Lesson(
    "Standing or squatting",
    "Against a squatting mech, enemies throw one die fewer. But it gets no free moves, and cannot walk "
    "backwards. You choose before each wave, and the legs can change it.",
)
ON_YOUR_OWN = Lesson(
    "That is the game",
    "Three more waves follow, each with more enemies. Hold OK for the menu: Advice suggests a move, and "
    "Help explains the screen.",
)
VIEWS = (
    "Your mech is in the middle of the radar, facing up. Beside it is each enemy's sector and range, then "
    "the dice (P) and reach of its next attack. Below is the time track: your time is lit, and their "
    "letters stand over theirs.",
    "Your circles: left and right shoulder (LS, RS), left and right arm (LA, RA), legs and torso. Below are "
    "the enemies' circles.",
)


def lessons(state: State, events: Sequence[Event], options: Sequence[Option]) -> Iterator[Lesson]:
    """Any that the first wave had no call for follow it."""
    kinds, answers = {event["event"] for event in events}, {it for option in options for it in option.answers}
    request = pending(state)
    about = request.about if isinstance(request, Choice) else ""
    cleared = "wave-cleared" in kinds or state.wave > 1
    attacks = bool(kinds & {"hit", "shot"}) or any("attack" in option.dice for option in options[:1])
    yield WELCOME
    if state.enemies:
        yield _radar(state)
    for lesson, matters in (
        (REACH, about == "action"),
        (TIME, bool(state.action) or "action" in kinds),
        (ENEMY_TURN, "enemy-turn" in kinds or any(option.enemy_turn for option in options[:1])),
        (ARMOUR, attacks),
        (HITS, any(event["event"] == "shot" and event["points"] for event in events)),
        (DAMAGE, "damage" in kinds),
        (SPILL_OVER, any(event.get("left_over") for event in events)),
        (FREE_MOVES, about == "move" and "none" in answers),
        (HASTE, "haste" in answers),
    ):
        if options and (matters or cleared):
            yield lesson
    if about == "repair" or "repairs" in kinds or any("repair" in option.dice for option in options):
        yield _repairs(state)
    if about == "stance":
        yield from (STANCE, ON_YOUR_OWN)


def explanation(state: State, option: Option) -> str:
    request = pending(state)
    about = request.about if isinstance(request, Choice) else ""
    if about == "repair" or "repair" in option.dice:
        return _repairs(state).text
    if "haste" in option.answers:
        return HASTE.text
    if "change" in option.answers:
        return "You may drop your action and choose another. The time that it has taken so far is lost."
    if about in ("stance", "action", "move"):
        return {"stance": STANCE, "action": REACH, "move": FREE_MOVES}[about].text
    if about == "pull":
        return (
            "Your whip may pull the enemy that it hit by one space. Up shows where to. Choosing an action "
            "skips it."
        )
    if "spill" in option.dice or ("circle" in option.dice and "attack" not in option.dice):
        return (SPILL_OVER if "spill" in option.dice else DAMAGE).text
    if option.enemy_turn or (option.whose != "player" and state.enemies):
        return f"{ENEMY_TURN.text} {DAMAGE.text}"
    if option.dice.keys() & {"attack", "reroll"}:
        return f"{ARMOUR.text} {HITS.text}"
    return TIME.text if state.enemies else "Chance decides who comes in this wave, and from where."


def _radar(state: State) -> Lesson:
    enemy = state.enemies[0]
    return Lesson(
        "The radar",
        "Your mech is in the middle, facing up. The rings are Close, Short, Medium and Long, and the wedges "
        "are"
        f"numbered sectors. {enemy_name(state, enemy.code)} is at {space_words(enemy.space)}. Put a cube "
        "of a new colour there for it.",
    )


def _repairs(state: State) -> Lesson:
    how = f"you throw dice, and each {REPAIRS_ON} or more erases a circle"
    if state.edition.timed_repairs:
        how = (
            f"you may erase up to {state.edition.timed_repairs} circles, but each delays you in the next wave"
        )
    return Lesson("Repairs", f"Between waves {how}. The box suggests which, and Down lets you pick your own.")
