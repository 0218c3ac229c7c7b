import pytest

from instantwar.games.tank import GAME
from tests.games.tank.battles import Battle, document, faults, read, text_of, unit


def pieces(battle):
    return battle.presenter.report(battle.state, battle.viewer())["pieces"]


def factors(battle):
    return [(p["attack"], p["defence"], p["move"], p["range"]) for p in pieces(battle)]


def test_t4_the_standard_factors():
    battle = Battle(*(f"{letter}01{row:02}" for row, letter in enumerate("TAMItami", 1)))
    assert factors(battle)[:4] == [(12, 8, 3, 2), (7, 7, 4, 1), (7, 4, 3, 1), (4, 2, 1, 1)]
    assert factors(battle)[4:] == [(11, 9, 3, 2), (8, 6, 4, 1), (6, 5, 3, 1), (4, 2, 1, 1)]


def test_t4_a_kind_a_side_and_a_unit_each_change_the_factors_in_turn():
    kinds = {"Tank": {"attack": 20, "move": 2.5, "liberation": {"Defense": "3"}}}
    battle = Battle("T0101", "t0102", unit("t0103", attack=1, range=4), kinds=kinds)
    assert factors(battle) == [(20, 8, 2.5, 2), (20, 3, 2.5, 2), (1, 3, 2.5, 4)]


def test_t4_a_new_kind_has_its_own_letter_and_costs_and_the_card_says_so():
    costs = {"river": 0.5, "Dirt Road": "Closed"}
    battle = Battle(
        unit("I0101", kind="Marine Squad"),
        "t0105",
        terrain="=/~/:/./#",
        kinds={"marine squad": {"like": "infantry", "letter": "r", "range": 4, "costs": costs}},
    )
    assert battle.rules.reach(0, "0101", {}) == {"0102": 5}
    assert "R1 from 0101 on t1: 4 v 9 = 1:3, town -2." in battle.ask("odds r1 t1").text
    card = text_of(battle.presenter.card(battle.state, battle.viewer()))
    assert "river 0.5" in card
    assert pieces(battle)[0]["kind"] == "marine_squad"


def test_a_table_of_its_own_replaces_t15_and_is_on_the_card():
    combat = {"odds": "1:1 3:2", "lowest_roll": 2, "results": "d x\n- dd"}
    for die, fate in (1, "killed"), (2, "killed"), (3, "dispersed"), (6, "dispersed"):
        battle = Battle("T0101", "I0103", "a0102", "a0909", combat=combat)
        assert "below 1:1" in battle.refusal("attack 0103 0102")
        battle.play("attack 0101 0102", die)
        assert battle.fate("0102") == fate
    assert "Roll  1:1  3:2" in text_of(battle.presenter.card(battle.state, battle.viewer()))


def test_t27_standing_orders_are_kept():
    rules = read(
        document("T0101", unit("t0102", order="Patrol"), unit("t0103", order="chase", radius=4))
    )
    orders = [(each.order, each.radius) for each in rules.units]
    assert orders == [("march", 0), ("patrol", 0), ("chase", 4)]


def test_a_name_covers_the_whole_of_its_town():
    towns = [{"name": "Molinos", "at": 102}]
    rules = read(document("T0101", "t0105", terrain="#/#/#/./#", towns=towns))
    assert rules.ground.names == dict.fromkeys(["0101", "0102", "0103"], "Molinos")


def test_five_hundred_counters_have_different_labels_of_two_characters():
    cells = [f"{column:02}{row:02}" for column in range(1, 26) for row in range(1, 21)]
    units = ["T" + cell for cell in cells[:498]] + ["I" + cells[498], "t" + cells[499]]
    labels = [u.label for u in read(document(*units, terrain="/".join(["." * 25] * 20))).units]
    assert labels[7:11] == ["T8", "T9", "TA", "TB"]
    assert labels[-2:] == ["I1", "t1"]
    assert len(set(labels)) == 500
    assert {len(label) for label in labels} == {2}


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"turns": 1000}, "turns: Expected a whole number from 1 to 999"),
        ({"to_act": "blue"}, "to_act: Expected commons or liberation"),
        ({"turnz": 3}, "Did you mean turns?"),
        ({"options": {"rain": "on"}}, "options.rain: There is no such key"),
        ({"map": {}}, "map.terrain: This key is missing"),
        ({"terrain": "../.q"}, '"q" in column 2'),
        ({"terrain": "../../."}, "This row is 1 wide"),
        ({"terrain": "." * 100}, "the limit is 99 by 99"),
        ({"altitude": "11/11"}, "map.altitude: This map is 2 by 2, and the terrain is 9 by 9"),
        ({"terrain": "./.", "altitude": "1/4"}, '"4" in column 1'),
        ({"terrain": "~/."}, "units[1].at: Hex 0101 is river, which is closed to this tank"),
        ({"terrain": "."}, "units[2].at: Hex 0102 is off the map"),
        ({"towns": [{"at": "0101"}]}, "towns[1].name: This key is missing"),
        ({"grades": {"clear": 3, "decisive": 3}}, "grades.decisive: This must be more than clear"),
        ({"kinds": {"tank": {"attack": -1}}}, "kinds.tank.attack: Expected a whole number"),
        ({"kinds": {"tank": {"move": 0.25}}}, "kinds.tank.move: Expected movement points"),
        ({"kinds": {"tank": {"move": "."}}}, "kinds.tank.move: Expected movement points"),
        ({"kinds": {"tank": {"move": [1]}}}, "kinds.tank.move: Expected"),
        ({"kinds": {"tank": {"costs": {"forrest": 1}}}}, "Did you mean forest?"),
        ({"kinds": {"tank": {"costs": {"road": -1}}}}, "costs.road: Expected movement points"),
        ({"kinds": {"tank": {"costs": {"road": {}}}}}, "costs.road: Expected"),
        ({"kinds": {"gun": {"letter": "GG"}}}, "kinds.gun.letter: Expected one letter"),
        ({"kinds": {"gun": {"like": "ship"}}}, "kinds.gun.like: Expected tank, truck"),
        ({"kinds": {"\N{SNOWMAN}": {}}}, "A kind's name is"),
        ({"kinds": {"gun": 3}}, "kinds.gun: Expected a table"),
        ({"combat": {"odds": "2:1 1:1", "results": "X X"}}, "combat.odds: Expected up to 20"),
        ({"combat": {"odds": "1:0", "results": "X"}}, "combat.odds: Expected up to 20"),
        ({"combat": {"results": "X X"}}, "2 results, for 7 columns"),
        ({"combat": {"odds": "1:1", "results": "Q"}}, '"Q" is not one of - D DD X'),
        ({"combat": {}}, "combat.results: This key is missing"),
    ],
)
def test_a_fault_is_reported_once_with_its_field(keys, fault):
    (found,) = faults(document("T0101", "t0102", **keys))
    assert fault in found


def test_all_of_a_files_faults_come_in_one_pass():
    units = unit("T0101", kind="tnak"), unit("t0102", defence=0), unit("t0102", order="flee")
    found = faults(document(*units, turns="many"))
    assert [fault.split(": ")[0].removeprefix("scenario, ") for fault in found] == [
        "turns",
        "units[1].kind",
        "units[2].defence",
        "units[3].at",
        "units[3].order",
    ]


def test_each_side_needs_a_unit_and_there_are_at_most_500():
    assert "The Liberation need a unit" in faults(document("T0101"))[0]
    assert "the limit is 500" in faults(document(*["T0101"] * 501))[0]


def test_review_warns_of_a_unit_that_can_never_reach_the_enemy():
    def stranded(terrain):
        rules = read(
            document("T0101", "M0102", "A0103", f"m01{len(terrain):02}", terrain="/".join(terrain))
        )
        return [warning.split(",")[0] for warning in GAME.review(rules)]

    assert stranded("...b.") == []
    assert stranded("...~.") == ["units[3]: A1"]
    assert stranded("...~~.") == ["units[1]: T1", "units[3]: A1"]


def test_review_warns_of_a_grade_out_of_reach():
    (warning,) = GAME.review(read(document("T0101", "t0102", grades={"decisive": 5})))
    assert "needs +5, and the Commons can score at most +1" in warning
