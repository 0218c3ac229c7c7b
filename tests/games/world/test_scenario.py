"""Scenarios that give a position."""

import pytest

from instantwar.core.dice import FixedDice
from instantwar.core.errors import BadFile
from instantwar.games.world.rules import forces
from instantwar.games.world.state import Stack
from tests.games.world.sandbox import unit_tables, world_rules


def opening(**document):
    rules = world_rules(document)
    state = rules.start(FixedDice()).state
    rules.check(state)
    return state


def test_units_replace_the_set_up_and_add_units_add_to_it():
    assert opening(units=unit_tables("kar ussr 2 armour")).units == {
        "kar": (Stack("ussr", "armour", 2),)
    }
    state = opening(add_units=unit_tables("kar ussr 2 armour"))
    assert (forces.count(state, "kar", "ussr", "armour"), "ger" in state.units) == (3, True)


def test_names_and_keys_are_read_as_people_write_them():
    state = opening(
        To_Act="United Kingdom",
        ROUND="4",
        Units=[{"Side": "Britain", "Kind": "Armor", "At": "Anglo-Egypt Sudan", "Count": "2"}],
        Owners={"Finland/Norway": "USSR", "SPA": "germany", "swe": "neutral"},
        Treasury={"UK": "7"},
        Technologies={"uk": "Jet Power, rockets,"},
    )
    assert (state.power, state.round, state.treasury["uk"], state.treasury["usa"]) == (
        "uk",
        4,
        7,
        36,
    )
    assert state.units == {"egy": (Stack("uk", "armour", 2),)}
    assert (state.owners["fin"], state.owners["spa"], state.owners.get("swe")) == (
        "ussr",
        "germany",
        None,
    )
    assert state.technologies["uk"] == ("jet_power", "rockets")
    assert opening(to_act="axis").power == "germany"


def test_a_territory_given_to_the_enemy_is_as_if_captured():
    state = opening(owners={"kar": "germany"})
    assert state.units["kar"] == (Stack("germany", "aa_gun"), Stack("germany", "industry"))


def test_land_units_in_a_zone_are_aboard_in_whatever_order_they_are_listed():
    state = opening(units=unit_tables("znor uk 1 infantry; znor usa 1 armour; znor uk 2 transport"))
    assert sorted(forces.in_words(ship.cargo) for ship in state.units["znor"]) == [
        "1 armour",
        "1 infantry",
    ]


@pytest.mark.parametrize(
    ("document", "fault"),
    [
        ({"units": unit_tables("znor uk 1 fighter")}, "no room on a friendly carrier"),
        (
            {"units": unit_tables("znor uk 3 infantry 1 transport")},
            "no room on a friendly transport",
        ),
        ({"units": unit_tables("znor uk 1 bomber")}, "bombers need land"),
        ({"units": unit_tables("gbr uk 1 submarine")}, "ships need a zone"),
        ({"units": unit_tables("ger uk 1 infantry")}, r"in \[owners\]"),
        ({"units": unit_tables("spa uk 1 infantry")}, r"in \[owners\]"),
        ({"units": unit_tables("gbr usa 1 industry")}, "whoever holds"),
        ({"add_units": unit_tables("gbr uk 1 industry")}, "only one industry"),
        ({"units": unit_tables("gbr uk 3000 infantry 2001 armour")}, "limit is 5,000"),
        ({"units": unit_tables("gbr uk 0 infantry")}, "from 1 to 5,000"),
        ({"units": unit_tables("atlantis italy 1 cavalry")}, "(?s)no power.*no kind.*no area"),
        ({"units": [{"side": "uk", "kind": "infantry"}]}, "at: This key is missing"),
        ({"owners": {"znor": "uk"}}, "Nobody owns a zone"),
        ({"owners": {"kar": "neutral"}}, "no power"),
        ({"owners": {"kar": "uk", "karelia": "usa"}}, "twice"),
        ({"treasury": {"ussr": -1}}, "from 0"),
        ({"treasury": {"ussr": 1, "russia": 2}}, "twice"),
        ({"technologies": {"usa": "rocket"}}, "Did you mean rockets"),
        ({"to_act": "italy"}, "no power"),
        ({"owner": {}}, "Did you mean owners"),
    ],
)
def test_faults_are_named(document, fault):
    with pytest.raises(BadFile, match=fault):
        world_rules(document)
