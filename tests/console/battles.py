"""A small tank battle that the tests of the console share."""

DUEL = {
    "game": "tank",
    "title": "Duel",
    "turns": 6,
    "ai": "recruit",
    "map": {"terrain": "........\n" * 4},
    "units": [
        {"side": "commons", "kind": "tank", "at": "0102"},
        {"side": "commons", "kind": "tank", "at": "0104"},
        {"side": "liberation", "kind": "tank", "at": "0302", "order": "patrol", "radius": 0},
        {"side": "liberation", "kind": "infantry", "at": "0804", "order": "march"},
    ],
}

# One of each game, for what must hold in all five.
FIVE = ["sc1", "hq", "tyke", "junqi", "world"]


def where(answer, side="commons"):
    return sorted(piece["at"] for piece in answer["pieces"] if piece["side"] == side)


def some_orders(sitting, count, rng):
    """Give legal orders at random, and say yes to whatever is asked."""
    for _ in range(count):
        if not sitting.last["legal"]:
            break
        if sitting.do(rng.choice(sitting.last["legal"]))["confirm"]:
            sitting.do("y")
    return sitting.last
