"""Paper 'Mech content at every limit: the widest names, the most circles and dice, and the largest waves."""

import json

WIDE = "W" * 11


def rows(keyword):
    return [
        {
            "name": f"{WIDE}{n}",
            "range": reach,
            "power": 3 * n,
            "time": 8 - 2 * n,
            "circles": circles,
            "keyword": keyword,
        }
        for n, (reach, circles) in enumerate([("short", 3), ("medium", 3), ("long", 2)], 1)
    ]


def weapon(keyword, power):
    return {
        "name": f"{WIDE}{keyword[0]}",
        "weight": 3,
        "armour": 5,
        "range": "long",
        "keyword": keyword,
        "rows": [{"name": f"{WIDE}M{n}", "power": power - 3 + n, "time": n} for n in (1, 2, 3)],
    }


OWN = {
    "enemies": {
        "W": {"name": f"{WIDE}W", "armour": 1, "rows": rows("recoil")},
        "X": {"name": f"{WIDE}X", "armour": 1, "moves": "flies", "rows": rows("accurate")},
        "B": {"moves": "stays", "rows": {"range": "long", "circles": 1}},
    },
    "waves": {
        "1": {"roll": ["W", "X J"]},
        "2": {"always": "B", "draw": 1, "tokens": "X R A"},
        "3": {"always": "W X B J"},
        "5": {"draw": 3, "tokens": "B H F J R W"},
    },
    "weapons": {keyword: weapon(keyword, 9) for keyword in ("pull", "area", "accurate", "parry")},
}
OWN_SETUP = {"content": json.dumps(OWN), "loadout": "pull,area,accurate,parry,5,5"}
