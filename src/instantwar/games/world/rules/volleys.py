"""One side's dice in a round of battle (W38, W39), or what low luck makes of them (W95)."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from instantwar.core.rules import Luck
from instantwar.core.words import plural
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.casualties import current
from instantwar.games.world.rules.play import Play, faces
from instantwar.games.world.state import Stack, State, Volley
from instantwar.games.world.units import KINDS, SHIPS, SUBMARINE, attack_of, defence_of, dice_of

# Of units with the same value, kinds roll as W6 lists them, and powers in the order of play.
_ORDER = {name: place for place, name in enumerate((*KINDS, *POWERS))}


class _Rank(NamedTuple):
    needs: int
    kind: str
    power: str
    dice: int


def fire(play: Play, stacks: Sequence[Stack], purpose: str) -> dict[str, int]:
    """Roll for some units, lowest value first. Gives the hits of submarines, and of the rest."""
    battle, ranks = current(play.state), list(_ranks(play.state, stacks, purpose))

    def label(rank: _Rank) -> str:
        return f"{battle.area}/{purpose}/{rank.power}/{rank.kind}"

    if play.war.options.low_luck:
        # A submarine's hits fall only on ships, so they are counted apart.
        pools = ([r for r in ranks if (r.kind == SUBMARINE) == subs] for subs in (True, False))
        volleys = [
            pooled(play, first.power, first.kind, label(first), sum(r.needs * r.dice for r in pool))
            for pool in pools
            for first in pool[:1]
        ]
    else:
        volleys = [
            Volley(rank.power, rank.kind, rank.needs, play.roll(rank.power, label(rank), rank.dice))
            for rank in ranks
        ]
    targets = (forces.attackers if purpose == "defence" else forces.defenders)(
        play.state, battle.area
    )
    if not any(stack.kind in SHIPS for stack in targets):
        volleys = [replace(volley, vain=volley.kind == SUBMARINE) for volley in volleys]
    if volleys:
        play.set(battle=replace(battle, volleys=battle.volleys + tuple(volleys)))
    for _, run in groupby(volleys, key=lambda volley: volley.power):
        _tell(play, list(run), purpose)
    hits = {"": 0, SUBMARINE: 0}
    for volley in volleys:
        hits[SUBMARINE if volley.kind == SUBMARINE else ""] += volley.hits
    return hits


def _ranks(state: State, stacks: Sequence[Stack], purpose: str) -> Iterator[_Rank]:
    value_of = defence_of if purpose == "defence" else attack_of

    def group_of(stack: Stack) -> tuple[int, str, str]:
        return value_of(stack.kind, state.technologies[stack.power]), stack.kind, stack.power

    ranked = sorted(stacks, key=lambda s: (group_of(s)[0], _ORDER[s.kind], _ORDER[s.power]))
    for (needs, kind, power), group in groupby(ranked, key=group_of):
        each = 1 if purpose == "defence" else dice_of(kind, state.technologies[power])
        if count := each * forces.total(group):
            yield _Rank(needs, kind, power, count)


def pooled(play: Play, power: str, kind: str, label: str, strength: int) -> Volley:
    sure, rest = divmod(strength, 6)
    return Volley(power, kind, rest or 6, play.roll(power, label, 1) if rest else (), sure=sure)


def expected(volleys: Sequence[Volley]) -> float:
    return sum(_strength(volley) for volley in volleys) / 6


def _strength(volley: Volley) -> int:
    return 6 * volley.sure + len(volley.dice) * volley.needs


def pool_in_words(volley: Volley) -> str:
    """As in "strength 14, so 2 sure hits and a roll of 5 (needs 2)"."""
    parts = [plural(volley.sure, "sure hit")] * (volley.sure > 0)
    parts += (f"a roll of {face} (needs {volley.needs})" for face in volley.dice)
    return f"strength {_strength(volley)}, so {' and '.join(parts)}"


def _tell(play: Play, volleys: Sequence[Volley], purpose: str) -> None:
    battle, power = current(play.state), volleys[0].power
    scoring = [volley for volley in volleys if not volley.vain]
    hits = sum(volley.hits for volley in scoring)

    def in_words(volley: Volley) -> str:
        idle = "" if volley in scoring else " (cannot hit aircraft)"
        if play.war.options.low_luck:
            return "sub " * (volley.kind == SUBMARINE) + pool_in_words(volley) + idle
        return f"{KINDS[volley.kind].code} {faces(volley.dice)}{idle or f' (needs {volley.needs})'}"

    rolls = ", ".join(map(in_words, volleys))
    deed = {"attack": "fires", "defence": "fires back", "bombard": "bombards"}[purpose]
    text = f"Round {battle.round}: {POWERS[power].name} {deed}: {rolls}: {plural(hits, 'hit')}."
    play.say(text, battle.area, by=power, luck=Luck(power, expected(scoring), hits))
