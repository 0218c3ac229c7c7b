"""J28: two games that differ only in hidden pieces look the same in every way."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.games.junqi import GAME
from tests.games.junqi.positions import POINTS, new_game, wander
from tests.helpers import Sitting

PLIES = 40


def twins(mode, seat):
    """A game's opening and orders, and another opening that `seat` cannot tell from it."""
    game, rng = new_game(mode, seed=3), Random(3)
    states = [game.state for _ in wander(game, PLIES, seed=3)] + [game.state]
    orders = [" ".join(POINTS[p] for p in state.last) for state in states[1:]]
    orders = [
        order if len(set(order.split())) == 2 else f"flip {order.split()[0]}" for order in orders
    ]
    final, other = game.view(seat), states[0].pieces
    hidden = [piece for piece in range(60) if final.pieces[piece] != other[piece]]
    for _ in range(300):
        pieces, (a, b) = list(other), rng.sample(hidden, 2)
        pieces[a], pieces[b] = pieces[b], pieces[a]
        try:
            game.rules.check(replace(states[-1], pieces=tuple(pieces)))
        except Refusal:
            continue
        other = tuple(pieces)
    assert sum(a != b for a, b in zip(other, states[0].pieces, strict=True)) >= 10
    return states[0], replace(states[0], pieces=other), orders


def attempt(ask, *arguments):
    try:
        return ask(*arguments)
    except Refusal as refusal:
        return str(refusal)


def everything(game, seat, rng):
    """All that the game will tell one seat now."""
    view, viewer, presenter = game.view(seat), game.viewer(seat), game.presenter
    yield view, game.heard(seat), game.status, presenter.report(view, viewer)
    yield presenter.score(view, viewer), presenter.card(view, viewer)
    pairs = [rng.sample(POINTS, 2) for _ in range(6)]
    if viewer.active:
        yield game.legal(), [presenter.rank_target(view, action) for action in game.legal()]
        pairs += [action[1:] for action in game.legal() if action[0] == "attack"][:3]
        yield [
            game.rules.why_not(view, (verb, *pair)) for verb in ("move", "attack") for pair in pairs
        ]
        yield [attempt(game.spell, f"{pairs[0][0]} {name}") for name in ("flag", "mine", "fm")]
        if view.plies % 10 < 2:
            yield [game.plan(level, effort=0.01) for level in GAME.bots]
    for one, other in pairs:
        yield game.scene(seat, cursor=other, picks=(one,) if viewer.active else ())
        for question in (f"look {other}", f"odds {one} {other}", f"guess {other} mine"):
            if question.split()[0] in presenter.queries:
                yield attempt(game.ask, question, seat)
    yield [game.ask(name, seat) for name in ("danger", "notebook") if name in presenter.queries]


@pytest.mark.parametrize(("mode", "seat"), [("dark", "red"), ("dark", "blue"), ("flip", "red")])
def test_the_rules_the_presenter_and_the_opponents_tell_nothing(mode, seat):
    *openings, orders = twins(mode, seat)
    games = [new_game(mode), new_game(mode)]
    games[0].state, games[1].state = openings
    for number, order in enumerate(orders):
        one, other = (list(everything(game.do(order), seat, Random(number))) for game in games)
        assert one == other


def seated(opening, folder, **launch):
    labels = [("?" if n in opening.face_down else "") + opening.label_at(n) for n in range(60)]
    rows = (" ".join(labels[start : start + 5]) for start in range(55, -1, -5))
    document = {"game": "junqi", "title": "Twin", "position": "\n".join(rows), "to_act": "red"}
    return Sitting(document, folder, **launch)


def test_the_console_tells_red_nothing_of_blue(tmp_path):
    *openings, orders = twins("dark", "red")
    sittings = [
        seated(opening, tmp_path / str(n), side="all") for n, opening in enumerate(openings)
    ]
    questions = ["board", "look a9", "odds a6 a7", "danger", "notebook", "score", "card", "log"]
    questions += ["hint", "replay", "a1 e12", "move flag a7", "undo"]

    def seen(sitting, line):
        return sitting.send(line), sitting.console.screen()

    for number, (red, blue) in enumerate(islice(zip(orders[::2], orders[1::2], strict=True), 20)):
        for line in [*(questions if number % 9 == 0 else ()), red]:
            one, other = (seen(sitting, line) for sitting in sittings)
            assert one[1] == other[1]
            assert one[0] == other[0] or line == red  # after the order it is Blue who looks
        for sitting in sittings:
            assert sitting.console.screen().curtain
            assert sitting.console.screen().scene.stamps == ()
            sitting.do("", blue)
        one, other = (seen(sitting, "") for sitting in sittings)
        assert one == other


@pytest.mark.parametrize("level", ["random", "recruit", "veteran"])
def test_the_computer_plays_the_same_against_either_army(level, tmp_path):
    openings = twins("dark", "blue")[:2]
    sittings = [seated(opening, tmp_path / str(n), ai=level) for n, opening in enumerate(openings)]
    for _ in range(8):
        shared = [move for move in sittings[0].last["legal"] if move in sittings[1].last["legal"]]
        for sitting in sittings:
            sitting.do(next(move for move in shared if move.startswith("move")))
        one, other = (sitting.game.view("blue") for sitting in sittings)
        assert one.last == other.last
        if one != other:  # a fight has told the armies apart
            break
    assert one.plies >= 4
