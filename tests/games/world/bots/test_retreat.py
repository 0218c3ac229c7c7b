"""The computer retreats only the way that it came, though W51 allows a person more."""

from random import Random

import pytest

from instantwar.core.bots import Budget
from instantwar.games.world import GAME
from tests.games.world.sandbox import Sandbox


@pytest.mark.parametrize("level", ["recruit", "veteran", "general"])
def test_an_attack_from_siberia_falls_back_to_siberia(level):
    box = Sandbox(
        "yak ussr 3 infantry; man japan 9 infantry; kwa japan 3 infantry; chi usa 2 infantry"
    )
    box.do("move yak man all", "next").do("fight man", dice=[6] * 12)
    assert "retreat chi" in box.legal()
    plan = GAME.bots[level](box.rules).plan(box.state, "ussr", Random(1), Budget())
    assert plan.actions == (("retreat", "yak"),)
