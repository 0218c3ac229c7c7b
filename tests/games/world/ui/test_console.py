"""The rules that need the whole table: undo, saves in mid-battle, and the Time Machine."""

from tests.games.world.sandbox import unit_tables
from tests.helpers import Sitting, position


def sit(folder, units, side="all", **launch):
    document = {"game": "world", "title": "Test", "to_act": units.split()[1]}
    return Sitting(document | {"units": unit_tables(units)}, folder, side=side, **launch)


def test_w8_undo_takes_back_a_blitz_its_fee_and_the_end_of_a_phase(tmp_path):
    table = sit(tmp_path, "alg germany 1 armour; zbal germany 1 submarine")
    table.do("next")
    before = table.game.view(None)
    assert table.do("move alg rio 1 arm")["treasury"]["germany"] == 29
    assert table.do("next")["owners"]["fwa"] == "germany"
    table.do("undo", "undo")
    assert table.game.view(None) == before
    assert table.do("next")["owners"]["fwa"] == "uk"


def test_w8_no_undo_once_a_die_is_rolled_and_a_refused_order_changes_nothing(tmp_path):
    table = sit(tmp_path, "kar ussr 2 infantry; fin germany 1 infantry", dice="6,6,6")
    before = position(table.do("next"))
    assert position(table.send("move kar fin 1 inf, 2 inf")) == before
    table.do("move kar fin all", "next", "fight fin")
    assert not table.send("undo")["ok"]


def test_an_undone_voyage_leaves_an_allys_fighters_free_to_fight(tmp_path):
    units = (
        "znor uk 1 carrier; znor usa 2 fighter; zbal germany 1 transport; weu germany 1 infantry"
    )
    table = sit(tmp_path, units, dice="6,6,6")
    table.do("next", "move znor zbal 1 carrier", "undo")
    while (table.last["to_act"], table.last["phase"]) != ("usa", "combat_move"):
        table.do("next")
    assert "ftr 6 6" in table.do("move znor weu 2 ftr", "next", "fight weu")["text"]


def test_w33_losing_an_aircraft_must_be_confirmed(tmp_path):
    table = sit(tmp_path, "kar ussr 1 infantry 1 fighter")
    answer = table.do("next", "move kar fin all", "next", "next")
    assert answer["confirm"]
    assert "1 fighter in Finland/Norway" in answer["text"]
    assert [piece["kind"] for piece in table.do("y")["pieces"]] == ["infantry"]


BATTLE = "kar ussr 4 infantry 4 armour; ukr germany 6 infantry 2 fighter"


def test_a_save_at_a_casualty_prompt_resumes_there_with_the_same_dice_to_come(tmp_path):
    table = sit(tmp_path, BATTLE, dice="1")
    prompt = table.do("next", "move kar ukr all", "next", "fight ukr", "save prompt")
    assert (prompt["to_act"], "lose 1 fighter" in prompt["legal"]) == ("germany", True)
    outcome = table.do("next")

    other = Sitting("world", tmp_path, seed=2)
    assert position(other.do("load prompt")) == position(prompt)
    assert other.do("next") == outcome


def test_w44_a_human_among_the_defenders_picks_the_casualties(tmp_path):
    units = "kar ussr 1 armour; ukr germany 3 infantry; ukr japan 1 fighter"
    table = sit(tmp_path, units, side="ussr,japan", dice="1")
    assert table.do("next", "move kar ukr all", "next", "fight ukr")["to_act"] == "japan"


def test_w93_w94_the_same_orders_after_a_rewind_bring_the_same_dice(tmp_path):
    table = sit(tmp_path, BATTLE, side="allies")
    orders = ("move kar ukr all", "next", "storm ukr")
    first = table.do("next", *orders)
    table.do("rewind", "rewind start", "rewind forward phase", "rewind play", "y")
    assert table.last["phase"] == "combat_move"
    assert table.do(*orders) == first
