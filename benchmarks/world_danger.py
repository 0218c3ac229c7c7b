"""`danger` against the same attacks played through the rules, turn after turn.

The enemy's orders are written out here, so the check does not rest on the advice's own.
"""

import sys
import tomllib
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click

from instantwar.core.definition import GameSetup
from instantwar.core.dice import FixedDice, SampledDice
from instantwar.core.fields import Fields
from instantwar.core.rules import NEXT
from instantwar.games.world.advice.danger import Dangers
from instantwar.games.world.rules import WorldRules, forces
from instantwar.games.world.scenario import read

TOLERANCE = 0.03


class Case(NamedTuple):
    area: str
    holder: str
    document: dict[str, Any]
    orders: dict[str, str]  # by power, parted by semicolons; the holder's are to buy and place


def position(name: str) -> dict[str, Any]:
    document = tomllib.loads((Path(__file__).parent / "positions" / f"{name}.toml").read_text())
    return {key: document[key] for key in document if key not in ("game", "title", "briefing")}


def board(to_act: str, units: str, owners: dict[str, str] | None = None, **options: bool):
    tables = []
    for part in units.split(";"):
        area, power, *words = part.split()
        for count, kind in zip(words[::2], words[1::2], strict=True):
            tables.append({"side": power, "kind": kind, "at": area, "count": int(count)})
    return {"to_act": to_act, "units": tables, "owners": owners or {}, "options": options}


CASES = {
    "Berlin, three powers": Case(
        "ger",
        "germany",
        position("berlin"),
        {
            "uk": "move eeu ger 22 infantry; move eeu ger 1 armour; move gbr ger 11 infantry;"
            " move kar ger 2 fighter; move znor ger 1 fighter",
            "usa": "move kar ger 2 infantry; move rus ger 3 fighter",
            "ussr": "move eeu ger 36 infantry; move eeu ger 2 fighter",
        },
    ),
    "Moscow, between two": Case(
        "rus",
        "ussr",
        board(
            "germany",
            "rus ussr 14 infantry 2 fighter 1 aa_gun; cau germany 8 infantry 4 armour 2 fighter;"
            " nov japan 6 infantry 3 armour 1 bomber",
            {"cau": "germany", "nov": "japan"},
        ),
        {
            "germany": "move cau rus 8 infantry; move cau rus 4 armour; move cau rus 2 fighter",
            "japan": "move nov rus 6 infantry; move nov rus 3 armour; move nov rus 1 bomber",
        },
    ),
    "Moscow, with units in hand": Case(
        "rus",
        "ussr",
        board(
            "ussr",
            "rus ussr 3 infantry 1 industry; cau germany 4 infantry 3 armour;"
            " nov japan 4 infantry 3 armour 1 fighter",
            {"cau": "germany", "nov": "japan"},
        ),
        {
            "ussr": "buy 8 infantry; place 8 infantry rus",
            "germany": "move cau rus 4 infantry; move cau rus 3 armour",
            "japan": "move nov rus 4 infantry; move nov rus 3 armour; move nov rus 1 fighter",
        },
    ),
    "France, two landings under fire": Case(
        "weu",
        "germany",
        board(
            "uk",
            "weu germany 7 infantry 1 fighter 1 aa_gun; gbr uk 6 infantry 1 bomber;"
            " znor uk 3 transport 1 battleship; gbr usa 4 infantry 1 armour 2 fighter;"
            " znor usa 3 transport 1 battleship",
        ),
        {
            "uk": "move gbr weu 6 infantry; move gbr weu 1 bomber",
            "usa": "move gbr weu 4 infantry; move gbr weu 1 armour; move gbr weu 2 fighter",
        },
    ),
    "Berlin, behind one fleet": Case(
        "ger",
        "germany",
        board(
            "uk",
            "ger germany 3 infantry; zbal germany 1 battleship 1 submarine 1 transport;"
            " gbr uk 4 infantry; znor uk 2 transport 2 submarine;"
            " gbr usa 3 armour; znor usa 3 transport 3 submarine",
        ),
        {
            "uk": "move gbr ger 4 infantry; move znor zbal 2 submarine",
            "usa": "move gbr ger 3 armour; move znor zbal 3 submarine",
        },
    ),
    "Poland, bombed and then entered": Case(
        "eeu",
        "germany",
        board(
            "uk",
            "eeu germany 4 infantry 1 armour; gbr uk 2 bomber; kar usa 2 fighter;"
            " kar ussr 2 infantry",
        ),
        {
            "uk": "move gbr eeu 2 bomber",
            "usa": "move kar eeu 2 fighter",
            "ussr": "move kar eeu 2 infantry",
        },
    ),
    "Tokyo, troops already at sea": Case(
        "jap",
        "japan",
        board(
            "usa",
            "jap japan 6 infantry 1 fighter; zjap usa 3 transport 4 infantry 1 armour"
            " 2 battleship; man ussr 2 fighter; zjap uk 2 transport 2 armour",
            {"man": "ussr"},
        ),
        {
            "usa": "move zjap jap 4 infantry; move zjap jap 1 armour",
            "ussr": "move man jap 2 fighter",
            "uk": "move zjap jap 2 armour",
        },
    ),
    "Karelia, with low luck": Case(
        "kar",
        "ussr",
        board(
            "germany",
            "kar ussr 11 infantry 1 fighter 1 aa_gun; eeu germany 6 infantry 3 armour 2 fighter;"
            " ukr japan 2 infantry 2 armour 1 bomber",
            low_luck=True,
        ),
        {
            "germany": "move eeu kar 6 infantry; move eeu kar 3 armour; move eeu kar 2 fighter",
            "japan": "move ukr kar 2 infantry; move ukr kar 2 armour; move ukr kar 1 bomber",
        },
    ),
    "The Baltic fleet, two-hit": Case(
        "zbal",
        "germany",
        board(
            "uk",
            "zbal germany 2 battleship 2 transport 1 submarine; znor uk 2 submarine;"
            " kar uk 2 fighter; znor usa 1 battleship; kar ussr 2 fighter",
            two_hit_battleships=True,
        ),
        {
            "uk": "move znor zbal 2 submarine; move kar zbal 2 fighter",
            "usa": "move znor zbal 1 battleship",
            "ussr": "move kar zbal 2 fighter",
        },
    ),
    "Poland, armies too large to solve": Case(
        "eeu",
        "germany",
        board(
            "usa",
            "eeu germany 80 infantry 10 armour 5 fighter 1 aa_gun;"
            " kar usa 50 infantry 20 armour 5 fighter; kar ussr 52 infantry 10 armour 2 bomber",
        ),
        {
            "usa": "move kar eeu 50 infantry; move kar eeu 20 armour; move kar eeu 5 fighter",
            "ussr": "move kar eeu 52 infantry; move kar eeu 10 armour; move kar eeu 2 bomber",
        },
    ),
}


def rules_of(document: dict[str, Any]) -> WorldRules:
    fields = Fields.of(document)
    rules = read(fields, GameSetup())
    fields.finish()
    return rules


def compare(case: Case, battles: int) -> tuple[float, float, int]:
    """What `danger` says, the share of the battles in which the area fell, and the attackers."""
    rules, dice = rules_of(case.document), SampledDice(Random(1942))
    orders = {p: [tuple(o.split()) for o in text.split(";")] for p, text in case.orders.items()}
    start = rules.start(FixedDice()).state
    if case.holder in orders:
        start = rules.apply(start, orders[case.holder].pop(0), dice).state
    said = Dangers(rules.war, start, case.holder).at(case.area)

    def is_held(state) -> bool:
        if case.area in state.owners:
            return state.owners[case.area] == case.holder
        return any(stack.power == case.holder for stack in forces.everyone(state, case.area))

    def falls() -> bool:
        state = start
        for power, given in orders.items():
            phase = "place" if power == case.holder else "combat_move"
            while (state.power, state.phase) != (power, phase):
                state = rules.apply(state, NEXT, dice).state
            for order in (*given, *[("keep",)] * (phase != "place")):
                # An escort has nothing to do once its zone is cleared.
                if order[-1] != "submarine" or rules.allows(state, order):
                    state = rules.apply(state, order, dice).state
            while state.power == power and state.phase in ("combat_move", "combat"):
                storm = state.phase == "combat" and state.battles and not state.battle
                state = rules.apply(state, ("storm", "all") if storm else NEXT, dice).state
            if not is_held(state):
                return True
        return False

    return said.capture, sum(falls() for _ in range(battles)) / battles, len(said.blows)


@click.command(help=__doc__)
@click.option("--battles", default=10_000)
def main(battles: int) -> None:
    print("| position | attackers | `danger` | played | gap, points |\n|---|---|---|---|---|")
    gaps = []
    for name, case in CASES.items():
        said, played, attackers = compare(case, battles)
        gaps.append(abs(said - played))
        cells = name, attackers, f"{said:.1%}", f"{played:.1%}", f"{gaps[-1] * 100:.1f}"
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
    sys.exit(max(gaps) > TOLERANCE)


if __name__ == "__main__":
    main()
