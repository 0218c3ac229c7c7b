"""`hint` and `review` in military chess."""

from random import Random

from instantwar.core.advice import Decision
from instantwar.core.bots import Budget
from instantwar.games.junqi import GAME
from tests.games.junqi.positions import position
from tests.helpers import Sitting


def measures(game, order):
    turn = [Decision(game.view(), game.spell(order))]
    found = GAME.adviser(game.rules).mistakes(turn, "red", Random(0), Budget())
    return [mistake.measure for mistake in found]


def test_an_attack_that_is_sure_to_lose_costs_the_attacker():
    game = position("FM a2, MG a6, gn a7, fm e9")
    assert measures(game, "a6 a7") == ["as much as a Major General"]


def test_leaving_the_flag_to_fall_costs_the_flag():
    assert measures(position("BM b3, CO e6, lt b2"), "e6 e5") == ["as much as the flag"]


def test_a_slower_win_is_no_mistake_and_nor_is_any_move_in_a_lost_game():
    assert not measures(position("GN c11, CO e6, lt e7, mi a12"), "c11 c12")
    assert not measures(position("CO e6, GN a6, lt b2, cp e7"), "e6 e5")


def test_no_other_plan_is_offered_when_only_one_saves_the_flag():
    game = position("BM b3, CO e6, lt b2")
    plans = GAME.adviser(game.rules).plans(game.view(), "red", Random(0), Budget())
    assert [plan.actions for plan in plans] == [(("attack", "b3", "b2"),)]


def test_hint_and_auto_leave_a_person_s_sound_setup_alone(tmp_path):
    sitting = Sitting("junqi", tmp_path, ai="recruit")
    answer = sitting.do("hint")
    assert answer["text"].startswith("Hint: next.")
    own = [piece for piece in answer["pieces"] if piece["side"] == "red"]
    assert [piece for piece in sitting.do("auto")["pieces"] if piece["side"] == "red"] == own
