"""`strike`, `goto` and `hold`, typed."""

import re

import pytest

from instantwar.core.hexes import distance
from tests.games.tank.battles import document, unit
from tests.helpers import Sitting, position

LANE = "/".join("." * 16)  # one column of fields: a tank makes three hexes a turn


def post(code):
    return unit(code, order="patrol", radius=0)


def sit(folder, *units, dice="", side="", **keys):
    battle = document(*units, **{"game": "tank", "title": "Drill", "turns": 20} | keys)
    return Sitting(battle, folder, dice=dice, ai="recruit", side=side)


def hexes(answer):
    return [piece["at"] for piece in answer["pieces"] if piece["side"] == "commons"]


def tab_stops(sitting):
    stops = [sitting.console.cycle(None, 1)]
    while (cell := sitting.console.cycle(stops[-1], 1)) != stops[0]:
        stops.append(cell)
    return [cell for cell in stops if cell]


@pytest.fixture
def lane(tmp_path):
    return sit(tmp_path, "T0101", post("i0116"), terrain=LANE)


def test_strike_takes_the_best_odds_before_the_least_danger(tmp_path):
    sitting = sit(tmp_path, "T0101", post("a0105"), "T0116", terrain=LANE, dice="6")
    assert hexes(sitting.do("strike t1 a1"))[0] == "0103"
    hill = "/".join("1112" + "1" * 12)
    sitting = sit(tmp_path, "T0101", post("i0105"), terrain=LANE, altitude=hill, dice="6")
    assert hexes(sitting.do("strike t1 i1")) == ["0103"], "4:1 kills from anywhere"
    sitting = sit(tmp_path, "T0102", post("a0105"), terrain=LANE, altitude=hill, dice="6")
    answer = sitting.do("strike t1 a1")
    assert hexes(answer) == ["0104"]
    assert "T1 moves 0102 to 0104.\nT1 fires on a1" in answer["text"]


def test_strike_backs_off_to_where_it_cannot_be_answered(tmp_path):
    gun = unit("a0105", move=0.1, range=1)
    sitting = sit(tmp_path, unit("T0104", range=3), gun, terrain=LANE, dice="6")
    assert hexes(sitting.do("strike t1 a1")) == ["0102"], "a1 can step one hex and fire one"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("strike", "Name one unit and one enemy"),
        ("strike t1", "Name the enemy for T1 to strike. It can strike a1."),
        ("strike t1 a2", "T1 cannot bring a2 into range this turn. It can strike a1."),
        ("strike t1 0102", "There is no unit on 0102"),
        ("strike a1 0101", "a1 on 0105 is an enemy"),
        ("goto", "Name the units and a hex"),
        ("goto all", "Name the units and a hex"),
        ("goto t1", "Name the units and a hex"),
        ("goto t1,t9 0303", 'No unit has the label "t9"'),
        ("goto t1 0901", "0901 is river, which is closed to T1"),
        ("goto t1 2020", "off the map"),
        ("hold", "Name the units"),
        ("hold a1", "is an enemy"),
        ("t1 a1", "out of range"),
        ("move t1 0501", "The nearest hex in reach is 0401. To march: goto T1 0501"),
    ],
)
def test_an_order_that_cannot_be_given_says_why_and_changes_nothing(tmp_path, line, reason):
    terrain = "........~/" + "/".join(["." * 9] * 8)
    sitting = sit(tmp_path, "T0101", "a0105", "a0909", terrain=terrain)
    before = position(sitting.last)
    answer = sitting.send(line)
    assert not answer["ok"] and reason in answer["text"]
    assert position(answer) == before


def test_the_legal_orders_are_still_those_of_the_rules(lane):
    assert {line.split()[0] for line in lane.do("hold t1")["legal"]} == {"move", "next"}


def test_a_march_moves_now_and_at_each_later_next_until_it_arrives(lane):
    assert hexes(lane.do("goto t1 0109")) == ["0104"]
    assert hexes(lane.do("next")) == ["0104"]
    assert hexes(lane.do("next")) == ["0107"]
    assert "T1 has reached 0109." in lane.do("next")["text"]
    assert hexes(lane.do("next", "next")) == ["0109"]


def test_a_march_halts_short_of_enemy_fire_and_says_so_in_the_next_turn_too(lane):
    lane.do("goto t1 0115", "next", "next", "next", "next")
    answer = lane.do("next")
    assert hexes(answer) == ["0113"], "i1 can step to 0115 and fire on 0114"
    assert "T1 stays on 0113: any step nearer is under fire." in answer["text"]
    assert lane.console.screen().scene.prompt.startswith("T1 halted short of enemy fire.")
    assert tab_stops(lane) == ["0113"]
    assert "halt" not in lane.do("next")["text"]


def test_a_march_does_not_fear_an_enemy_too_weak_to_fire_on_it(tmp_path):
    sitting = sit(tmp_path, unit("T0101", defence=17), post("i0105"), terrain=LANE)
    assert hexes(sitting.do("goto t1 0104")) == ["0104"]


def test_a_march_goes_round_by_the_bridge(tmp_path):
    terrain = "..~....../..~....../..~....../..~....../..b....../..~....../..~....~~/..~....~."
    sitting = sit(tmp_path, "T0201", post("i0908"), terrain=terrain)
    assert hexes(sitting.do("goto t1 0401", "next", "next", "next")) == ["0401"]


def test_a_group_marches_front_first_and_gathers_at_its_goal(tmp_path):
    towns = [{"name": "San Roque", "at": "0108"}]
    terrain = "/".join("." * 7 + "#" + "." * 8)
    units = "T0101", "T0102", "T0103", post("i0116")
    sitting = sit(tmp_path, *units, terrain=terrain, towns=towns)
    assert hexes(sitting.do("goto t1,t2, t3 to san roque")) == ["0104", "0105", "0106"]
    assert hexes(sitting.do("next", "next")) == ["0106", "0107", "0108"]
    assert "T1 is on 0106, as near to 0108 as it can get." in sitting.do("next")["text"]
    assert tab_stops(sitting) == ["0106", "0108"], "T2 is boxed in"


@pytest.mark.parametrize(("order", "end"), [("move t1 0105", "0105"), ("hold t1", "0104")])
def test_another_order_ends_a_march(lane, order, end):
    assert hexes(lane.do("goto t1 0113", "next", order, "next", "next")) == [end]


def test_a_march_survives_save_and_load(lane, tmp_path):
    lane.do("goto t1 0113", "next", "save road")
    for launch in {"resume": True}, {"load": "road"}:
        assert hexes(Sitting("", tmp_path, **launch).do("next")) == ["0107"]


@pytest.mark.parametrize(
    ("lines", "end"),
    [
        ("goto t1 0113; undo; next; next", "0101"),
        ("goto t1 0113; undo; redo; next; next", "0107"),
        ("goto t1 0113; undo; move t1 0104; next; next", "0104"),
        ("goto t1 0113; next; move t1 0103; undo; next", "0107"),
        ("goto t1 0113; next; goto t1 0101; undo; next", "0107"),
        ("move t1 0102; goto t1 0113; next; next", "0105"),
    ],
)
def test_undo_and_redo_take_the_march_with_them(lane, lines, end):
    assert hexes(lane.do(*lines.split("; "))) == [end]


def test_undo_calls_off_the_march_of_one_that_had_to_wait_as_well(tmp_path):
    sitting = sit(tmp_path, "T0101", "T0105", post("i0116"), terrain=LANE)
    sitting.do("move t1 0102", "goto all 0112", "undo")
    assert hexes(sitting.do("next", "next")) == ["0102", "0105"]


def test_each_side_at_one_keyboard_has_its_own_marches(tmp_path):
    sitting = sit(tmp_path, "I0101", "i0116", terrain=LANE, side="all")
    answer = sitting.do("goto i1 0105", "next", "goto i1 0112", "next", "next", "next")
    assert [piece["at"] for piece in answer["pieces"]] == ["0103", "0114"]


def test_tab_passes_over_a_unit_that_holds_until_an_enemy_is_within_its_reach(tmp_path):
    sitting = sit(tmp_path, "I0101", "T0103", "i0110", terrain=LANE)
    assert tab_stops(sitting) == ["0101", "0103"]
    sitting.do("hold t1", "next")
    assert tab_stops(sitting) == ["0101"], "i1 is on 0109, and T1 strikes as far as 0108"
    sitting.do("next")
    assert tab_stops(sitting) == ["0103", "0101"], "a unit with a shot comes first"
    sitting.do("hold all")
    assert tab_stops(sitting) == []
    sitting.do("hold i1 off")
    assert tab_stops(sitting) == ["0101"]


@pytest.mark.parametrize("note", ["x", "1 0101 - 9999", "1 0101 - ;;", "99999 0101 - 0105"])
def test_damaged_notes_order_nothing(lane, note):
    lane.game.info.notes["commons"] = {"orders T1": note}
    assert hexes(lane.do("next")) == ["0101"]


def test_in_the_line_modes_a_cell_out_of_reach_still_cancels_and_next_asks_nothing(tmp_path):
    sitting = sit(tmp_path, "T0101", post("a0105"), terrain=LANE)
    assert hexes(sitting.do("t1", "0105", "0105", "0102")) == ["0101"]
    answer = sitting.do("move t1 0103", "next")
    assert (answer["confirm"], answer["turn"]) == (False, 2)


def test_artillery_strikes_only_from_where_it_stands_and_a_mortar_backs_off(tmp_path):
    gun = unit("T0101", range=4, move_or_fire=True)
    sitting = sit(tmp_path, gun, unit("T0107", min_range=2), post("a0106"), terrain=LANE, dice="6")
    assert "out of range" in sitting.send("strike t1 a1")["text"]
    assert hexes(sitting.do("strike t2 a1")) == ["0101", "0108"]


def test_in_fog_a_strike_does_not_lose_sight_of_its_target(tmp_path):
    wood = "/".join("...f" + "." * 12)
    units = "T0103", unit("a0104", move=0.1)
    sitting = sit(tmp_path, *units, terrain=wood, dice="6", options={"fog": "on"})
    assert sitting.do("strike t1 a1")["text"].startswith("T1 fires on a1")


def test_in_fog_a_march_tells_what_it_sights_and_halts(tmp_path):
    wood = "/".join("...f" + "." * 12)
    sitting = sit(tmp_path, "T0101", post("a0104"), terrain=wood, options={"fog": "on"})
    assert sitting.send("strike t1 a1")["text"] == "a1 is not in sight."
    text = sitting.do("goto t1 0110")["text"]
    assert text == "Sighted: a1 on 0104. T1 meets the enemy, and halts on 0103."


def test_a_march_finds_an_objective_by_name_and_an_army_yet_to_come_cannot_march(tmp_path):
    objectives = [{"at": "0103", "name": "Old Mill"}]
    units = unit("T0101", arrives=2), post("i0116")
    sitting = sit(tmp_path, *units, terrain=LANE, objectives=objectives)
    assert sitting.send("goto all old mill")["text"] == "None of your units is on the map."
    assert sitting.send("hold t1")["text"] == "T1 has yet to arrive."
    assert hexes(sitting.do("next", "goto all old mill")) == ["0103"]


def test_a_march_waits_for_a_friend_to_clear_the_way(tmp_path):
    sitting = sit(tmp_path, "I0101", "T0102", post("i0116"), terrain=LANE)
    assert "I1 waits on 0101 for T1 to clear the way." in sitting.do("goto i1 0106")["text"]
    assert hexes(sitting.do("next")) == ["0101", "0102"]
    assert hexes(sitting.do("move t1 0105", "next")) == ["0102", "0105"]


def test_a_march_ends_at_an_enemy_in_the_way_and_names_it(tmp_path):
    sitting = sit(tmp_path, "T0101", post("i0102"), terrain=LANE)
    assert "T1 stops on 0101: i1 bars the way." in sitting.do("goto t1 0106")["text"]
    assert tab_stops(sitting) == ["0101"]


def test_a_march_goes_as_far_as_is_safe(tmp_path):
    sitting = sit(tmp_path, "T0101", post("i0106"), terrain=LANE)
    assert "T1 halts on 0103, short of enemy fire." in sitting.do("goto t1 0109")["text"]


def test_a_march_that_cannot_take_a_safe_step_says_how_to_go_on(tmp_path):
    sitting = sit(tmp_path, "T0101", post("i0104"), terrain=LANE)
    answer = sitting.do("goto t1 0109")
    assert hexes(answer) == ["0101"], "i1 can step to 0103 and fire on 0102"
    assert "T1 stays on 0101" in answer["text"] and "use move or strike" in answer["text"]


@pytest.mark.parametrize(
    ("place", "said"),
    [
        ("farm", "bound for 0107"),
        ("mill", "bound for 0108"),
        ("old mill", "bound for 0109"),
        ("exit", "bound for 0111"),
        ("old", '"old" could be Old Mill Bridge or Old Town.'),
        ("zzz", "nor a place (as in Farm Bridge)"),
    ],
)
def test_a_goal_may_be_the_first_words_of_a_name_or_an_exit(tmp_path, place, said):
    names = "Farm Bridge", "Mill", "Old Mill Bridge", "Old Town", "Mill Pond"
    objectives = [{"at": f"01{row:02}", "name": name} for row, name in enumerate(names, 7)]
    exits = [{"side": "commons", "at": ["0112", "0111"]}, {"side": "liberation", "at": ["0106"]}]
    units = "T0101", post("i0116")
    sitting = sit(tmp_path, *units, terrain=LANE, objectives=objectives, exits=exits)
    assert said in sitting.send(f"goto t1 {place}")["text"]


def test_there_is_no_march_to_an_exit_where_there_is_none(lane):
    assert "None of your units has an exit" in lane.send("goto t1 exit")["text"]


def test_a_halt_never_leaves_a_unit_further_off_than_it_began(tmp_path):
    sitting = Sitting("sc8", tmp_path)
    answer = sitting.do("goto t1 1405")  # from 0604 its quickest way is back to the paved road
    end = re.search(r"T1 halts on (\d+), short of enemy fire", answer["text"])[1]
    assert distance(end, "1405") <= distance("0604", "1405")
