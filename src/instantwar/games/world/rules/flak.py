"""Anti-aircraft fire (W45, W46, W88)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from instantwar.core.rules import EventKind, Luck
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces, volleys
from instantwar.games.world.rules.play import Play, faces
from instantwar.games.world.state import Stack, Volley
from instantwar.games.world.units import AA_GUN, AIRCRAFT

_Shot = tuple[Volley, list[Stack]]  # and its victims


def fire(
    play: Play, gun: str, area: str, aircraft: Sequence[Stack], label: str
) -> tuple[list[Volley], list[Stack]]:
    """The gun in one territory rolls a die at each of some aircraft. Gives the dice and victims."""
    owner, low_luck = play.state.owners[gun], play.war.options.low_luck
    shots, victims = [], []
    for kind in AIRCRAFT:
        stacks, name = [stack for stack in aircraft if stack.kind == kind], f"{gun}/{label}/{kind}"
        for volley, hit in (_pooled if low_luck else _each)(play, owner, name, stacks):
            shots.append(replace(volley, at=kind))
            victims += hit
    play.destroy(area, victims)
    result = f"shoots down {forces.in_words(forces.with_cargo(victims))}" if victims else "misses"
    rolls = f"rolls {faces(face for volley in shots for face in volley.dice)}"
    rolls = f"with {'; '.join(map(volleys.pool_in_words, shots))}," if low_luck else rolls
    play.say(
        f"The {POWERS[owner].adjective} AA gun in {play.war.name(gun)} fires at"
        f" {forces.in_words(aircraft)}, {rolls} and {result}.",
        gun,
        kind=EventKind.FIGHT,
        by=owner,
        luck=Luck(owner, forces.total(aircraft) / 6, forces.total(victims)),
    )
    return shots, victims


def _each(play: Play, owner: str, label: str, stacks: list[Stack]) -> Iterator[_Shot]:
    rolls = [(stack, play.roll(owner, label, stack.count)) for stack in stacks]
    if dice := tuple(face for _, rolled in rolls for face in rolled):
        hit = [replace(stack, count=rolled.count(1)) for stack, rolled in rolls if 1 in rolled]
        yield Volley(owner, AA_GUN, 1, dice), hit


def _pooled(play: Play, owner: str, label: str, stacks: list[Stack]) -> Iterator[_Shot]:
    """W95: a volley at those with each task. Those with the least fuel left are hit."""
    for task in dict.fromkeys(stack.task for stack in stacks):
        flight = sorted((s for s in stacks if s.task == task), key=lambda stack: -stack.moved)
        volley = volleys.pooled(play, owner, AA_GUN, label, forces.total(flight))
        yield volley, forces.split(flight, volley.hits)[0]


def overflight(play: Play, area: str) -> None:
    """The aircraft that have come to an area face the guns on their way, in path order."""
    while waiting := [stack for stack in play.state.units.get(area, ()) if stack.flak]:
        ahead = waiting[0].flak
        group = [stack for stack in waiting if stack.flak == ahead]
        # With low luck it matters who is fired at together, so a flight joins no other on the way.
        guns = ahead if play.war.options.low_luck else ahead[:1]
        for gun in guns:
            if group:
                group = forces.without(group, fire(play, gun, area, group, "overflight")[1])
        play.mark(area, group, flak=ahead[len(guns) :])
