"""A choice in one sentence, for `hint`."""

from instantwar.core.words import plural
from instantwar.games.tank.board import TOWN
from instantwar.games.tank.bots.choices import NO_TARGET, Choice
from instantwar.games.tank.bots.front import Front
from instantwar.games.tank.bots.goals import Errand
from instantwar.games.tank.bots.platoons import Platoon
from instantwar.games.tank.bots.sector import Sector

NOTHING_LEFT = "No move or shot that is left is worth the enemy's reply."
NOBODY_YET = "No unit is on the map until reinforcements come."
ALL_DONE = "Every unit has done what it can."

_SILENCED = ", so that it cannot fire back"
_ERRANDS = {
    Errand.TAKE: "advances on {}",
    Errand.HOLD: "moves up to defend {}",
    Errand.ESCORT: "goes ahead of {}, to clear its road",
    Errand.INTERCEPT: "moves to cut off {}",
    Errand.LEAVE: "makes for {}",
}


def reason(sector: Sector, platoon: Platoon, choice: Choice) -> str:
    why = _move if choice.target == NO_TARGET else _attack
    return f"{_label(sector, platoon)} {why(sector, platoon, choice)}."


def making_way(sector: Sector, platoon: Platoon, gunner: Platoon) -> str:
    name, other = _label(sector, platoon), _label(sector, gunner)
    return f"{name} moves first, to clear the way for {other}'s attack."


def withdrawal(front: Front, platoon: Platoon) -> str:
    label, points = front.rules.units[platoon.piece.unit].label, platoon.arm.exits[platoon.at]
    return f"{label} has reached its exit, and withdraws for {plural(points, 'point')}."


def _label(sector: Sector, platoon: Platoon) -> str:
    return sector.front.rules.units[platoon.piece.unit].label


def _attack(sector: Sector, platoon: Platoon, choice: Choice) -> str:
    foe, shot, ground = sector.foes[choice.target], choice.shot, sector.ground
    name = _label(sector, foe)
    if foe.piece.dispersed:
        deed = f"finish the dispersed {name} ({shot.finish:.0%})"
    elif shot.kill >= shot.disperse:
        deed = f"kill {name} ({shot.kill:.0%})"
    else:
        hit = "disperse or kill" if shot.kill else "disperse"
        deed = f"{hit} {name} ({shot.kill + shot.disperse:.0%}){_SILENCED}"
    if stake := sector.front.mission.stakes.get(foe.at):
        deed = deed.removesuffix(_SILENCED)
        deed += f", before it takes {stake.name}" if stake.held else f", to clear {stake.name}"
    elif foe.arm.convoy:
        deed = deed.removesuffix(_SILENCED) + ", before it gets away"
    post = f"from {choice.cell} " if choice.cell != platoon.at else ""
    if ground.altitude[choice.cell] > ground.altitude[foe.at]:
        post = f"from the higher ground of {choice.cell} "
    elif platoon.arm.kind.infantry and ground.terrain[foe.at] == TOWN:
        return f"is infantry, good against towns, and {post}can {deed}"
    return f"{post}can {deed}"


def _move(sector: Sector, platoon: Platoon, choice: Choice) -> str:
    ground, cell = sector.ground, choice.cell
    before, after = sector.danger(platoon, platoon.at), choice.danger
    approach = sector.front.way(platoon)
    if for_mission := _for_mission(sector.front, platoon, choice):
        return for_mission
    if cell in sector.shields:
        return f"bars the way to the dispersed {_label(sector, sector.shields[cell][1])}"
    if after.cost < before.cost:
        if not after.threats:
            return f"gets out of reach of {plural(len(before.threats), 'enemy', 'enemies')}"
        return "is less exposed there to the enemy's reply"
    if ground.altitude[cell] > ground.altitude[platoon.at]:
        return "gains height, and fire from above halves the die"
    if ground.terrain[cell] == TOWN != ground.terrain[platoon.at]:
        return "takes cover in the town"
    if approach[cell] >= approach[platoon.at]:
        return "takes up a better position while it waits"
    if not any(foe.seen for foe in sector.foes):
        if sector.foes:
            return "moves toward where the enemy may be"
        return "scouts ahead, since no enemy is in sight"
    if platoon.arm.kind.move_or_fire:
        return "moves up to bring its guns to bear in a later turn"
    if not after.threats:
        return "closes in, and stays out of the enemy's reach"
    if sector.stance.lead < 0:
        return "must close in, because the score is against its side"
    return "closes in to strike next turn, at a fair risk"


def _for_mission(front: Front, platoon: Platoon, choice: Choice) -> str:
    if stake := front.mission.stakes.get(choice.cell):
        if stake.held:
            return f"stands on {stake.name}, so that no enemy can"
        return f"takes {stake.name}, if it is still undispersed after the enemy's reply"
    task = front.tasks.get(platoon)
    if not task or max(task.way[choice.cell], task.near) >= task.way[platoon.at]:
        return ""
    errand = _ERRANDS[task.goal.errand].format(task.goal.name)
    if not choice.danger.threats:
        return errand
    return f"{errand}, under fire, with {plural(front.stance.halves - 1, 'turn')} left after this"
