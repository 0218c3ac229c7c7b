"""Leaving a battle: submarines that break off (W48, W49), and retreat (W50 to W52, W57)."""

from collections.abc import Iterator

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.core.words import listing
from instantwar.games.world.powers import ENEMIES, POWERS
from instantwar.games.world.rules import forces, sea
from instantwar.games.world.rules.casualties import current
from instantwar.games.world.rules.play import Play, as_area, as_count, numbers, words_of
from instantwar.games.world.state import (
    ATTACKER_SUBS,
    DEFENDER_SUBS,
    DONE,
    FOUGHT,
    RETREAT,
    SUBMERGED,
    Stack,
    State,
)
from instantwar.games.world.units import AIRCRAFT, SUBMARINE, counted
from instantwar.games.world.war import War


def retreats(war: War, state: State) -> list[str]:
    """Where the attacker may go. The battle's own area stands for aircraft that leave alone."""
    battle, power = current(state), state.power
    area = war.board.areas[battle.area]
    force = forces.attackers(state, area.id)
    surface = [stack for stack in force if stack.kind not in AIRCRAFT]
    if battle.amphibious:
        return [area.id] if war.options.aerial_retreat and len(surface) < len(force) else []
    if not surface:
        return [area.id]
    entries = _entries(surface)
    if area.is_sea:
        zones = sea.exits(war, state, area.id, power)
        return [z for z in zones if z in entries and not forces.is_hostile(state, z, power)]
    if not entries:  # only paratroopers are left (W90)
        return []
    friendly = [other for other in area.land if forces.is_friendly(state, other, power)]
    return [other for other in friendly if other in entries or not war.options.strict_retreat]


def _entries(force: list[Stack]) -> set[str]:
    return {stack.route[-1] for stack in force if stack.route}


def ways_back(war: War, state: State) -> list[str]:
    """The `retreats` that lead back the way that some unit came. The computer takes no other."""
    area = current(state).area
    entries = _entries(forces.attackers(state, area))
    return [way for way in retreats(war, state) if way == area or way in entries]


def resolve(play: Play, intent: str) -> None:
    """The attacker is asked once between rounds, but defending submarines still go first (W39)."""
    battle = current(play.state)
    stage = DEFENDER_SUBS if battle.stage == ATTACKER_SUBS else RETREAT
    play.set(battle=replace(battle, stage=stage, intent=intent))


def retreat(play: Play, action: Action) -> None:
    target = as_area(play.war, *words_of(action, "retreat AREA"))
    if target not in (ways := retreats(play.war, play.state)):
        raise Refusal(_why_not(play.war, play.state, ways))
    resolve(play, target)


def fall_back(play: Play, target: str) -> None:
    war, state, battle = play.war, play.state, current(play.state)
    force = forces.attackers(state, battle.area)
    aircraft = [stack for stack in force if stack.kind in AIRCRAFT]
    play.mark(battle.area, aircraft, status=FOUGHT)
    if target == battle.area:
        text = f"{play.mover} pulls {forces.in_words(aircraft)} out of the battle."
        play.say(text, battle.area)
        return
    surface = [stack for stack in force if stack.kind not in AIRCRAFT]
    _leave(play, surface, target)
    play.say(f"{play.mover} retreats {forces.in_words(surface)} to {war.name(target)}.", target)


def _leave(play: Play, stacks: list[Stack], target: str) -> None:
    play.remove(current(play.state).area, stacks)
    play.add(target, [replace(stood_down(s), status=DONE, damaged=False) for s in stacks])


def stood_down(ship: Stack) -> Stack:
    """A ship whose landing is off. Its troops stay aboard (W54)."""
    cargo = forces.merged(replace(unit, target="") for unit in ship.cargo)
    return replace(ship, cargo=cargo, unloaded=())


def _why_not(war: War, state: State, ways: list[str]) -> str:
    battle = current(state)
    if ways == [battle.area]:
        return f"Only aircraft leave, and they stay overhead (W52, W57): retreat {battle.area}."
    if ways:
        return f"The retreat must be to {listing(map(war.name, ways), 'or')} (W51)."
    if battle.amphibious:
        return "Once troops have landed from the sea, there is no retreat (W57)."
    if war.board.areas[battle.area].is_sea:
        return "Ships retreat only to a calm zone that one of them came from, and there is none."
    return "No friendly territory is open to a retreat (W51); paratroopers alone have none (W90)."


def submarines(state: State, stage: str) -> list[Stack]:
    side = forces.attackers if stage == ATTACKER_SUBS else forces.defenders
    return [stack for stack in side(state, current(state).area) if stack.kind == SUBMARINE]


def _may_submerge(war: War, stage: str) -> bool:
    return stage == ATTACKER_SUBS or war.options.submerge


def withdrawals(war: War, state: State, stage: str) -> list[str]:
    if stage == ATTACKER_SUBS:
        return retreats(war, state)
    defender = ENEMIES[state.power][0]
    return [
        zone
        for zone in sea.exits(war, state, current(state).area, defender)
        if not forces.is_hostile(state, zone, defender) and zone not in state.battles + state.fought
    ]


def can_break_off(war: War, state: State, stage: str) -> bool:
    return bool(submarines(state, stage)) and (
        _may_submerge(war, stage) or bool(withdrawals(war, state, stage))
    )


def break_offs(war: War, state: State) -> Iterator[Action]:
    stage = current(state).stage
    counts = list(numbers(forces.total(submarines(state, stage))))
    if _may_submerge(war, stage):
        yield from (("submerge", n, SUBMARINE) for n in counts)
    for zone in withdrawals(war, state, stage):
        yield from (("withdraw", zone, n, SUBMARINE) for n in counts)


def submerge(play: Play, action: Action) -> None:
    battle = current(play.state)
    chosen = _chosen(play.state, *words_of(action, "submerge N submarine", 1))
    if not _may_submerge(play.war, battle.stage):
        raise Refusal("Defending submarines cannot submerge in this game (the option submerge).")
    play.mark(battle.area, chosen, status=SUBMERGED)
    _think_again(play)
    owner = POWERS[chosen[0].power]
    play.say(f"{owner.name} submerges {forces.in_words(chosen)}.", battle.area, by=owner.id)


def withdraw(play: Play, action: Action) -> None:
    war, state = play.war, play.state
    word, *which = words_of(action, "withdraw ZONE N submarine", 1)
    zone, chosen = as_area(war, word), _chosen(state, *which)
    if zone not in (zones := withdrawals(war, state, current(state).stage)):
        names = listing(map(war.name, zones), "or")
        raise Refusal(f"They can withdraw to {names or 'no zone'} (W48).")
    _leave(play, chosen, zone)
    _think_again(play)
    owner = POWERS[chosen[0].power].name
    text = f"{owner} withdraws {forces.in_words(chosen)} to {war.name(zone)}."
    play.say(text, zone, by=chosen[0].power)


def _think_again(play: Play) -> None:
    play.set(battle=replace(current(play.state), intent=""))


def _chosen(state: State, word: str, kind: str, power: str) -> list[Stack]:
    number = as_count(word)
    if kind != SUBMARINE:
        raise Refusal("Only submarines break off (W48).")
    stacks = [s for s in submarines(state, current(state).stage) if power in ("", s.power)]
    if number > (there := forces.total(stacks)):
        raise Refusal(f"Only {counted(there, SUBMARINE)} can break off.")
    return forces.split(stacks, number)[0]
