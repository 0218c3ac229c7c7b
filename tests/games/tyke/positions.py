"""Small positions of Tyke's War, written as in `A3:0505 w:0704`: capitals are West's."""

from instantwar.core.dice import FixedDice
from tests.games.hq.positions import Play as _Play
from tests.helpers import rules_of

KINDS = {"a": "artillery", "i": "infantry", "m": "mobile", "b": "base", "w": "wall"}
# A board with no room for all the walls.
CRAMPED = {"game": "tyke", "title": "Test", "map": {"terrain": "..b..\n..~.."}}


def document(pieces, to_act="west", **keys):
    """The Bases are on 0105 and 1105, unless they are given."""
    words = pieces.split()
    words += [base for base in ("B:0105", "b:1105") if not any(w[0] == base[0] for w in words)]
    units = [
        {
            "side": "west" if label[0].isupper() else "east",
            "kind": KINDS[label[0].lower()],
            "at": cell,
            "count": int(label[1:] or 1),
        }
        for label, cell in (word.split(":") for word in words)
    ]
    return {"game": "tyke", "title": "Test", "to_act": to_act, "units": units, **keys}


class Play(_Play):
    def __init__(self, source, to_act="west", start=(6, 1), **options):
        written = isinstance(source, str) and source != "tyke"
        self.rules = rules_of(document(source, to_act) if written else source, **options)
        self.state = self.rules.start(FixedDice(start)).state

    def all(self, *orders):
        for order in orders:
            self.do(order)
        return self

    def count(self, cell):
        return sum(stack.count for stack in self.state.stacks if stack.at == cell)

    @property
    def winner(self):
        return self.status.outcome and self.status.outcome.winner
