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

LEG_ASIDES = ("if standing", "if standing", "free", "free")
FREE_MOVE = "After its attack, a standing mech may use one of these rows, if undamaged."
STANCES = {"stand": "Free move after attacks", "squat": "Enemy P-1, at least 1"}

HITS = {
    "1.5": "Squatting: throw a 6 again.",
    "1.6": "Most damaged mount in view. On a tie, throw (squat: redo 6s).",
}
SKILLS = {
    "Evasion": "Attacked standing, and unhurt. All ticked: -1 on one enemy die.",
    "Marksman": "3 or more dice, all damaging. All ticked: +1 on a die of yours.",
    "Engineer": "4 or more repairs at one time. Ticked: one free repair a wave.",
}
TIMED_REPAIR = "Up to 7 circles. Each starts your next wave 1 later."
TURNS = {
    "Attack": "Throw P dice. Each one above the armour fills a circle.",
    "Haste": "Attack early, with your time taken off every die.",
    "Enemy turn": "In range: attack, then step towards your rear. Otherwise step in. Then choose again.",
    "Repair": "After a wave, throw a die for each point of enemy armour. Each 3 or more erases a circle.",
}
OWN_WAVES = "Your own: the box says who comes."
OWN_ROW = "See the box"
WAVES = "Each enemy throws for its attack, then for its sector, and starts at Long."
