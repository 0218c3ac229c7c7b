"""Small positions, written as the rules write them: "CP a6, lt e7"."""

from random import Random

from instantwar.core.bots import Budget
from instantwar.core.definition import GameSetup
from instantwar.core.dice import FixedDice, SampledDice
from instantwar.core.fields import Fields
from instantwar.core.presenter import Viewer
from instantwar.games.junqi import GAME

POINTS = [f"{column}{row}" for row in range(1, 13) for column in "abcde"]
# J14
EXAMPLE = """
MG CP CO LT GN
BG .. EN .. BM
BM MJ .. CO FM
EN .. MG .. BG
CP MI MJ EN CP
MI FL MI LT LT
"""


def text_of(pieces, spares=True):
    """Flags stand on b1 and b12 unless placed, and the spare soldiers on e1 and e12."""
    placed = {point: label for label, point in (piece.split() for piece in pieces.split(","))}
    labels = [label.lstrip("?") for label in placed.values()]
    for label, point in (("FL", "b1"), ("fl", "b12")):
        if label not in labels:
            placed[point] = label
    if spares:
        placed = {"e1": "BG", "e12": "bg"} | placed
    rows = ([placed.get(f"{column}{row}", "..") for column in "abcde"] for row in range(12, 0, -1))
    return "\n".join(map(" ".join, rows))


def read(document, player=""):
    fields = Fields.of(document)
    rules = GAME.read(fields, GameSetup(player))
    fields.finish()
    return rules


class Play:
    """A game's rules and its true state, played by typed orders."""

    def __init__(self, document, seed=0):
        self.rules = read(document)
        self.presenter = GAME.presenter(self.rules.public())
        self.state = self.rules.start(SampledDice(Random(seed))).state
        self.events = []
        self.notes, self.shelf = {}, {}

    @property
    def status(self):
        return self.rules.status(self.state)

    @property
    def ending(self):
        """The winner and the reason, or None."""
        return self.status.outcome and (self.status.outcome.winner, self.state.ending.reason)

    def view(self, seat=None):
        return self.rules.observe(self.state, seat or self.status.seat)

    def at(self, point):
        return self.state.label_at(POINTS.index(point))

    def legal(self):
        return list(self.rules.actions(self.view()))

    def ends(self, point):
        return {action[2] for action in self.legal() if action[1:2] == (point,) and action[2:]}

    def spell(self, order):
        return self.presenter.spell(self.view(), order.lower().split())

    def apply(self, action):
        assert self.rules.allows(self.view(), action), self.rules.why_not(self.view(), action)
        step = self.rules.apply(self.state, action, FixedDice())
        self.state, self.events = step.state, list(step.events)
        return self

    def do(self, orders):
        for order in orders.split(","):
            self.apply(self.spell(order))
        return self

    def why_not(self, order):
        action = self.spell(order)
        assert not self.rules.allows(self.view(), action)
        return self.rules.why_not(self.view(), action)

    def heard(self, seat):
        return [e.text for e in self.events if not e.audience or seat in e.audience]

    def viewer(self, seat="red", pieces="letters", **more):
        active = seat == self.status.seat
        extras = {"preferences": {"pieces": pieces}, "notes": self.notes, "shelf": self.shelf}
        return Viewer(seat, active, **extras, **more)

    def scene(self, seat="red", **more):
        return self.presenter.scene(self.rules.observe(self.state, seat), self.viewer(seat, **more))

    def ask(self, question, seat="red", **more):
        name, *words = question.split()
        answer = self.presenter.queries[name].answer(
            self.view(seat), words, self.viewer(seat, **more)
        )
        self.notes = {key: value for key, value in (self.notes | answer.notes).items() if value}
        self.shelf = {key: value for key, value in (self.shelf | answer.shelf).items() if value}
        for action in answer.actions:
            self.apply(action)
        return answer

    def plan(self, level, seed=0, effort=0.05):
        bot = GAME.bots[level](self.rules.public())
        return bot.plan(self.view(), self.status.seat, Random(seed), Budget(effort))


def position(pieces, mode="open", to_act="red", spares=True, **options):
    text = text_of(pieces, spares)
    return Play({"mode": mode, "position": text, "to_act": to_act, "options": options})


def new_game(mode="dark", seed=0, **options):
    return Play({"mode": mode, "options": options}, seed)


def written(armies):
    """A dark game that begins with these two set-ups, and is not taken for a given position."""
    game = Play({"mode": "dark", "position": armies, "to_act": "red"})
    game.rules = new_game().rules
    return game


def wander(game, plies, seed=0):
    """Finish any set-up and play at random, giving the game before each ply."""
    rng = Random(seed)
    while game.state.setups_due:
        game.do("next")
    for _ in range(plies):
        if game.status.outcome:
            return
        yield game
        game.apply(rng.choice(game.legal()))


def random_options(mode, rng):
    fields = Fields.of({"mode": mode})
    GAME.read(fields, GameSetup())
    assert len(fields.findings.options) == 15
    options = [option for option in fields.findings.options if not option.advanced]
    chosen = {
        option.name: rng.choice([*option.words, *option.numbers[:60:20]]) for option in options
    }
    return chosen | ({"max_plies": 400} if chosen["max_plies"] == "off" else {})
