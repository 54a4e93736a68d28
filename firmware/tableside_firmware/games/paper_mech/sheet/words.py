"""The sheet's reminders of the rules. Each has two lines at most to fit in."""

KEYWORDS = {
    "Recoil": "Damage delays the target by 1. Cannot fire twice running.",
    "Sniper": "The target's armour counts 1 lower.",
    "Kickback": "Fires only from a squat.",
    "Reflex": "With Defend at time 0, every attack from its arc lands here.",
    "EMP": "A damaged target chooses its attack afresh.",
    "Proximity": "One die fewer at Short, and two fewer at Medium.",
    "Accurate": "Throw the dice that missed once more.",
    "Area": "Not at Close. One throw hits two targets up to a space apart.",
    "Weak": "The target's armour counts 2 higher, but a 6 always damages.",
    "Pull": "Drag a damaged target one space in or sideways, within the arc.",
    "Combo": "+1 P if this fist made your last attack, on the same target.",
    "Parry": "When hit from its arc, the damaging dice are thrown again.",
    "Wall": "From a Guard to your next attack, every attack from its arc lands here.",
}
CHANGED_KEYWORDS = {
    "1.6": {
        "Accurate": "Throw one die that missed once more.",
        "Combo": "+1 P if this fist made your last attack.",
    }
}
CRUSH = {"1.5": "kills if die > circles left", "1.6": "a hit fills the row"}

LEG_ASIDES = ("if standing", "if standing", "free", "free")
FREE_MOVE = "After an attack, a standing mech may take one undamaged free row at no cost."
STANCES = {"stand": "Free move after attacks", "squat": "Enemy P-1, min. 1"}

HITS = {
    "1.5": "Squatting: throw a 6 again.",
    "1.6": "Only on a tie: else the most damaged mount in view.",
}
SKILLS = {
    "Evasion": "Unhurt by an attack, standing. Then -1 on one enemy die.",
    "Marksman": "3 or more dice all damage. Then +1 on one of your dice.",
    "Engineer": "Repair 4 or more at once. Then one more repair a wave.",
}
TURNS = (
    ("Attack", "Throw P dice. Each one above the armour fills a circle."),
    ("Haste", "Attack early, with your time taken off every die."),
    ("Enemy", "Attack if in range. Step towards your rear if so, else inwards. Choose again."),
    ("Repair", "After a wave, a die for each point of enemy armour: 3 or more erases a circle."),
)
WAVES = "Each enemy throws for its attack, then for its sector, and starts at Long."
