"""A campaign small enough to work out by hand.

Each battle is one turn on a strip of field. A tank fires on infantry at 4:1, which always kills.
"""

from tests.helpers import Sitting


def unit(side, kind, at, **more):
    return {"side": side, "kind": kind, "at": at, **more}


def battle(title, columns=8, **more):
    return {
        "title": title,
        "briefing": f"The briefing of {title}.",
        "turns": 1,
        "map": {"terrain": "\n".join(["." * columns] * 3)},
        "objectives": [{"at": "0103", "name": "Well", "points": 2}],
        "units": [
            unit("commons", "tank", "0101"),
            unit("commons", "infantry", "0102"),
            unit("liberation", "infantry", "0301", name="Picket"),
            unit("liberation", "infantry", "0803", name="Cook"),
        ],
        "grades": {"clear": 3, "decisive": 4},
        **more,
    }


def war(*battles, **more):
    return {
        "game": "tank",
        "title": "A Small War",
        "army": [{"name": "Ants", "kind": "tank"}, {"name": "Old Bees", "kind": "infantry"}],
        "names": ["Cats", "Dogs"],
        "supply": {"defeat": 1, "draw": 2, "marginal": 6, "clear": 8, "decisive": 9},
        "battles": list(battles or (battle("One"), battle("Two", columns=9), battle("Three"))),
        **more,
    }


class War(Sitting):
    """With both sides in hand, so that the enemy does only what a test says."""

    def __init__(self, folder, document=None, **launch):
        super().__init__(document or war(), folder, **{"side": "all", **launch})

    @property
    def roster(self):
        return {each["name"]: each for each in self.last["campaign"]["roster"]}

    @property
    def own(self):
        view = self.game.view("commons")
        cells = {piece.unit: piece.at for piece in view.fight.pieces}
        return {post.platoon.name: cells.get(unit) for unit, post in enumerate(view.line_up)}

    def reach(self, phase):
        for _ in range(8):
            if self.last["phase"] == phase:
                return self.last
            self.do("next")
        raise AssertionError(f"There was no {phase}.")

    def fight(self, *orders, reply=()):
        """The whole of the next battle."""
        self.reach("orders")
        return self.do(*orders, "next", *reply, *["next"] * (self.last["phase"] == "orders"))

    def win(self):
        return self.fight("attack t1 0301")
