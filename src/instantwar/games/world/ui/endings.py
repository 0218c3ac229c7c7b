"""What `next` does for the player besides ending a phase. It is all undone as one order."""

from instantwar.core.presenter import Answer, Script, Viewer
from instantwar.core.rules import NEXT, Action
from instantwar.games.world.rules import combat, forces, turn
from instantwar.games.world.state import COMBAT_MOVE, PURCHASE, State
from instantwar.games.world.units import BOMBER, INDUSTRY, TROOPS
from instantwar.games.world.war import War

_KEEP = ("keep",)


def script(war: War, state: State, viewer: Viewer) -> Script[State] | None:
    decision = turn.decision(war, state)
    keep = viewer.preferences["keep"] == "on" and not state.keep_land
    if decision == PURCHASE and keep:
        return _keep_from_the_start(state)
    before = [_KEEP] * keep + _idle_bombers(war, state) if decision == COMBAT_MOVE else []
    return _then_next(before) if before else None


def _keep_from_the_start(state: State) -> Script[State]:
    """So that the odds of the plans count it."""
    after = yield NEXT
    if (after.round, after.power, after.phase) == (state.round, state.power, COMBAT_MOVE):
        yield _KEEP
    return Answer()


def _then_next(actions: list[Action]) -> Script[State]:
    while actions:
        yield actions.pop(0)
    return Answer(actions=(NEXT,))


def _idle_bombers(war: War, state: State) -> list[Action]:
    """A raid for the bombers that have only an industry to attack."""
    return [
        ("raid", attack.area, attack.area, str(bombers), BOMBER)
        for attack in combat.planned_attacks(war, state)
        if forces.holds(state, attack.area, INDUSTRY) and not attack.defenders
        if not any(stack.kind in TROOPS for stack in attack.attackers)
        if (bombers := forces.total(s for s in attack.attackers if s.kind == BOMBER))
    ]
