"""The legal moves against those of two other programs."""

import json
from pathlib import Path

import pytest

from instantwar.games.junqi.rules.moves import piece_moves, play
from tests.games.junqi.positions import Play

DATA = Path(__file__).parents[5] / "shared" / "data" / "junqi-moves.json"

pytestmark = pytest.mark.skipif(
    not DATA.exists(), reason="../shared/data/junqi-moves.json is absent"
)


def game_of(case, **options):
    position = "\n".join(case["rows"])
    return Play(
        {"mode": "open", "position": position, "to_act": case["to_move"], "options": options}
    )


def moves(game):
    return sorted("-".join(action[1:]) for action in game.legal())


def test_the_moves_agree_in_all_240_positions():
    cases = json.loads(DATA.read_text())["positions"]
    assert len(cases) == 240
    for case in cases:
        assert moves(game_of(case)) == case["moves"]
        unlocked = sorted(case["moves"] + case["extra_if_hq_lock_off"])
        assert moves(game_of(case, hq_lock="off")) == unlocked


def perft(state, settings, depth):
    if state.fights and any(state.pieces[n].lower() == "fl" for n in state.fights[-1].fallen):
        return 0
    found = list(piece_moves(state, state.colour, settings))
    if depth == 1:
        return len(found)
    return sum(perft(play(state, move, settings), settings, depth - 1) for move in found)


@pytest.mark.parametrize("depth", [1, 2, 3, pytest.param(4, marks=pytest.mark.slow)])
def test_perft(depth):
    for case in json.loads(DATA.read_text())["perft"]:
        game = game_of(case)
        assert perft(game.state, game.rules.settings, depth) == case["nodes"][depth - 1]
