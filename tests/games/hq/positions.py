"""Small positions of Headquarters, written as in `TKc3 inc5`: capitals are South's."""

from instantwar.core.dice import FixedDice
from tests.helpers import rules_of

KINDS = {"tk": "tank", "in": "infantry", "ar": "artillery", "hq": "hq"}
# A board with barely the open ground for a set-up.
CRAMPED = "B.FB.MM\n.F.F..M\nFFF....\nFFF....\n.F.F..M\nB.FB.MM"


def on_map(terrain):
    return {"game": "hq", "title": "Test", "map": {"terrain": terrain}}


def document(pieces, to_act="south", **keys):
    """Each side has a headquarters on the f file, unless one is given."""
    words = pieces.split()
    words += [base for base in ("HQf1", "hqf14") if not any(w[:2] == base[:2] for w in words)]
    units = [
        {"side": "south" if w[0].isupper() else "north", "kind": KINDS[w[:2].lower()], "at": w[2:]}
        for w in words
    ]
    return {"game": "hq", "title": "Test", "to_act": to_act, "units": units, **keys}


class Play:
    """A game under the rules alone, with dice that are given order by order."""

    def __init__(self, source, to_act="south", **options):
        written = isinstance(source, str) and source != "hq"
        self.rules = rules_of(document(source, to_act) if written else source, **options)
        self.state = self.rules.start(FixedDice()).state

    def do(self, order, *faces):
        action, dice = tuple(order.split()), FixedDice(faces)
        assert self.rules.allows(self.state, action), self.rules.why_not(self.state, action)
        self.step = self.rules.apply(self.state, action, dice)
        self.state = self.step.state
        assert not dice.left
        self.rules.check(self.state)
        return self

    def refusal(self, order):
        action = tuple(order.split())
        assert action not in self.rules.actions(self.state)
        assert not self.rules.allows(self.state, action)
        return self.rules.why_not(self.state, action)

    def reach(self, *prefix):
        """The last words of the legal actions that begin so."""
        return {a[-1] for a in self.rules.actions(self.state) if a[: len(prefix)] == prefix}

    def set_up(self):
        while (action := self.rules.default(self.state)) != ("next",):
            self.do(" ".join(action))
        return self

    @property
    def status(self):
        return self.rules.status(self.state)
