"""`book`: the manual's first turn."""

import pytest

from instantwar.games.world.rules import landing
from tests.helpers import Sitting


def war(folder, **launch):
    sitting = Sitting("world", folder, side="all", **launch)
    sitting.do("set defence auto", "set quick_roll on")
    return sitting


def test_the_book_gives_the_manual_s_attack_which_can_be_called_off(tmp_path):
    sitting = war(tmp_path)
    assert "8 infantry" in sitting.do("book")["text"]
    before = sitting.do("next")["pieces"]
    assert "FIN 92%" in sitting.do("book")["text"]  # the figure that the manual gives
    assert "undo all" in sitting.send("book")["text"]
    assert sitting.do("cancel fin")["pieces"] == before


@pytest.mark.parametrize("seed", [1, 2])
def test_the_book_plays_a_whole_round_and_strands_no_aircraft(tmp_path, seed):
    sitting, booked = war(tmp_path, seed=seed), set()
    while (status := sitting.game.status).turn == 1:
        if status.phase == "combat":
            if not sitting.send("storm all")["ok"]:
                sitting.do("next")
            continue
        if sitting.send("book")["ok"]:
            booked.add((status.owner, status.phase))
        if status.phase == "non_combat_move":
            assert not landing.astray(sitting.game.rules.war, sitting.game.view(None))
        if sitting.do("next")["confirm"]:
            sitting.do("y")
    for phase in "purchase", "non_combat_move", "place":
        assert sum(each == phase for _, each in booked) == 5
    assert "first round" in sitting.send("book")["text"]
