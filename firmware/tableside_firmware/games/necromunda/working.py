"""The reasoning behind each event, for the log."""

from collections.abc import Iterator, Mapping, Sequence

from tableside_firmware.games.necromunda.names import at_least, fighter_name, gang_name, origin_name
from tableside_firmware.games.necromunda.summary import SCATTER, TESTS, WILD
from tableside_firmware.screens.words import counted
from tableside_rules.game import Event
from tableside_rules.necromunda.charts import NEVER
from tableside_rules.necromunda.shots import TOO_FAR
from tableside_rules.necromunda.state import State

_INJURIES = {"flesh": "flesh wound", "down": "down", "out": "out of action"}


def working(state: State, events: Sequence[Event]) -> list[str]:
    return [words for event in events for words in _explained(state, event)]


def _explained(state: State, event: Event) -> Iterator[str]:
    name = fighter_name(state, event["fighter"]) if "fighter" in event else ""
    dice = " ".join(map(str, event.get("dice", ())))
    match event:
        case {"event": "roll-off", "first": first}:
            yield f"{dice}: {gang_name(state, first) + ' starts' if first else 'a tie'}"
        case {"event": "turn", "side": side, "round": number}:
            yield f"Round {number}: {gang_name(state, side)}"
        case {"event": "charge", "target": target}:
            yield f"{name} charges {fighter_name(state, target)}"
        case {"event": "run"}:
            yield f"{name} runs, and cannot shoot"
        case {"event": "shot"}:
            yield from _shot(state, event)
        case {"event": "ammo", "die": die, "needs": needs, "passed": passed}:
            yield f"Ammo {at_least(needs)}: {die}, {'holds' if passed else 'the weapon is dead'}"
        case {"event": "wound", "cause": cause, "strength": strength, "needs": needs, "wounds": wounds}:
            blow = f"{cause} S{strength} v T{state[event['fighter']].profile.t}"
            yield (
                f"{blow} needs {at_least(needs)}: {dice}, {counted(wounds, 'wound')}"
                if needs < NEVER
                else f"{blow} cannot wound"
            )
        case {"event": "save", "needs": needs, "unsaved": unsaved}:
            yield f"Save {at_least(needs)}: {dice}, {len(event['dice']) - unsaved} saved"
        case {"event": "damage", "lost": lost, "left": left}:
            yield f"{name} takes {lost}: W{left}"
        case {"event": "injury", "results": results, "recovering": recovering}:
            outcome = ", ".join(dict.fromkeys(_INJURIES[result] for result in results))
            yield f"{'Recovery' if recovering else 'Injury'} {dice}: {outcome}"
        case {"event": "status", "status": status}:
            yield f"{name} is {status}"
        case {"event": "finished"}:
            yield f"{name} is down in a lost fight"
        case {"event": "bout", "fighters": fighters, "scores": scores, "winner": winner, "hits": hits}:
            for fighter, score in zip(fighters, scores, strict=True):
                yield f"{fighter_name(state, fighter)} {sum(score.values())}: {_added(score)}"
            tie = " on Initiative" * (sum(scores[0].values()) == sum(scores[1].values()))
            yield (
                f"{fighter_name(state, winner)} lands {counted(hits, 'hit')}{tie}"
                if winner
                else "Equal Initiative: a standoff"
            )
        case {"event": "parry", "was": was, "die": die}:
            yield f"{name} parries: the {was} becomes a {die}"
        case {"event": "test", "test": test, "most": most, "passed": passed}:
            yield f"{name} needs {most} or less: {dice or 'no roll'}. {TESTS[test][not passed]}"
        case {"event": "free-hit", "by": by}:
            yield f"{fighter_name(state, by)} has a free hit"
        case {"event": "flees", "inches": inches}:
            yield f'{name} runs {inches}" to cover'
        case {"event": "scatter", "result": result}:
            yield f"Scatter: {SCATTER[result].lower()}"
        case {"event": "wild", "result": result}:
            yield WILD[result]
        case {"event": "lands", "origin": origin, "inches": inches, "clock": clock, "lies": lies}:
            place = f"{inches}\" from {origin_name(state, origin)}, at {clock} o'clock"
            yield f"It {'lies unexploded' if lies else 'bursts'} {place}"
        case {"event": "shell", "bursts": bursts}:
            yield f"The shell {'bursts' if bursts else 'lies still'}"
        case {"event": "debris", "falls": falls}:
            yield "Debris falls" if falls else "No debris falls"
        case {"event": "edit", "key": key, "value": value}:
            owner, *parts = key.replace("_", " ").split(".")
            whose = fighter_name(state, owner) if owner in state.fighters else "Dome"
            shown = fighter_name(state, value) if value in state.fighters else value
            yield f"{whose} {parts[0]} set to {shown}"


def _shot(state: State, event: Event) -> Iterator[str]:
    if event["second"]:
        yield f"Second die {event['die']}: {event['result']}"
        return
    key, band, *_ = event["shot"].split()
    weapon = state[event["shooter"]].weapon(key).name
    yield f"{weapon} at {fighter_name(state, event['target'])}"
    if band == TOO_FAR:
        yield "Out of range: miss"
        return
    sum_ = f"BS{event['bs']} {_added(event['modifiers'])}"
    yield f"{sum_} needs {event['needs']}: {event['die'] or 'no roll'}, {event['result']}"


def _added(parts: Mapping[str, int]) -> str:
    return " ".join(f"{name}{value:+}" for name, value in parts.items())
