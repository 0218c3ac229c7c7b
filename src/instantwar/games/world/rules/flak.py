"""Anti-aircraft fire (W45, W46, W88)."""

from collections.abc import Sequence

from msgspec.structs import replace

from instantwar.core.rules import EventKind, Luck
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.play import Play, faces
from instantwar.games.world.state import Stack, Volley
from instantwar.games.world.units import AA_GUN, AIRCRAFT


def fire(
    play: Play, gun: str, area: str, aircraft: Sequence[Stack], label: str
) -> tuple[list[Volley], list[Stack]]:
    """The gun in one territory rolls a die at each of some aircraft. Gives the dice and victims."""
    owner = play.state.owners[gun]
    volleys, victims = [], []
    for kind in AIRCRAFT:
        dice: tuple[int, ...] = ()
        for stack in aircraft:
            if stack.kind == kind:
                rolled = play.roll(owner, f"{gun}/{label}/{kind}", stack.count)
                dice += rolled
                victims += [replace(stack, count=rolled.count(1))] if 1 in rolled else []
        volleys += [Volley(owner, AA_GUN, 1, dice, kind)] if dice else []
    play.destroy(area, victims)
    result = f"shoots down {forces.in_words(forces.with_cargo(victims))}" if victims else "misses"
    rolls = faces(face for volley in volleys for face in volley.dice)
    play.say(
        f"The {POWERS[owner].adjective} AA gun in {play.war.name(gun)} fires at"
        f" {forces.in_words(aircraft)}, rolls {rolls} and {result}.",
        gun,
        kind=EventKind.FIGHT,
        by=owner,
        luck=Luck(owner, forces.total(aircraft) / 6, forces.total(victims)),
    )
    return volleys, victims


def overflight(play: Play, area: str) -> None:
    """The aircraft that have come to an area face the guns on their way, in path order."""
    while waiting := [stack for stack in play.state.units.get(area, ()) if stack.flak]:
        ahead = waiting[0].flak
        group = [stack for stack in waiting if stack.flak == ahead]
        _, victims = fire(play, ahead[0], area, group, "overflight")
        play.mark(area, forces.without(group, victims), flak=ahead[1:])
