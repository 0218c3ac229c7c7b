"""Small battles for tests, written in a line or two."""

from instantwar.core.definition import GameSetup
from instantwar.core.dice import FixedDice
from instantwar.core.errors import BadFile
from instantwar.core.fields import Fields
from instantwar.core.presenter import Viewer
from instantwar.core.text import Prose, plain
from instantwar.games.tank import GAME

KINDS = {"t": "tank", "a": "truck", "m": "amphibian", "i": "infantry"}
GUN = {"attack": 8, "defence": 2, "move": 2, "min_range": 2, "range": 5, "move_or_fire": True}
PLAIN = "/".join(["." * 9] * 9)


def unit(code, **keys):
    """`T0305` is a Commons tank on 0305, and `i0101` Liberation infantry."""
    side = "commons" if code[0].isupper() else "liberation"
    return {"side": side, "kind": KINDS[code[0].lower()], "at": code[1:]} | keys


def document(*units, terrain=PLAIN, altitude="", **keys):
    """The rows of a map are split by `/`."""
    return {
        "map": {"terrain": terrain.replace("/", "\n"), "altitude": altitude.replace("/", "\n")},
        "units": [unit(each) if isinstance(each, str) else each for each in units],
    } | keys


def read(scenario):
    common = ("game", "title", "place", "briefing")
    fields = Fields.of({key: value for key, value in scenario.items() if key not in common})
    rules = GAME.read(fields, GameSetup())
    fields.finish()
    return rules


def faults(scenario):
    try:
        read(scenario)
    except BadFile as bad:
        return bad.problems
    return ()


def text_of(blocks):
    return "\n".join(b.lead + b.text if isinstance(b, Prose) else plain(b) for b in blocks)


class Battle:
    def __init__(self, *units, **keys):
        self.rules = read(document(*units, **keys))
        self.presenter = GAME.presenter(self.rules)
        self.state = self.rules.start(FixedDice()).state

    @property
    def status(self):
        return self.rules.status(self.state)

    @property
    def view(self):
        return self.rules.observe(self.state, self.state.to_act)

    def do(self, *orders):
        for order in orders:
            self.play(order)

    def play(self, order, die=None):
        action = tuple(order.split())
        assert self.rules.allows(self.view, action), self.rules.why_not(self.view, action)
        step = self.rules.apply(self.state, action, FixedDice([die] if die else []))
        self.state = step.state
        self.rules.check(self.state)
        return step.events

    def legal(self, verb, origin):
        return {a[2] for a in self.rules.actions(self.view) if a[:2] == (verb, origin)}

    def refusal(self, order):
        action = tuple(order.split())
        assert not self.rules.allows(self.view, action)
        return self.rules.why_not(self.view, action)

    def fate(self, cell):
        piece = self.state.by_hex().get(cell)
        return "killed" if piece is None else "dispersed" if piece.dispersed else "unharmed"

    def viewer(self, **keys):
        return Viewer(**{"seat": "commons", "active": True} | keys)

    def scene(self, **keys):
        return self.presenter.scene(self.view, self.viewer(**keys))

    def ask(self, line, **keys):
        query, *words = line.split()
        return self.presenter.queries[query].answer(self.view, words, self.viewer(**keys))
