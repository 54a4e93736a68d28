"""A simulated player of Paper 'Mech, who decides from the sheet and learns all else from the OLED."""

import re
from random import Random

from tableside_firmware.game.player_view import PlayerView, Shown
from tableside_firmware.games.paper_mech.cubes import YOU
from tableside_firmware.games.paper_mech.names import move_name
from tableside_firmware.games.paper_mech.player.keeping import Keeping
from tableside_rules.game import Choice
from tableside_rules.paper_mech import mech, pilot
from tableside_rules.paper_mech.player_turn import NONE, move_mech
from tableside_rules.paper_mech.radar import SPACES
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import CIRCLES, LEG_MOVES, TURN_AND_SQUAT

# How often it departs from the plain pilot, so that games have some of everything.
HASTES = 0.04
OTHER_TARGET = 0.15
SQUATS = 0.08

DISAGREEMENTS = ("Cube out of place", "Not sure of a cube", "Half a move?")


class PaperMechPlayer:
    def __init__(self, seat: PlayerView, start: State, rng: Random) -> None:
        self._seat, self._start, self._rng = seat, start, rng
        self._sheet = Keeping(seat, start)
        self._last_action: str | None = None
        self._recoiling: str | None = None
        self._confirmed: list[str] = []
        self._refused: set[str] = set()
        self.intended: list[tuple[str, str]] = []

    @property
    def colours(self) -> dict[str, str]:
        return {YOU: self._sheet.own_colour} | self._sheet.colours

    def act(self) -> None:
        shown = self._seat.shown
        disagrees = shown.caption in DISAGREEMENTS
        self._confirmed = self._confirmed if disagrees else _choices(shown)
        if self._sheet.follow(shown.main) if disagrees else self._sheet.keep_up(shown):
            if (choices := _choices(self._seat.shown)) and choices != self._confirmed:
                self._undo(choices[0])  # a slip that happened to be a legal move
        elif shown.caption in ("Free move, or action", "Move or action"):
            self._move((NONE, *mech.free_moves(self._position())))
        elif shown.caption == "Your action":
            self._choose_action()
        elif shown.caption == "Which way?":
            # The cube, since the box takes a last remaining action unasked.
            _, row = mech.BOXES.get(self._sheet.space(YOU, "action") or "", ("legs", 1))
            self._move(LEG_MOVES[row - 1], squat=row == TURN_AND_SQUAT)
        elif shown.caption.startswith("Wave") and "you" in shown.caption:
            self._start_wave()
        elif shown.main.startswith("Throw"):
            self._throw()
        else:
            self.intended += [("repair", circle) for circle in self._sheet.circles(shown, ending="?")]
            self._seat.press("ok")

    def _position(self) -> State:
        """As far as the sheet shows it."""
        state, filled = self._start.copy(), self._seat.filled
        state.stance = (self._sheet.space(YOU, "stance") or "stand").removeprefix("stance.")
        for location, count in CIRCLES.items():
            state.damage[location] = tuple(n for n in range(1, count + 1) if f"{location}.c{n}" in filled)
        for code in self._sheet.colours:
            if space := self._sheet.space(code, "radar"):
                hits = sum(circle.startswith(f"enemy.{code}.") for circle in filled)
                state.enemies.append(Enemy(code, state.edition.enemies[code], SPACES[space], damage=hits))
        state.recoiling = self._recoiling
        return state

    def _move(self, moves: tuple[str, ...], squat: bool = False) -> None:
        before, shown = self._position(), self._seat.shown
        move, after = pilot.choose(before, Choice("move", moves)), before.copy()
        if move != NONE:
            move_mech(after, move)
        if after == before:
            self._choose_action()
            return
        pairs = zip(before.enemies, after.enemies, strict=True)
        shifts = [(new.code, "radar", new.space.name) for old, new in pairs if new.space != old.space]
        if squat or after.stance != before.stance:
            shifts.append((YOU, "stance", "stance.squat" if squat else f"stance.{after.stance}"))
        screens = [shown]
        for each in shifts:
            self._sheet.put(*each)
            screens.append(self._seat.shown)
        if self._was_taken(move_name(before, move), screens):
            self.intended.append(("move", move))

    def _choose_action(self) -> None:
        state, shown = self._position(), self._seat.shown
        if not set(mech.usable_actions(state)) - self._refused:
            state.recoiling = None  # the shot was lost before it was fired
        usable = tuple(action for action in mech.usable_actions(state) if action not in self._refused)
        action = pilot.choose(state, Choice("action", usable or tuple(mech.BOXES)))
        name = mech.row_of(state, action).name
        if action == self._sheet.space(YOU, "action") == self._last_action and shown.main == name:
            self._seat.press("ok")
        elif action == self._sheet.space(YOU, "action") and any(
            line.startswith("Not ") for line in shown.lines
        ):
            self._refused.add(action)
            return
        else:
            if action == self._sheet.space(YOU, "action"):
                self._sheet.put(YOU, "action", "torso")
            self._sheet.put(YOU, "action", action)
            if self._sheet.space(YOU, "action") != action and self._seat.shown.main.startswith("Throw"):
                self._sheet.put(YOU, "action", action)  # a slip is free to correct
            if not self._was_taken(name, [shown], self._sheet.space(YOU, "action") == action):
                return
        weapon = state.loadout.weapons.get(mount := mech.BOXES[action][0])
        self._recoiling = mount if weapon and weapon.keyword == "Recoil" else None
        self._last_action, self._refused = action, set()
        self.intended.append(("action", action))

    def _was_taken(self, name: str, screens: list[Shown], placed: bool = True) -> bool:
        """Whether the box has understood. If it has understood something else, that is undone."""
        before = screens[0]
        if _choices(self._seat.shown) in ([], _choices(before)):
            self._seat.wait()
        if placed and self._seat.shown.note == f"OK: {name}":
            self._seat.press("ok")
        *_, shown = (it for it in (*screens, self._seat.shown) if it.caption not in DISAGREEMENTS)
        taken = _choices(shown)
        refused = any(line.startswith("Not ") for line in shown.lines)
        same_prompt = (shown.caption, shown.main) == (before.caption, before.main) and name not in taken
        if not taken or shown == before or ((refused or same_prompt) and taken == _choices(before)):
            if not refused:
                self._seat.not_taken(name)
            return False
        if placed and taken[-1] == name:
            return True
        self._undo(taken[0])
        return False

    def _undo(self, name: str) -> None:
        while not {f"Undid {name}", "Nothing to undo"} & set(self._seat.shown.lines):
            self._seat.press("back")

    def _start_wave(self) -> None:
        self._sheet.erase_enemies()
        self._recoiling = None
        stance = "squat" if self._rng.random() < SQUATS else "stand"
        if self._sheet.space(YOU, "stance") != f"stance.{stance}":
            self._sheet.put(YOU, "stance", f"stance.{stance}")
        if self._seat.shown.caption.endswith(stance):
            if self._seat.shown.main.startswith("Throw"):
                self._seat.throw(lambda: self.intended.append(("stance", stance)))
            else:
                self._seat.press("ok")
                self.intended.append(("stance", stance))

    def _throw(self) -> None:
        if "haste" in self._seat.shown.hints and self._rng.random() < HASTES:
            self._seat.press("up")
            if not self._seat.shown.note.startswith("Haste"):
                self._seat.press("back")
        if "target" in self._seat.shown.hints and self._rng.random() < OTHER_TARGET:
            self._seat.press("down")
        shown, meant = self._seat.shown, []
        if "more" not in shown.main and (target := re.search(r" at (.+)$", shown.caption)):
            meant.append(("target", "+".join(map(self._sheet.code, re.findall(r"[A-Z]\w*", target[1])))))
            meant += [("haste", penalty) for penalty in re.findall(r"Haste -(\d)", shown.note)]
        self._seat.throw(lambda: self.intended.extend(meant))


def _choices(shown: Shown) -> list[str]:
    """Those that the box has ticked, unlike cubes that it has ticked off."""
    return [line[2:] for line in shown.lines if re.fullmatch(r"✓ (?!.*( to |:)).*", line)]
