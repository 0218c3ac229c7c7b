"""Planning by target: `attack`, `reinforce`, `cancel`, the planner's menu and `storm ... until`."""

import re
from itertools import product

import pytest

from instantwar.games.world.odds import calculate
from tests.frontends.tui.rig import Rig
from tests.games.world.sandbox import unit_tables
from tests.helpers import Sitting, position


def planning(folder, units=None, dice="", **options):
    """At the first combat move of the standard game, or of the first power that `units` names."""
    scenario = "world"
    if units:
        power = units.split()[1]
        tables = unit_tables(f"{units}; zsci {power} 1 submarine")
        scenario = {"game": "world", "title": "Plan", "to_act": power, "units": tables}
    sitting = Sitting(scenario, folder, side="all", dice=dice, options=options)
    if sitting.last["phase"] == "purchase":
        sitting.do("next")
    return sitting


def at(sitting, area, side="ussr"):
    pieces = sitting.last["pieces"]
    return {p["kind"]: p["count"] for p in pieces if (p["at"], p["side"]) == (area, side)}


def test_all_is_the_manual_s_opening_in_canonical_orders(tmp_path):
    sitting = planning(tmp_path)
    assert "capture 92%" in sitting.do("attack fin all")["text"]
    assert at(sitting, "fin") == {"infantry": 3, "armour": 3, "fighter": 2}
    assert {entry.do[0] for entry in sitting.game.timeline.entries[2:]} == {"move"}
    sitting.do("undo")
    assert not at(sitting, "fin")


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("attack ukr 1 inf", "Send more, or type cancel ukr."),
        ("attack zbal 2 ftr", "Nothing stays there to be attacked."),
    ],
)
def test_no_counter_attack_is_foretold_where_nothing_would_be_left(tmp_path, line, ending):
    text = planning(tmp_path).do(line)["text"]
    assert ending in text and "counter-attack" not in text


def test_an_empty_target_is_called_undefended(tmp_path):
    sitting = planning(tmp_path, "kar ussr 1 infantry")
    assert "Finland/Norway is undefended." in sitting.do("attack fin")["text"]


def test_named_units_come_from_where_the_enemy_is_least_near(tmp_path):
    sitting = planning(tmp_path)
    sitting.do("attack ukr 5 inf, 2 arm")
    assert at(sitting, "ukr") == {"infantry": 5, "armour": 2}
    assert at(sitting, "kar")["infantry"] == 3 and at(sitting, "kar")["armour"] == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("attack ukr 9 inf", "Only 8 infantry"),
        ("attack fin 99%", "only 92%"),
        ("attack fin 99%", "To go anyway: attack fin all"),
        ("attack ukr 9i", "Only 8 infantry"),
        ("move rus kar", "Karelia is friendly"),
        ("move nov rus", "nothing to move in Novosibirsk"),
        ("attack jap all", "Nothing more can reach"),
        ("attack ukr 0 inf", "numbers and kinds"),
        ("attack ukr 2", "numbers and kinds"),
        ("attack ukr 101%", "goes alone"),
        ("reinforce kar 1 inf", "non-combat"),
        ("cancel ukr", "Nothing"),
        ("storm ukr until 40%", "no battle"),
        ("plan ukr cau 9 inf", "Only 5"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(tmp_path, line, words):
    sitting = planning(tmp_path)
    before = position(sitting.last)
    assert words in sitting.send(line)["text"] and not sitting.last["ok"]
    assert position(sitting.last) == before


@pytest.mark.parametrize("percent", [50, 85, 95])
def test_a_chance_is_bought_as_cheaply_as_any_force_could(tmp_path, percent):
    sitting = planning(
        tmp_path, "kar ussr 6 infantry 3 armour 2 fighter; fin germany 3 infantry 1 armour"
    )
    sitting.do(f"attack fin {percent}%")
    prices = {"infantry": 3, "armour": 5, "fighter": 12}

    def enough(counts):
        force = ", ".join(f"{n} {kind}" for n, kind in zip(counts, prices, strict=True) if n)
        return force and calculate(force, "3 infantry, 1 armour").capture >= percent / 100

    def cost(counts):
        return sum(n * price for n, price in zip(counts, prices.values(), strict=True))

    sent = [at(sitting, "fin").get(kind, 0) for kind in prices]
    assert enough(sent)
    assert cost(sent) == min(map(cost, filter(enough, product(range(7), range(4), range(3)))))


def test_cancel_leaves_the_other_attacks_and_is_undone_like_an_order(tmp_path):
    sitting = planning(tmp_path)
    both = position(sitting.do("attack ukr 4 inf", "attack fin all", "attack ukr 1 inf"))
    one = position(sitting.do("cancel ukr"))
    assert not at(sitting, "ukr") and at(sitting, "cau")["infantry"] == 5 and at(sitting, "fin")
    assert position(sitting.do("undo")) == both
    assert position(sitting.do("redo")) == one
    sitting.do("undo", "undo")
    assert at(sitting, "ukr") == {"infantry": 4}


def test_cancelling_a_landing_brings_home_its_transports_and_escorts(tmp_path):
    units = "gbr uk 4 infantry 1 fighter; znea uk 2 transport 1 battleship; fin germany 1 infantry"
    sitting = planning(tmp_path, units)
    before = position(sitting.last)
    assert "bombard" in sitting.do("attack fin all", "odds")["text"]
    assert position(sitting.do("cancel fin")) == before


def test_an_attack_that_another_depends_on_stays(tmp_path):
    sitting = planning(tmp_path, "lib germany 1 armour; egy uk 1 infantry")
    before = position(sitting.do("move lib fea 1 armour", "move fea egy 1 armour"))
    assert "depends on it" in sitting.send("cancel fea")["text"]
    assert position(sitting.last) == before


def test_no_aircraft_is_sent_to_its_doom_even_among_kamikazes(tmp_path):
    units = "jap japan 1 fighter 1 bomber; zcpa usa 1 transport"
    sitting = planning(tmp_path, units, kamikazes="on")
    assert "move jap zcpa 1 fighter" in sitting.last["legal"]
    sitting.do("attack zcpa all")
    assert at(sitting, "zcpa", "japan") == {"bomber": 1}


def test_picking_a_target_opens_the_planner_whose_rows_add_and_take_back(tmp_path):
    sitting = planning(tmp_path)
    sitting.pick("ukr")
    lines = [row.line for row in sitting.reply.menu.choices]
    assert "plan ukr cau {} infantry" in lines
    more = sitting.do("plan ukr cau 5 infantry", "plan ukr rus 2 armour")["text"]
    assert "you lose" in more and "counter-attack" in more
    sitting.do("plan ukr cau 2 infantry")
    assert at(sitting, "ukr") == {"infantry": 2, "armour": 2}
    assert [row.line for row in sitting.reply.menu.choices] == lines


def test_the_old_forms_of_attack_are_still_moves(tmp_path):
    sitting = planning(tmp_path)
    sitting.do("attack kar fin 1 inf", "at karelia finland armour")
    assert at(sitting, "fin") == {"infantry": 1, "armour": 1}


def test_tab_visits_the_best_target_first(tmp_path):
    console = Sitting("world-tutorial", tmp_path).console
    console.send("next")
    assert console.cycle(None, 1) != "alg"


def test_reinforce_gathers_in_the_non_combat_move(tmp_path):
    sitting = planning(tmp_path)
    assert "chance there" in sitting.do("next", "reinforce kar 6 inf")["text"]
    assert at(sitting, "kar")["infantry"] == 9


MISS = "6,"


@pytest.mark.parametrize(
    ("limit", "dice", "left", "words"),
    [
        # Round 1 misses on both sides; in round 2 the defenders hit twice.
        ("40%", MISS * 7 + MISS * 4 + "1,1,6", 1, "down to"),
        # With three infantry before it, the fighter is safe from three dice until one has fallen.
        ("aircraft", MISS * 7 + MISS * 4 + "1,6,6", 2, "aircraft could be lost"),
    ],
)
def test_storm_until_stops_for_a_decision(tmp_path, limit, dice, left, words):
    units = "kar ussr 3 infantry 1 fighter; fin germany 3 infantry"
    sitting = planning(tmp_path, units, dice)
    sitting.do("attack fin all", "next", f"storm fin until {limit}")
    assert at(sitting, "fin") == {"infantry": left, "fighter": 1}
    assert "retreat kar" in sitting.last["legal"]
    assert words in sitting.console.screen().scene.prompt


def test_fronts_gives_the_figures_of_odds_and_of_danger(tmp_path):
    sitting = planning(tmp_path)
    ours, theirs = sitting.do("fronts")["text"].split("The enemy can attack")
    assert max(map(len, (ours + theirs).splitlines())) <= 78
    assert re.search(r"FIN .* GE 3i1a1f +3i3a2f +92% +\S+%", ours)
    falls = re.search(r"falls (\S+%)", sitting.do("danger kar")["text"])[1]
    assert re.search(rf"KAR .* RU 3i1a1f .* {falls}", theirs)


def test_a_slow_answer_is_a_job_that_can_be_stopped(tmp_path):
    sitting = planning(tmp_path)
    console = sitting.console
    console.send("attack ukr 85%")
    job = console.job()
    job.run()
    assert 0 < job.progress <= 1
    assert console.cancel().messages[0].text == "Stopped."
    console.deliver(job)
    assert console.job() is None
    sitting.do("")
    assert not at(sitting, "ukr")


def test_by_keys_enter_sends_a_row_tab_goes_on_and_f6_asks_only_before_the_turn_ends(tmp_path):
    rig = Rig("world", tmp_path, side="all")
    rig.hit("f6", "tab", "enter", "down", "down", "enter")
    assert rig.orders == ["next", "move cau ukr 5 infantry"]
    rig.hit("enter", "tab")
    assert rig.orders == ["next"] and rig.view.menu is None and rig.flow.cursor != "ukr"
    rig.hit("f6", "f6")
    assert rig.flow.console.asking and "USSR" in rig.lines[0]
    rig.hit("f6")
    assert "Germany" in rig.lines[0]


def test_an_area_picked_twice_is_reinforced(tmp_path):
    sitting = planning(tmp_path)
    sitting.do("next")
    sitting.pick("kar", "kar")
    assert sitting.reply.menu.title == "Reinforce KAR"


def test_ships_that_begin_among_the_enemy_can_be_pointed_away(tmp_path):
    sitting = planning(
        tmp_path, "znor uk 1 battleship; znor germany 1 submarine; zbal germany 1 transport"
    )
    sitting.pick("znor", "zbal")
    menu = sitting.console.screen("zbal").scene.menu
    assert [choice.line for choice in menu.choices] == ["move znor zbal 1 battleship"]
