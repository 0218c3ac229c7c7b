"""An attack with all that can come."""

from instantwar.games.world.advice.danger import Dangers
from instantwar.games.world.odds.strike import strikes
from instantwar.games.world.rules import forces, moves
from tests.games.world.sandbox import Sandbox


def sent(box, target):
    """What each way sends, once its orders have been replayed through the rules."""
    found, start = [], box.state
    for strike in strikes(box.war, start, target):
        box.state = start
        assert box.do(*map(" ".join, strike.orders)).state == strike.state
        found.append(forces.in_words(strike.attack.attackers))
    return found


def test_a_hold_takes_armour_before_a_lone_infantry():
    box = Sandbox("gbr uk 3 infantry 1 armour; znor uk 2 transport; weu germany 1 infantry")
    assert sent(box, "weu") == ["2 infantry, 1 armour"]


def test_troops_at_sea_sail_in_and_battleships_follow_them():
    box = Sandbox("zlab uk 1 transport 1 armour 1 battleship; fin germany 1 infantry")
    assert strikes(box.war, box.state, "fin")[0].attack.bombarding == 1
    assert sent(box, "fin") == ["1 armour"]


def test_aircraft_may_join_either_battle_of_a_contested_landing():
    box = Sandbox(
        "gbr uk 2 infantry 1 bomber; znor uk 1 transport; zbal germany 1 submarine;"
        " ger germany 1 infantry"
    )
    assert sent(box, "ger") == ["2 infantry, 1 bomber", "2 infantry"]


def test_a_fleet_ten_times_the_size_is_judged_with_no_more_trial_orders(monkeypatch):
    carry_out, tried = moves._carry_out, []
    monkeypatch.setattr(moves, "_carry_out", lambda *args: (tried.append(1), carry_out(*args)))

    def orders_tried(n):
        fleet = f"{4 * n} transport {n} carrier {2 * n} fighter {n} battleship"
        box = Sandbox(f"gbr uk {6 * n} infantry; znor uk {fleet}; zbal germany {fleet}")
        tried.clear()
        dangers = Dangers(box.war, box.state, "uk")
        assert "znor" in dangers.areas
        assert dangers.at("znor").blows
        return len(tried)

    assert orders_tried(30) <= orders_tried(3)
