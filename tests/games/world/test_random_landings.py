"""The odds shown, against battles played through the rules, over random landings and drops."""

from math import sqrt
from random import Random

import pytest

from instantwar.core.dice import SampledDice
from instantwar.core.rules import NEXT
from instantwar.games.world.odds import attack_odds
from instantwar.games.world.rules import combat, forces
from instantwar.games.world.units import KINDS, SHIPS
from tests.games.world.sandbox import Sandbox

SHORES = ("fin", "ger", "weu")


def some(rng, **most):
    counts = ((rng.randint(0, number), kind) for kind, number in most.items())
    return " ".join(f"{count} {kind}" for count, kind in counts if count)


def random_attack(seed):
    """Britain tries random orders on three shores, from a calm zone and through a hostile one."""
    rng = Random(seed)
    units = [
        f"gbr uk 8 infantry 2 armour {some(rng, fighter=3, bomber=7)}",
        f"znor uk 4 transport {some(rng, battleship=3, submarine=2)}",
        "zbal usa 1 transport; zbal uk 2 infantry" * rng.randint(0, 1),
        f"zbal germany {some(rng, submarine=1, transport=1, battleship=1)}",
        *(f"{s} germany {some(rng, infantry=3, fighter=1, aa_gun=1)}" for s in SHORES),
    ]
    options = {name: rng.random() < 0.4 for name in ("low_luck", "two_hit_battleships")}
    box = Sandbox(";".join(units), paratroopers=True, **options)
    for _ in range(14):
        shore, number = rng.choice(SHORES), rng.randint(1, 3)
        order = rng.choice(
            (
                f"move gbr {shore} {number} infantry",
                f"move gbr {shore} 1 armour",
                f"move zbal {shore} 1 infantry",
                f"move gbr {shore} {number} {rng.choice(('fighter', 'bomber'))}",
                f"move gbr ger {number} bomber via weu",
                f"drop gbr {shore} {number} infantry" + " via weu" * (shore == "ger"),
                f"move znor zbal 1 {rng.choice(('submarine', 'battleship'))}",
                "keep",
            )
        )
        if box.rules.allows(box.state, tuple(order.split())):
            box.state = box.rules.apply(box.state, tuple(order.split()), None).state
    return box


def landing_force(state):
    everyone = (stack for area in state.units for stack in forces.everyone(state, area))
    ours = (stack for stack in everyone if stack.power == "uk" and stack.kind not in SHIPS)
    return sum(KINDS[s.kind].cost * s.count for s in ours if KINDS[s.kind].attack)


def check(seed, battles):
    box, dice = random_attack(seed), SampledDice(Random(seed))
    attacks = [a for a in combat.planned_attacks(box.war, box.state) if a.area in SHORES]
    shown = {attack.area: attack_odds(box.war, box.state, attack) for attack in attacks}
    assert shown
    ends = []
    for _ in range(battles):
        state = box.state
        while state.phase != "non_combat_move":
            state = box.rules.apply(state, NEXT, dice).state
        ends.append(state)

    def agrees(samples, expected, unit=1):
        mean = sum(samples) / battles
        error = sqrt(sum((sample - mean) ** 2 for sample in samples)) / battles
        # A result too rare to have come up at all has no error of its own.
        return abs(mean - expected) <= 4 * error + 4 * unit / battles

    for area, odds in shown.items():
        assert agrees([end.owners[area] == "uk" for end in ends], odds.capture), area
        standing = [forces.total(forces.defenders(end, area)) for end in ends]
        assert agrees(standing, odds.defender.left), area
    lost = [landing_force(box.state) - landing_force(end) for end in ends]
    assert agrees(lost, sum(odds.attacker.cost for odds in shown.values()), unit=12)


@pytest.mark.parametrize("seed", range(6))
def test_the_odds_shown_agree_with_the_battles_fought(seed):
    check(seed, 80)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 140))
def test_they_agree_closely_over_many_more(seed):
    check(seed, 400)
