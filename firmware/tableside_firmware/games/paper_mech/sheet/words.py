"""The sheet's reminders of the rules."""

KEYWORDS = {
    "Recoil": "Damage delays the target by 1. Cannot fire twice running.",
    "Sniper": "The target's armour counts 1 lower.",
    "Kickback": "Fires only from a squat.",
    "Reflex": "With Defend at time 0, every attack from its arc lands here.",
    "EMP": "A damaged target chooses its attack afresh.",
    "Proximity": "One die fewer at Short, and two fewer at Medium.",
    "Accurate": "Throw the misses once more.",
    "Area": "Not at Close. One throw hits two targets up to a space apart.",
    "Weak": "The target's armour counts 2 higher, but a 6 always damages.",
    "Pull": "Drag a damaged target one space in or sideways, within the arc.",
    "Combo": "+1 P if this fist made your last attack, on the same target.",
    "Parry": "When hit from its arc, the damaging dice are thrown again.",
    "Wall": "From a Guard to your next attack, every attack from its arc lands here.",
}
CHANGED_KEYWORDS = {
    "1.6": {
        "Accurate": "Throw one miss once more.",
        "Combo": "+1 P if this fist made your last attack.",
    }
}
CRUSH = {"1.5": "kills if die > circles left", "1.6": "a hit fills the row"}

LEG_ASIDES = ("if standing", "if standing", "free move", "free move")
FREE_MOVE = "After its attack, a standing mech may take one free move, from a row whose circle is empty."
STANCES = {
    "stand": "One free move after each attack",
    "squat": "Enemies throw one die fewer, but at least one",
}

HITS = {
    "1.5": "Squatting: throw a 6 again.",
    "1.6": "Most damaged mount in view. On a tie, throw. Squatting: throw a 6 again.",
}
SKILLS = {
    "Evasion": ("Attacked standing, and unhurt.", "Learnt: -1 on one enemy die."),
    "Marksman": ("3 or more dice, all damaging.", "Learnt: +1 on one of your dice."),
    "Engineer": ("4 or more repairs at one time.", "Learnt: one free repair a wave."),
}
_TIME = "Choosing an action sets your time to its T. All times fall together. At 0, enemies act before you."
_ATTACK = "Throw P dice at a target in range and arc. Each die above its armour fills a circle."
_HASTE = "Attack early, with your time taken off every die."
TURNS = {
    "1.5": {
        "Time": _TIME,
        "Attack": _ATTACK,
        "Haste": _HASTE,
        "Enemy turn": "In range: attack, then step towards your rear. Otherwise step in. Then choose again.",
        "Repair": "After a wave, throw a die for each point of enemy armour. Each 3 or more erases a circle.",
    },
    "1.6": {
        "Time": _TIME,
        "Attack": _ATTACK,
        "Haste": _HASTE,
        "Enemy turn": "Attack if in range. Step in if this row, or a usable row of higher P, does not reach. "
        "Otherwise step towards your rear. Then choose again.",
        "Enemy choice": "Of its usable rows in range, the highest P, then the lowest T. "
        "With none in range, the lowest T.",
        "Jet": "It steps in until Close, bombs, and crosses to the opposite space. It then steps out until "
        "it leaves the radar, takes time 3, and comes back at Long.",
        "Damage to a mount": "Throw each damaging die again, and fill that circle or the next empty one. "
        "Spill-over fills from the top.",
        "Repair": "After a wave, erase up to 7 circles. Each starts your next wave 1 later.",
    },
}
TIMED_REPAIR = "Repairs: up to 7. Each costs 1 time."
DRAWN = "Throw for each one's sector, at Long."
OWN_WAVES = "Your own: the box says who comes."
OWN_ROW = "See the box"
WAVES = "Enemies start at Long. Throw for each one's row, then for its sector."
TOKENS = (
    "Stick these on card and cut them out. Draw them from a bag, and put them all back after each wave. "
    "You need them only to draw for yourself: otherwise the box draws."
)
