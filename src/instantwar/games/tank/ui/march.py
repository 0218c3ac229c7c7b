"""One turn of a march, for one unit or many."""

from collections.abc import Collection, Generator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from instantwar.core.hexes import distance
from instantwar.core.rules import Action
from instantwar.core.words import listing, plural
from instantwar.games.tank.state import Piece, State
from instantwar.games.tank.ui.routes import Route, Routes
from instantwar.games.tank.ui.standing import HALTED, NONE
from instantwar.games.tank.ui.survey import Survey
from instantwar.games.tank.ui.wording import names


class Progress(Enum):
    HALTS = auto()  # short of enemy fire
    STAYS = auto()  # even its first step would be into fire
    STOPPED = auto()  # by an enemy that it had not seen
    BARRED = auto()  # an enemy stands in its way
    QUEUES = auto()  # a friend does
    BLOCKED = auto()  # it can get no nearer
    ARRIVES = auto()
    MARCHES = auto()
    WAITS = auto()  # it has used its move, or others are yet to clear the way


_HALTED = (Progress.HALTS, Progress.STAYS, Progress.STOPPED)


class Leg(NamedTuple):
    goal: str
    end: str  # of this turn's move
    progress: Progress
    blocker: str = ""  # the label of the unit in its way

    @property
    def order(self) -> str:
        """What stands for the next turn."""
        if self.progress in (Progress.MARCHES, Progress.WAITS, Progress.QUEUES):
            return self.goal
        return HALTED if self.progress in _HALTED else NONE


def march(
    survey: Survey, routes: Routes, goals: Mapping[Piece, str]
) -> Generator[Action, State, tuple[Survey, dict[int, Leg]]]:
    """Move each unit toward its goal, the nearest first. Returns the new position and the legs."""
    ways = {piece: routes.to(goal, piece) for piece, goal in goals.items()}
    enemy, legs = survey, dict[int, Leg]()
    for piece in sorted(goals, key=lambda piece: ways[piece].left[piece.at]):
        leg = plan_leg(survey, enemy, ways[piece], piece, goals[piece], goals)
        is_stuck = leg.progress in (Progress.BLOCKED, Progress.QUEUES)
        if is_stuck and any(leg.goal == it.order for it in legs.values()):
            leg = leg._replace(progress=Progress.WAITS)
        if leg.end != piece.at:
            survey = Survey(survey.rules, (yield "move", piece.at, leg.end))
            end = next(moved.at for moved in survey.view.pieces if moved.unit == piece.unit)
            if _sighted(enemy, survey):
                enemy = survey
                if end != leg.end or survey.gunners(survey.pieces[end], end, [survey.pieces[end]]):
                    leg = Leg(leg.goal, end, Progress.STOPPED)
        legs[piece.unit] = leg
    return survey, legs


def plan_leg(
    survey: Survey, enemy: Survey, route: Route, piece: Piece, goal: str, movers: Collection[Piece]
) -> Leg:
    """Where a march takes a unit in this turn. Fire is judged in `enemy`, an earlier position."""
    left, reach = route.left, survey.reach(piece)

    def is_there(cell: str) -> bool:
        return not left[cell] or (
            goal in survey.pieces and goal != piece.at and distance(cell, goal) == 1
        )

    if is_there(piece.at):
        return Leg(goal, piece.at, Progress.ARRIVES if piece.at == goal else Progress.BLOCKED)
    if not piece.may_move:
        return Leg(goal, piece.at, Progress.WAITS)
    nearer = sorted(
        (left[cell], reach[cell], cell) for cell in reach if left[cell] < left[piece.at]
    )
    if not nearer:
        return _held_up(survey, route, piece, goal)
    # A halt ends the march, so a detour that is begun would only have lost ground.
    stops = (
        cell
        for to_go, _, cell in nearer
        if to_go == nearer[0][0] or distance(cell, goal) <= distance(piece.at, goal)
    )
    end = next((cell for cell in stops if not enemy.gunners(piece, cell, movers)), piece.at)
    if left[end] > nearer[0][0]:
        return Leg(goal, end, Progress.STAYS if end == piece.at else Progress.HALTS)
    if end == goal:
        return Leg(goal, end, Progress.ARRIVES)
    return Leg(goal, end, Progress.BLOCKED if is_there(end) else Progress.MARCHES)


def _held_up(survey: Survey, route: Route, piece: Piece, goal: str) -> Leg:
    """The leg of a unit that has no step to take. If the whole way is full, it has arrived."""
    ahead = [survey.pieces.get(cell) for cell in route.path(piece.at)]
    if all(ahead) or ahead[0] is None:
        return Leg(goal, piece.at, Progress.BLOCKED)
    is_friend = survey.rules.side(ahead[0]) == survey.rules.side(piece)
    progress = Progress.QUEUES if is_friend else Progress.BARRED
    return Leg(goal, piece.at, progress, survey.label(ahead[0]))


def _sighted(before: Survey, after: Survey) -> list[tuple[int, str]]:
    """The enemies, with their hexes, that fog has given up in between."""

    def known(view: State) -> set[tuple[int, str]]:
        enemies = (p for p in view.pieces if after.rules.side(p) != view.to_act)
        return {(p.unit, p.at) for p in enemies} | {(s.unit, s.at) for s in view.sightings}

    in_sight = {(p.unit, p.at) for p in after.view.pieces if p.at not in before.pieces}
    now = known(after.view)
    return sorted(now - known(before.view) | now & in_sight)


# What is said of one unit, and of several.
_WORDS = {
    Progress.HALTS: ("halts on {end}, short of enemy fire", "halt short of enemy fire"),
    Progress.STAYS: (
        "stays on {end}: any step nearer is under fire. To go on, use move or strike",
        "stay: any step nearer is under fire. To go on, use move or strike",
    ),
    Progress.STOPPED: ("meets the enemy, and halts on {end}", "meet the enemy, and halt"),
    Progress.BARRED: ("stops on {end}: {blocker} bars the way", "stop: the enemy bars the way"),
    Progress.QUEUES: (
        "waits on {end} for {blocker} to clear the way",
        "wait for the way to clear",
    ),
    Progress.BLOCKED: ("is on {end}, as near to {goal} as it can get", "can get no nearer"),
    Progress.ARRIVES: ("has reached {goal}", "have arrived"),
    Progress.MARCHES: ("marches to {end}, bound for {goal}", "march{toward}"),
    Progress.WAITS: ("marches for {goal} next turn", "march{toward} next turn"),
}


def tell(before: Survey, survey: Survey, legs: Mapping[int, Leg]) -> str:
    """A sentence for each way in which units fared, the gravest first."""
    seen = [
        f"{survey.rules.units[unit].label} on {cell}" for unit, cell in _sighted(before, survey)
    ]
    sentences = [f"Sighted: {listing(seen)}."] if seen else []
    for progress, (one, several) in _WORDS.items():
        units = sorted(unit for unit, leg in legs.items() if leg.progress is progress)
        if not units:
            continue
        leg, goals = legs[units[0]], {legs[unit].goal for unit in units}
        toward = f" toward {leg.goal}" if len(goals) == 1 else ""
        deed = (several if units[1:] else one).format(**leg._asdict(), toward=toward)
        many = len(units) > 3 and progress not in _HALTED
        sentences.append(
            f"{plural(len(units), 'unit') if many else names(survey.rules, units)} {deed}."
        )
    return " ".join(sentences)
