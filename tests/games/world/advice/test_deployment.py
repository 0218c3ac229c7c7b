"""`land`, `place all` and `hint` heed the danger."""

from instantwar.games.world.ui import hints
from tests.games.world.sandbox import Sandbox
from tests.games.world.ui.test_console import sit

# Western Europe has the larger garrison and no enemy next door, but lies open to a landing.
AFTER_A_SORTIE = (
    "ger germany 2 fighter 1 industry; weu germany 3 infantry; zbal germany 3 battleship;"
    " zcme germany 3 battleship; gbr usa 12 infantry; znor usa 6 transport"
)


def sortie(units=AFTER_A_SORTIE, *purchase):
    box = Sandbox(units, "purchase", owners={"eeu": "ussr"}).do(*purchase, "next")
    return box.do("move ger eeu 2 ftr", "next")


def test_land_shuns_a_shore_that_will_be_stormed():
    box = sortie().do("land")
    assert "fighter" not in box.at("weu") | box.at("eeu")
    assert not box.warning("next")


def test_land_counts_the_units_still_to_be_placed():
    units = "ger germany 2 fighter 1 industry; zbal uk 3 transport 3 armour; seu germany 1 infantry"
    assert sortie(units, "buy 10 infantry").do("land").at("ger")["fighter"] == 2
    doomed = units.replace("3 transport 3", "9 transport 9")
    assert "fighter" not in sortie(doomed).do("land").at("ger")


def test_land_sends_aircraft_to_a_capital_that_they_would_save():
    units = "ger germany 2 fighter 1 infantry; zbal uk 2 transport 2 armour; seu germany 9 infantry"
    assert sortie(units).do("land").at("ger")["fighter"] == 2


def placed(units, **owners):
    box = Sandbox(f"rus ussr 1 industry; kar ussr 1 industry; {units}", "purchase", owners=owners)
    return box.do("buy 8 infantry").until("ussr", "place").do("place all")


def test_place_all_guards_the_industry_in_danger_and_leaves_the_rest_at_home():
    box = placed("fin germany 2 infantry")
    # 2 infantry beat 3 about 4 times in 100, and 4 under once.
    assert (box.at("kar")["infantry"], box.at("rus")["infantry"]) == (4, 4)


def test_place_all_serves_the_capital_first_and_feeds_no_lost_cause():
    assert placed("fin germany 30 armour; kar ussr 1 infantry").at("rus")["infantry"] == 8
    box = placed("fin germany 2 infantry; cau germany 5 armour", cau="germany")
    assert box.at("rus")["infantry"] == 8


def test_place_all_launches_ships_where_they_are_not_sunk_at_once():
    units = "ger germany 1 industry; seu germany 1 industry; znor uk 4 battleship"
    box = Sandbox(units, "purchase").do("buy 1 transport").until("germany", "place")
    assert box.do("place all").at("zcme") == {"transport": 1}


def test_a_hint_that_would_park_aircraft_where_they_die_is_replaced():
    box = sortie()
    plan = [("move", "eeu", "weu", "2", "fighter"), ("next",)]
    assert hints.hint(box.war, box.state, plan, "")[0][2] != "weu"


def test_a_hint_gives_the_figures_that_odds_gives(tmp_path):
    units = "zbal germany 2 submarine; znor uk 1 carrier 1 fighter"
    table = sit(tmp_path, units, dice="1,6,6")
    table.do("next", "move zbal znor 2 sub", "next", "fight znor")
    # Submarines cannot hit the fighter that is left.
    for question in ("hint", "odds"):
        assert "Win 0.0%, draw 0.0%, loss 100.0%." in table.do(question)["text"]
