"""Land movement, the blitz and neutrals (W17 to W20)."""

from collections.abc import Iterator

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.rules import EventKind
from instantwar.games.world.powers import ENEMIES, POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.move import Move, Opening, by_way_of, enough, present, spent
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import COMBAT_MOVE, Stack, State
from instantwar.games.world.units import INFANTRY, TROOPS
from instantwar.games.world.war import War

NEUTRAL_FEE = 3

Path = tuple[str, ...]  # the areas entered, in order


def can_blitz(state: State, area: str) -> bool:
    """Whether a territory is the enemy's, and empty. The mover's own units do not count."""
    enemies = ENEMIES[state.power]
    return state.owners.get(area) in enemies and not any(
        stack.power in enemies for stack in state.units.get(area, ())
    )


def paths(war: War, state: State, origin: str, stack: Stack) -> dict[str, list[Path]]:
    """Every way that a land unit may go now, by where it ends, the best first."""
    steps, areas, power = forces.steps_left(state, stack), war.board.areas, state.power
    if steps < 1:
        return {}
    near = areas[origin].land
    friendly = [area for area in near if forces.is_friendly(state, area, power)]
    found: list[Path]
    if state.phase != COMBAT_MOVE:
        found = [(area,) for area in friendly]
        for first in friendly if steps > 1 else ():
            beyond = (a for a in areas[first].land if forces.is_friendly(state, a, power))
            found += [(first, area) for area in beyond if area != origin]
    elif stack.kind not in TROOPS:
        found = []
    elif stack.moved:
        found = [(area,) for area in near] if can_blitz(state, origin) else []
    else:
        found = [(area,) for area in near if area not in friendly]
        if steps > 1:
            empty = [area for area in near if can_blitz(state, area)]
            empty.sort(key=lambda area: (area in state.blitzed, -areas[area].income))
            found += [(first, area) for first in empty for area in areas[first].land]
            for first in friendly:
                beyond = (a for a in areas[first].land if not forces.is_friendly(state, a, power))
                found += [(first, area) for area in beyond]
    ways: dict[str, list[Path]] = {}
    for path in found:
        ways.setdefault(path[-1], []).append(path)
    return ways


def can_pay_for(state: State, territory: str) -> bool:
    return not _fee_is_due(state, territory) or state.treasury[state.power] >= NEUTRAL_FEE


def _fee_is_due(state: State, territory: str) -> bool:
    return territory not in state.owners and territory not in state.fees


def pay_for(play: Play, territory: str) -> None:
    """Charge the fee, if this is the first order to enter a neutral (W19)."""
    state, name = play.state, play.war.name(territory)
    if not can_pay_for(state, territory):
        raise Refusal(
            f"{name} is neutral. Entering costs {NEUTRAL_FEE} IPC,"
            f" and {play.mover} has {state.treasury[state.power]} (W19)."
        )
    if _fee_is_due(state, territory):
        play.pay(state.power, NEUTRAL_FEE)
        play.set(fees=(*state.fees, territory))
        play.say(f"{play.mover} pays {NEUTRAL_FEE} IPC to enter neutral {name}.", territory)


def openings(war: War, state: State, origin: str, kind: str) -> Iterator[Opening]:
    most: dict[str, int] = {}
    for stack in forces.own(state, origin, kind):
        for target in paths(war, state, origin, stack):
            most[target] = most.get(target, 0) + stack.count
    for target, number in most.items():
        if target != origin and can_pay_for(state, target):
            yield Opening(target, number)


def ways(war: War, state: State, move: Move) -> dict[Stack, Path]:
    """The stacks that can make a move overland, each with its path. The least mobile are first."""
    found = {}
    for stack in sorted(forces.own(state, move.origin, move.kind), key=lambda s: -s.moved):
        for path in paths(war, state, move.origin, stack).get(move.target, ()):
            if not move.via or path[:-1] == move.via:
                found[stack] = path
                break
    return found


def march(play: Play, move: Move, able: dict[Stack, Path]) -> None:
    war, state = play.war, play.state
    present(play, move)
    if not able:
        raise why_not(play, move)
    chosen = enough(play, move, able)
    pay_for(play, move.target)
    path = next(iter(able.values()))
    route = (move.origin, *path[:-1])
    play.remove(move.origin, chosen)
    play.add(
        move.target,
        [replace(s, moved=s.moved + len(path), route=s.route + route) for s in chosen],
    )
    way = by_way_of(war, path[:-1])
    if state.phase == COMBAT_MOVE and can_blitz(state, route[-1]):
        way = f", blitzing {war.name(route[-1])}"
        if route[-1] not in state.blitzed:
            play.set(blitzed=(*state.blitzed, route[-1]))
    origin, target = war.name(move.origin), war.name(move.target)
    text = f"{play.mover} moves {move.units} from {origin} to {target}{way}."
    play.say(text, *route, move.target, kind=EventKind.MOVE)


def refuse_wrong_phase(play: Play, kind: str, target: str) -> None:
    """Land units attack in phase 2, and go to friendly territory in phase 4 (W14, W16)."""
    state, name = play.state, play.war.name(target)
    friendly = forces.is_friendly(state, target, state.power)
    if state.phase == COMBAT_MOVE and kind not in TROOPS:
        raise Refusal("AA guns move only in the non-combat move (W14).")
    if state.phase == COMBAT_MOVE and friendly:
        raise Refusal(
            f"{name} is friendly, and the combat move is for attacks (W14)."
            " Go there in the non-combat move."
        )
    if state.phase != COMBAT_MOVE and not friendly:
        owner = state.owners.get(target)
        whose = POWERS[owner].adjective if owner else "neutral"
        raise Refusal(f"{name} is {whose}, and nothing attacks in the non-combat move (W16).")


def why_not(play: Play, move: Move) -> Refusal:
    war, state, areas = play.war, play.state, play.war.board.areas
    origin, target = war.name(move.origin), war.name(move.target)
    stacks = forces.own(state, move.origin, move.kind)
    steps = max(forces.steps_left(state, stack) for stack in stacks)
    if not steps or (state.phase == COMBAT_MOVE and all(stack.moved for stack in stacks)):
        return spent(play, move)
    refuse_wrong_phase(play, move.kind, move.target)
    if move.via:
        return Refusal(f"There is no such way from {origin} to {target}{by_way_of(war, move.via)}.")
    between = [area for area in areas[move.origin].land if move.target in areas[area].land]
    if steps > 1 and between:
        rule = "Armour passes only through friendly or empty enemy territory (W18)."
        rule = rule if state.phase == COMBAT_MOVE else "Only friendly territory is open now (W16)."
        return Refusal(f"{war.name(between[0])} bars the way to {target}. {rule}")
    by_sea = areas[move.origin].sea and areas[move.target].sea
    reach = "does not border" if steps == 1 else "is more than two steps overland from"
    crossing = ", and no transport with room can make the crossing" if by_sea else ""
    flown = war.options.paratroopers and move.kind == INFANTRY
    drop = f" By bomber, it is: drop {move.origin} {move.target} {move.number}." if flown else ""
    return Refusal(f"{target} {reach} {origin}{crossing}.{drop}")
