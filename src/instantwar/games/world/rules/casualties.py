"""Who takes the hits (W40, W41, W89)."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action
from instantwar.core.words import plural, quoted
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.play import Play, as_count, as_kind, numbers, words_of
from instantwar.games.world.state import ATTACKER_LOSSES, HIT, READY, Battle, Stack, State
from instantwar.games.world.units import (
    BATTLESHIP,
    CARRIER,
    KINDS,
    LOSS_ORDER,
    SHIPS,
    TROOPS,
    counted,
    defence_of,
)
from instantwar.games.world.war import War

LOSE = "lose"
DAMAGE = "damage"

Pick = tuple[Stack, str]  # some units, and whether each is lost or only damaged


def current(state: State) -> Battle:
    assert state.battle is not None
    return state.battle


def _dearness(stack: Stack) -> tuple[int, int, bool, int]:
    """Among like units, keep cargo, every way of retreat (W51), and the most fuel."""
    return LOSS_ORDER.index(stack.kind), forces.value(stack.cargo), bool(stack.route), -stack.moved


def _ranked(stacks: Iterable[Stack], keep_land: bool = False) -> list[Stack]:
    ranked = sorted(stacks, key=_dearness)
    troops = [stack for stack in ranked if stack.kind in TROOPS]
    if not (keep_land and troops):
        return ranked
    first, kept = forces.split(troops, forces.total(troops) - 1)
    return first + ranked[len(troops) :] + kept


def _absorb(ranked: Sequence[Stack], hits: int, two_hit: bool) -> tuple[list[Pick], list[Stack]]:
    """The units that take some hits, and those left standing."""
    picks: list[Pick] = []
    standing: list[Stack] = []
    for stack in ranked:
        sound = two_hit and stack.kind == BATTLESHIP and not stack.damaged
        struck, spared = forces.split([stack], hits if sound else 0)
        hits -= forces.total(struck)
        picks += [(part, DAMAGE) for part in struck]
        standing += [replace(part, damaged=True) for part in struck] + spared
    lost, standing = forces.split(standing, hits)
    return picks + [(part, LOSE) for part in lost], standing


def loss_order(
    stacks: Sequence[Stack], keep_land: bool = False, two_hit: bool = False
) -> list[str]:
    """What each hit on a force would cost it, in turn: a kind, or `DAMAGE`."""
    picks, _ = _absorb(_ranked(stacks, keep_land), 2 * forces.total(stacks), two_hit)
    return [s.kind if fate == LOSE else DAMAGE for s, fate in picks for _ in range(s.count)]


def candidates(war: War, state: State) -> list[Stack]:
    """The units on which a hit that is still to be assigned could fall, in the suggested order."""
    battle = current(state)
    attacking = battle.stage == ATTACKER_LOSSES
    stacks = (forces.attackers if attacking else forces.defenders)(state, battle.area)
    able = (s for s in stacks if s.status == READY and _hits_on(battle, s.kind))
    return in_order(state, able, state.keep_land and attacking)


def in_order(state: State, stacks: Iterable[Stack], keep_land: bool = False) -> list[Stack]:
    """One side's units as W41 would lose them. Among equals, the weaker defenders go first."""
    weakest = sorted(stacks, key=lambda s: defence_of(s.kind, state.technologies[s.power]))
    return _ranked(weakest, keep_land)


def _hits_on(battle: Battle, kind: str) -> int:
    return battle.hits + (battle.submarine_hits if kind in SHIPS else 0)


def suggested(war: War, state: State) -> list[Pick]:
    battle, two_hit = current(state), war.options.two_hit_battleships
    stacks = candidates(war, state)
    if not battle.submarine_hits:
        return _absorb(stacks, battle.hits, two_hit)[0]
    first, afloat = _absorb([s for s in stacks if s.kind in SHIPS], battle.submarine_hits, two_hit)
    rest = _ranked(afloat + [stack for stack in stacks if stack.kind not in SHIPS])
    return first + _absorb(rest, battle.hits, two_hit)[0]


def reason(war: War, state: State) -> str:
    """Why the `suggested` losses are what they are."""
    picks, battle = suggested(war, state), current(state)
    usual = suggested(war, replace(state, keep_land=False))
    if forces.in_words(s for s, _ in picks) != forces.in_words(s for s, _ in usual):
        return "One land unit is kept until last, to take the territory."
    if any(fate == DAMAGE for _, fate in picks):
        return "A battleship's first hit costs nothing."
    spared = forces.total(s for s in candidates(war, state) if s.kind not in SHIPS)
    if battle.submarine_hits and spared and any(s.kind in (CARRIER, BATTLESHIP) for s, _ in picks):
        return "A submarine's hits fall only on ships."
    return "The cheapest units go first."


def _capacity(war: War, stacks: Iterable[Stack]) -> int:
    return sum(s.count * (2 if _is_sound(war, s) else 1) for s in stacks)


def _is_sound(war: War, stack: Stack) -> bool:
    return war.options.two_hit_battleships and stack.kind == BATTLESHIP and not stack.damaged


def _are_alike(stacks: Iterable[Stack]) -> bool:
    """Ships differ if their cargo does, or is bound for different beaches."""
    sorts = {
        (stack.power, stack.kind, *((u.power, u.kind, u.count, u.target) for u in stack.cargo))
        for stack in stacks
    }
    return len(sorts) < 2


def settle(play: Play) -> bool:
    """Assign the hits about which there is no choice. False if a choice is left."""
    war, battle = play.war, current(play.state)
    if not battle.hits + battle.submarine_hits:
        return True
    stacks = candidates(war, play.state)
    ships = [stack for stack in stacks if stack.kind in SHIPS]
    if battle.submarine_hits and (
        battle.submarine_hits >= _capacity(war, ships) or _are_alike(ships)
    ):
        _take(play, _absorb(ships, battle.submarine_hits, war.options.two_hit_battleships)[0])
        play.set(battle=replace(battle, submarine_hits=0))
        return settle(play)
    if (
        (battle.storm and battle.stage == ATTACKER_LOSSES)
        or battle.hits + battle.submarine_hits >= _capacity(war, stacks)
        or _are_alike(stacks)
    ):
        take_suggested(play)
        return True
    return False


def take_suggested(play: Play) -> None:
    _take(play, suggested(play.war, play.state))
    play.set(battle=replace(current(play.state), hits=0, submarine_hits=0))


def _take(play: Play, picks: Iterable[Pick]) -> None:
    area = current(play.state).area
    for stack, fate in picks:
        if fate == LOSE:
            play.mark(area, [stack], status=HIT)
        else:
            play.mark(area, [stack], damaged=True)
            owner = POWERS[stack.power].name
            play.say(f"{owner} has {counted(stack.count, BATTLESHIP)} damaged.", area)


def _eligible(war: War, state: State, fate: str, kind: str) -> list[Stack]:
    stacks = candidates(war, state)
    return [s for s in stacks if s.kind == kind and _is_sound(war, s) == (fate == DAMAGE)]


def offers(war: War, state: State) -> Iterator[Action]:
    for fate, kind in [(DAMAGE, BATTLESHIP)] + [(LOSE, kind) for kind in LOSS_ORDER]:
        most = min(_hits_on(current(state), kind), forces.total(_eligible(war, state, fate, kind)))
        yield from ((fate, n, kind) for n in numbers(most))


def pick(play: Play, action: Action) -> None:
    """`lose` or `damage`. A last word may name the power or the ship."""
    war, state, battle, fate = play.war, play.state, current(play.state), action[0]
    word, kind, which = words_of(action, f"{fate} N KIND", 1)
    number, kind = as_count(word), as_kind(kind)
    stacks = [s for s in _eligible(war, state, fate, kind) if which in ("", s.power, s.name)]
    if not _hits_on(battle, kind):
        raise Refusal("The hits that are left are a submarine's, and fall only on ships (W40).")
    if number > _hits_on(battle, kind):
        hits = plural(_hits_on(battle, kind), "hit")
        raise Refusal(f"Only {hits} can still fall on {KINDS[kind].plural}.")
    if (there := forces.total(stacks)) < number:
        if fate == DAMAGE:
            raise Refusal(f"Only {counted(there, BATTLESHIP)} can take a hit and float (W89).")
        if not which and _eligible(war, state, DAMAGE, kind):
            raise Refusal("A battleship is damaged before it is lost (W89): damage 1 battleship.")
        whose = f" called {quoted(which)}" if which else ""
        raise Refusal(f"This battle has {counted(there, kind)}{whose} left to lose.")
    _take(play, [(stack, fate) for stack in forces.split(stacks, number)[0]])
    from_submarines = min(number, battle.submarine_hits) if kind in SHIPS else 0
    hits_left = battle.hits - (number - from_submarines)
    left = replace(battle, hits=hits_left, submarine_hits=battle.submarine_hits - from_submarines)
    play.set(battle=left)


def remove(play: Play) -> None:
    """Take every casualty off the board, with its cargo."""
    battle = current(play.state)
    if hit := [stack for stack in play.state.units.get(battle.area, ()) if stack.status == HIT]:
        play.destroy(battle.area, hit)
        record(play, hit)
        lost = {power: [s for s in forces.with_cargo(hit) if s.power == power] for power in POWERS}
        losses = (f"{POWERS[p].name} loses {forces.in_words(s)}." for p, s in lost.items() if s)
        play.say(" ".join(losses), battle.area)


def record(play: Play, victims: Iterable[Stack]) -> None:
    battle = current(play.state)
    plain = (Stack(stack.power, stack.kind, stack.count) for stack in forces.with_cargo(victims))
    play.set(battle=replace(battle, lost=forces.merged((*battle.lost, *plain))))
