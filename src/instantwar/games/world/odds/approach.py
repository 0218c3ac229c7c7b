"""What an attack may lose on the way to its battle: to guns, and to a fleet that bars a landing."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from operator import add, sub

from instantwar.games.world.odds.forces import Counts, Endings, Force, flak_chances
from instantwar.games.world.rules import assault, casualties, forces, transports
from instantwar.games.world.rules.combat import Attack, paratroop_bombers
from instantwar.games.world.state import Stack, State
from instantwar.games.world.units import AIRCRAFT, INFANTRY, TRANSPORT, TROOPS
from instantwar.games.world.war import War

ASHORE = (*TROOPS, *AIRCRAFT)
# The chance of each number of those kinds.
Spread = dict[Counts, float]

_MOST_CASES = 400  # more than could be solved, and as many as an estimate needs


def tally(stacks: Iterable[Stack]) -> Counts:
    counts: Counter[str] = Counter()
    for stack in stacks:
        counts[stack.kind] += stack.count
    return tuple(counts[kind] for kind in ASHORE)


def less(arrivals: Spread, *losses: Spread) -> Spread:
    for loss in losses:
        left: Spread = defaultdict(float)
        cases = _thinned(loss)
        for counts, chance in _thinned(arrivals).items():
            for lost, likelihood in cases.items():
                if chance * likelihood > 1e-14:
                    left[tuple(map(sub, counts, lost))] += chance * likelihood
        arrivals = left
    return arrivals


def _thinned(spread: Spread) -> Spread:
    """A great spread as evenly spaced samples of it, so that its product with another is small."""
    if len(spread) <= _MOST_CASES:
        return spread
    step, owed, thin = sum(spread.values()) / _MOST_CASES, 0.0, {}
    for counts, chance in sorted(spread.items()):
        owed += chance
        if shares := round(owed / step):
            thin[counts] = shares * step
            owed -= shares * step
    return thin


def _under_guns(war: War, flying: dict[int, float], guns: int) -> dict[int, float]:
    """The chance of each number of aircraft, after one gun and another has fired at them."""
    for _ in range(guns):
        left: dict[int, float] = defaultdict(float)
        for number, chance in flying.items():
            for hits, share in enumerate(flak_chances(number, war.options.low_luck)):
                if chance * share > 1e-14:
                    left[number - hits] += chance * share
        flying = left
    return flying


def _flights(stacks: Iterable[Stack]) -> Counter[tuple[str, tuple[str, ...]]]:
    """Aircraft of one kind that pass the same guns are fired at together."""
    flights: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for stack in stacks:
        flights[stack.kind, stack.flak] += stack.count
    return flights


def _lost(kind: str, number: int, left: dict[int, float]) -> Spread:
    return {tally([Stack("", kind, number - flying)]): chance for flying, chance in left.items()}


def shot_down(war: War, attackers: Iterable[Stack]) -> list[Spread]:
    """The losses of each flight that passes over guns (W46)."""
    return [
        _lost(kind, number, _under_guns(war, {number: 1.0}, len(guns)))
        for (kind, guns), number in _flights(attackers).items()
        if guns
    ]


def paratroopers_lost(war: War, state: State, attack: Attack) -> Spread:
    """Each shares the fate of its bomber, on the way and over the target (W90)."""
    bombers = paratroop_bombers(state, attack.area)
    flying = {0: 1.0}
    for (_, guns), number in _flights(bombers).items():
        joined: dict[int, float] = defaultdict(float)
        for more, share in _under_guns(war, {number: 1.0}, len(guns)).items():
            for before, chance in flying.items():
                joined[before + more] += chance * share
        flying = joined
    return _lost(INFANTRY, forces.total(bombers), _under_guns(war, flying, attack.gun))


def riding_with_allies(state: State, zone: str, shore: str) -> list[Stack]:
    """Their transports take no part in the sea battle (W44), but must wait for it to be won."""
    allied = (ship for ship in transports.transports_in(state, zone) if ship.power != state.power)
    return [unit for ship in allied for unit in assault.troops(ship, shore)]


def not_landed(state: State, zone: str, shore: str, fleet: Force, endings: Endings) -> Spread:
    """The troops that some endings of a sea battle keep from landing (W54)."""
    ships = [
        ship
        for ship in casualties.in_order(state, forces.attackers(state, zone))
        if ship.kind == TRANSPORT
    ]
    loads = (tally(assault.troops(ship, shore)) for ship in ships)
    drowned = list(accumulate(loads, lambda a, b: tuple(map(add, a, b)), initial=tally(())))
    everyone = tuple(map(add, drowned[-1], tally(riding_with_allies(state, zone, shore))))
    lost: Spread = defaultdict(float)
    for (ours, theirs), chance in endings.items():
        afloat = sum(n for g, n in zip(fleet.groups, ours, strict=True) if g.kind == TRANSPORT)
        lost[everyone if any(theirs) else drowned[len(ships) - afloat]] += chance
    return lost
