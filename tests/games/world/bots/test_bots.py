"""Small positions, each with one thing that a sound opponent does in it."""

from random import Random

import pytest

from instantwar.core.bots import Budget, Cancelled
from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT
from instantwar.games.world.bots import BOTS, openings
from instantwar.games.world.odds import attack_odds, calculate
from instantwar.games.world.rules import combat
from tests.games.world.bots.test_wars import play
from tests.games.world.sandbox import Sandbox

pytestmark = pytest.mark.parametrize("level", ["veteran", "general"])

GUARDS = {"rus": "usa", "ger": "japan", "gbr": "usa", "jap": "germany", "eus": "usa"}
ASIA = dict.fromkeys(("chi", "sin", "ind", "sfe"), "japan")
PENNILESS = dict.fromkeys(("ussr", "germany", "uk", "japan", "usa"), 0)


def position(units, phase="combat_move", **more):
    """Past the openings. Each capital that is not named has a guard which the mover cannot use."""
    guards = [
        f"{area} {power} 20 infantry" for area, power in GUARDS.items() if f"{area} " not in units
    ]
    more = {"treasury": PENNILESS, "round": 3, **more}
    return Sandbox("; ".join([units, *guards]), phase, **more)


def plan(box, level, seed=0):
    return BOTS[level](box.rules).plan(box.state, box.status.seat, Random(seed), Budget())


def ordered(box, level):
    """The attacks that its combat move orders, by target."""
    for action in plan(box, level).actions[:-1]:
        box.state = box.rules.apply(box.state, action, FixedDice()).state
    return {attack.area: attack for attack in combat.planned_attacks(box.war, box.state)}


def turn(box, level, seed=0):
    """Play out the turn, and give its orders."""
    mover = (box.state.round, box.state.power)
    box.state, orders = play(
        box.rules, box.state, level, seed, lambda s: (s.round, s.power) != mover
    )
    return orders


def bought(box, level, seed=0):
    return {a[2]: int(a[1]) for a in plan(box, level, seed).actions if a[0] == "buy"}


def size(stacks):
    return sum(stack.count for stack in stacks)


def in_words(units):
    return ", ".join(f"{n} {kind}" for kind, n in units.items())


CONTESTED_LANDING = (
    "gbr uk 8 infantry 2 fighter 1 industry; znor uk 4 transport 1 battleship;"
    " ger germany 1 infantry; zbal germany 1 transport"
)


def test_the_sea_battle_and_the_landing_are_one_attack(level):
    box = position(CONTESTED_LANDING)
    attacks = ordered(box, level)
    assert "zbal" in attacks
    assert attacks["ger"].zones == ("zbal",)
    assert attack_odds(box.war, box.state, attacks["ger"]).capture > 0.85


def test_no_transport_is_bought_while_others_stand_idle(level):
    idle = "gbr uk 2 infantry 1 industry; znor uk 4 transport 1 battleship; ger germany 9 infantry"
    basket = bought(position(idle, "purchase", treasury={"uk": 30}), level)
    assert basket["infantry"] >= 4
    assert "transport" not in basket


def test_the_capital_is_made_safe_from_a_blitz(level):
    units = "rus ussr 2 infantry 1 industry; nov ussr 6 infantry; ukr germany 6 armour"
    box = position(units, "purchase", treasury={"ussr": 24})
    turn(box, level)
    assert calculate("6 armour", in_words(box.at("rus"))).capture < 0.05


def test_the_capital_is_made_safe_from_the_sea(level):
    units = (
        "jap japan 4 infantry 1 industry; zjap japan 2 transport; man japan 1 infantry;"
        " yak ussr 2 infantry; zcpa usa 4 transport 8 infantry 2 battleship 1 carrier 2 fighter"
    )
    box = position(units, "purchase", treasury={"japan": 25})
    turn(box, level)
    assert calculate("8 infantry, 2 fighters", in_words(box.at("jap")), bombard=2).capture < 0.1


def test_a_vast_front_is_planned_within_the_budget(level):
    box = position("kar ussr 100 infantry 20 armour; eeu germany 100 infantry 20 armour")
    budget = Budget()
    actions = BOTS[level](box.rules).plan(box.state, "ussr", Random(0), budget).actions
    assert actions[-1] == NEXT
    assert 0 < budget.progress <= 1
    assert "eeu" not in ordered(box, level)


def test_thinking_can_be_cancelled(level):
    box = Sandbox()
    with pytest.raises(Cancelled):
        BOTS[level](box.rules).plan(box.state, "ussr", Random(0), Budget(cancelled=lambda: True))


def test_units_are_shared_among_attacks(level):
    units = "kar ussr 8 infantry 2 fighter; fin germany 1 infantry; ukr germany 1 infantry"
    box = position(units)
    attacks = ordered(box, level)
    assert all(attack_odds(box.war, box.state, attacks[a]).capture > 0.8 for a in ("fin", "ukr"))


def test_a_territory_that_will_be_retaken_is_taken_with_little(level):
    units = (
        "cau ussr 12 infantry 2 fighter; ukr germany 1 infantry; eeu germany 20 infantry 12 armour"
    )
    attack = ordered(position(units), level)["ukr"]
    assert 1 <= size(stack for stack in attack.attackers if stack.kind == "infantry") <= 3


@pytest.mark.parametrize(
    ("behind", "attacks"), [("1 infantry", True), ("9 infantry 9 armour", False)]
)
def test_the_poorer_side_declines_a_battle_whose_counter_attack_costs_more(level, behind, attacks):
    units = f"ger germany 6 armour; ukr ussr 4 infantry; cau ussr {behind}; seu japan 30 infantry"
    assert (
        "ukr" in ordered(position(f"{units}; ger japan 20 infantry", owners={"ukr": "ussr"}), level)
    ) == attacks


@pytest.mark.parametrize(
    ("dice", "verb"), [([6] * 6 + [1] * 4, "retreat"), ([1, 1, 1, 6, 6, 6] + [6] * 4, "next")]
)
def test_it_retreats_only_when_a_battle_turns(level, dice, verb):
    box = position("kar ussr 6 armour; fin germany 4 infantry")
    box.do("move kar fin 6 armour", "next").do("fight fin", dice=dice)
    assert plan(box, level).actions[0][0] == verb


def test_fighters_fly_to_hold_an_allys_capital(level):
    units = "ind uk 3 fighter; rus ussr 8 infantry; cau germany 8 infantry 5 armour"
    box = position(units, "non_combat_move", owners={"cau": "germany"})
    turn(box, level)
    assert box.at("rus", "uk") == {"fighter": 3}


def test_transports_are_bought_with_troops_to_fill_them(level):
    units = "gbr uk 4 infantry 1 industry; weu germany 3 infantry"
    basket = bought(position(units, "purchase", treasury={"uk": 30}, no_new_industry=True), level)
    assert basket["transport"] >= 2
    assert basket["infantry"] >= 1


def test_transports_under_threat_are_bought_an_escort(level):
    units = "gbr uk 6 infantry 2 fighter 1 industry; weu germany 3 infantry 4 fighter"
    money = 45 if level == "veteran" else 75  # the general wants a fleet that survives its launch
    basket = bought(
        position(units, "purchase", treasury={"uk": money}, no_new_industry=True, no_research=True),
        level,
    )
    assert basket["transport"] >= 1
    assert "carrier" in basket or "battleship" in basket


@pytest.mark.parametrize("forbidden", [False, True])
def test_an_industry_is_built_where_it_pays(level, forbidden):
    units = "jap japan 2 infantry 1 industry; man japan 5 infantry; fic japan 5 infantry"
    box = position(
        f"{units}; zjap japan 2 transport",
        "purchase",
        treasury={"japan": 45},
        owners=ASIA,
        no_new_industry=forbidden,
        no_research=True,
    )
    turn(box, level)
    built = [area for area in ("man", "kwa", "fic", "ind") if "industry" in box.at(area)]
    assert len(built) == (not forbidden)


@pytest.mark.parametrize(("money", "researches"), [(24, False), (90, True)])
def test_research_is_for_the_rich(level, money, researches):
    box = position("rus ussr 5 infantry 1 industry", "purchase", treasury={"ussr": money})
    assert (plan(box, level).actions[0][0] == "research") == researches


def test_troops_cross_the_ocean_turn_after_turn(level):
    box = position(
        "eus usa 6 infantry 1 industry; zusa usa 2 transport; weu germany 1 infantry;"
        " ger germany 60 infantry; rus ussr 40 infantry; gbr uk 9 infantry",
        treasury={"usa": 36},
        allied_income="off",
        no_new_industry=True,
        phase="purchase",
    )
    shipped = []
    for seed in range(5):
        voyages = [a for a in turn(box, level, seed) if a[0] == "move" and a[1] in ("eus", "eca")]
        shipped.append(sum(int(a[3]) for a in voyages if a[2] not in ("eus", "eca", "wus", "wca")))
        box.until("usa")
    assert any(box.owner(area) == "usa" for area in ("fin", "weu"))
    assert all(shipped)
    assert sum(shipped) >= 20


@pytest.mark.parametrize(("money", "raids"), [(30, True), (0, False)])
def test_an_idle_bomber_raids_an_industry_that_has_money_to_lose(level, money, raids):
    units = "gbr uk 1 bomber; ger germany 9 infantry 1 industry 1 aa_gun"
    box = position(units, treasury={"uk": 0, "germany": money})
    assert (("raid", "gbr", "ger", "1", "bomber") in plan(box, level).actions) == raids


def test_a_carrier_sails_to_catch_the_fighters_that_count_on_it(level):
    box = position("phi japan 2 fighter; zcar japan 1 carrier; zcpa usa 1 transport")
    box.do("move phi zcpa 2 fighter", "next").do("storm zcpa", dice=[1, 1, 6])
    turn(box, level)
    assert box.at("zcpa") == {"fighter": 2, "carrier": 1}


def test_transports_in_reach_of_aircraft_are_screened(level):
    units = (
        "gbr uk 4 infantry 2 fighter; zlab uk 2 transport; znea uk 1 battleship 1 carrier;"
        " ger germany 9 infantry 3 fighter"
    )
    box = position(units, "non_combat_move", owners={"fin": "uk", "kar": "germany"})
    turn(box, level)
    assert box.at("fin")["infantry"] == 4
    assert box.at("znor")["transport"] == 2
    assert calculate("3 fighters", in_words(box.at("znor"))).win < 0.25


def test_aircraft_are_not_parked_where_they_would_be_caught(level):
    units = (
        "chi japan 3 fighter; kwa japan 1 infantry; fic japan 1 infantry;"
        " ind uk 6 infantry 2 fighter 1 bomber; sin usa 1 infantry"
    )
    box = position(units, "non_combat_move", owners={"chi": "japan"})
    turn(box, level)
    assert sum(box.at(area).get("fighter", 0) for area in ("kwa", "man", "chi", "jap")) == 3


def test_aircraft_sink_transports_that_have_no_escort(level):
    box = position(
        "weu germany 4 infantry 4 fighter 1 bomber; znor uk 3 transport; gbr uk 6 infantry"
    )
    attack = ordered(box, level)["znor"]
    assert attack_odds(box.war, box.state, attack).win > 0.9


@pytest.mark.parametrize(("target", "attacks"), [("off", False), (60, True)])
def test_the_last_to_move_gambles_to_deny_the_enemy_its_income(level, target, attacks):
    units = "per usa 4 infantry; ind japan 3 infantry; fic japan 9 infantry 4 armour"
    box = position(units, owners={"ind": "japan"}, axis_income=target)
    assert ("ind" in ordered(box, level)) == attacks


def test_a_won_game_is_pressed_to_its_end(level):
    units = "kar ussr 30 infantry 10 armour 2 fighter; ger germany 12 infantry 1 industry"
    box = position(units)
    for seed in range(2):
        turn(box, level, seed)
        box.until("ussr", "combat_move")
    assert box.owner("ger") == "ussr"


def test_transports_sail_round_the_world_to_ferry_an_army_to_the_last_capital(level):
    won = {a: "uk" for a, owner in Sandbox().state.owners.items() if owner in ("germany", "japan")}
    units = (
        "gbr uk 6 infantry 1 industry; znor uk 12 transport; man uk 40 infantry;"
        " ger uk 1 infantry; jap japan 6 infantry"
    )
    box = position(units, owners=won | {"jap": "japan"}, allied_income="off", no_new_industry=True)
    for seed in range(8):
        if not box.state.outcome:
            turn(box, level, seed)
            box.until("uk", "combat_move")
    assert box.owner("jap") == "uk"


def test_a_hopeless_side_offers_to_surrender_and_a_winning_one_accepts(level):
    units = "jap japan 2 infantry; ger ussr 30 infantry"
    lost = dict.fromkeys(("ger", "weu", "seu", "eeu", "ukr"), "ussr")
    box = position(units, "purchase", owners=lost, treasury={"japan": 9})
    assert turn(box, level) == [("surrender",), ("accept",), ("accept",)]
    assert box.state.outcome.winner == "allies"


def test_openings_vary(level):
    # The general varies only among near equals, and finds none for Japan.
    box = Sandbox(to_act="japan" if level == "veteran" else "germany")
    assert len({plan(box, level, seed).actions for seed in range(12)}) > 1


def test_the_book_has_several_openings_and_the_rulebooks_among_them(level, monkeypatch):
    monkeypatch.setattr(openings, "BOOKISH", 1.0)
    box = Sandbox(to_act="japan")
    plans = {plan(box, level, seed).actions for seed in range(12)}
    sinkiang = {("move", "fic", "sin", "2", "infantry"), ("move", "fic", "sin", "1", "fighter")}
    china = {("move", "kwa", "chi", "2", "infantry"), ("move", "man", "chi", "2", "infantry")}
    pearl_harbor = {("move", "zsol", "zcpa", "1", "submarine")}
    # The general finds the book's other lines too much worse than its own.
    lines, wanted = (3, china | sinkiang) if level == "veteran" else (2, china | pearl_harbor)
    assert len(plans) >= lines
    assert any(wanted <= set(actions) for actions in plans)


def test_an_opening_is_dropped_when_the_position_does_not_fit(level):
    units = "kar ussr 3 infantry 1 armour 1 fighter; rus ussr 2 armour 1 fighter"
    box = position(f"{units}; fin germany 12 infantry", round=1)
    assert not any("fin" in a for seed in range(8) for a in plan(box, level, seed).actions)


def test_a_hint_adds_to_an_attack_that_the_player_began(level):
    east = dict.fromkeys(("ukr", "eeu"), "ussr")
    box = position("kar ussr 8 infantry 2 fighter; fin germany 3 infantry", owners=east)
    box.do("move kar fin 1 infantry")
    assert "Finland/Norway" in plan(box, level).reason
    attack = ordered(box, level)["fin"]
    assert attack_odds(box.war, box.state, attack).capture > 0.8
