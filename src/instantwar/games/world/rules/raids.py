"""Strategic bombing and rockets (W58 to W60)."""

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action, EventKind
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import air, flak, forces
from instantwar.games.world.rules.play import Play, as_area, faces, words_of
from instantwar.games.world.state import FOUGHT, RAID, READY, Stack, State
from instantwar.games.world.units import AA_GUN, BOMBER, INDUSTRY, ROCKETS, dice_of
from instantwar.games.world.war import War

ROCKET_RANGE = 3


def rocket_shots(war: War, state: State) -> list[tuple[str, str]]:
    """Each gun and industry that a rocket could join, the richest target first."""
    if ROCKETS not in state.technologies[state.power]:
        return []
    # A gun in land taken this turn was the enemy's when the turn began.
    guns = [a for a in sorted(state.units) if forces.own(state, a, AA_GUN) and a not in state.taken]
    shots = [
        (gun, area)
        for gun in guns
        for area, steps in air.spread(war.board, frozenset(), (gun,)).items()
        if steps <= ROCKET_RANGE and _is_enemy_industry(state, area)
    ]
    return sorted(shots, key=lambda shot: -state.treasury[state.owners[shot[1]]])


def _is_enemy_industry(state: State, area: str) -> bool:
    return forces.is_enemy(state, area, state.power) and forces.holds(state, area, INDUSTRY)


def launch(play: Play, action: Action) -> None:
    war, state = play.war, play.state
    gun, target = (as_area(war, word) for word in words_of(action, "rocket FROM TO"))
    if not forces.own(state, gun, AA_GUN) or gun in state.taken:
        raise Refusal(f"{play.mover} had no AA gun in {war.name(gun)} as this turn began (W59).")
    if not _is_enemy_industry(state, target):
        raise Refusal(f"There is no enemy industry in {war.name(target)}.")
    if (gun, target) not in rocket_shots(war, state):
        raise Refusal(f"{war.name(target)} is more than {ROCKET_RANGE} steps from the gun (W59).")
    dice = play.roll(state.power, "rocket", 1)
    _damage(play, "rocket", target, dice, f"fires a rocket from {war.name(gun)} at")
    fly_raids(play)


def raiders(state: State, area: str) -> list[Stack]:
    return [s for s in forces.own(state, area, BOMBER) if s.task == RAID and s.status == READY]


def fly_raids(play: Play) -> None:
    """Close the rocket step, which every raid follows (W37)."""
    play.set(rocket=False)
    power = play.state.power
    for area in sorted(play.state.units):
        if not raiders(play.state, area):
            continue
        if forces.holds(play.state, area, AA_GUN):
            flak.fire(play, area, area, raiders(play.state, area), "raid_flak")
        if survivors := raiders(play.state, area):
            count = forces.total(survivors) * dice_of(BOMBER, play.state.technologies[power])
            dice = play.roll(power, f"{area}/raid", count)
            play.mark(area, survivors, status=FOUGHT)
            _damage(play, "raid", area, dice, f"sends {forces.in_words(survivors)} to bomb")


def _damage(play: Play, kind: str, area: str, dice: tuple[int, ...], deed: str) -> None:
    victim = play.state.owners[area]
    paid = min(sum(dice), play.state.treasury[victim])
    play.pay(victim, paid)
    play.say(
        f"{play.mover} {deed} {play.war.name(area)} and rolls {faces(dice)}:"
        f" {POWERS[victim].name} pays {paid} IPC{', all that it has' if paid < sum(dice) else ''}.",
        area,
        kind=EventKind.FIGHT,
        brief=f"{play.mover} bombed {area.upper()} for {paid} IPC",
    )
    play.report(kind, area, victim, paid)
