"""How a war ends: by arms or by income (W72 to W74), or by surrender."""

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action, Outcome
from instantwar.core.words import listing
from instantwar.games.world.options import DOMINATION, NO_VICTORY, TOTAL_VICTORY
from instantwar.games.world.powers import MEMBERS, OTHER_SIDE, POWERS, SIDE, SIDE_NAMES
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.play import Play, words_of
from instantwar.games.world.state import OFFERED, PROPOSED, State
from instantwar.games.world.war import Goal, War

_CAPITALS_NEEDED = 2
_ROUNDS_BETWEEN_OFFERS = 3


def side_income(war: War, state: State, side: str) -> int:
    return sum(forces.income(war, state, power) for power in MEMBERS[side])


def _by_arms(war: War, state: State, side: str) -> str:
    condition, power = war.options.victory[side], MEMBERS[side][0]
    if condition == DOMINATION:
        owned = (area for area in war.board.territories if war.board.areas[area].owner)
        whole = all(forces.is_friendly(state, area, power) for area in owned)
        return "hold every territory that was not neutral" if whole else ""
    fallen = [
        POWERS[p].capital for p in MEMBERS[OTHER_SIDE[side]] if not forces.has_capital(state, p)
    ]
    secure = all(forces.has_capital(state, p) for p in MEMBERS[side])
    if condition == NO_VICTORY or (condition == TOTAL_VICTORY and not secure):
        return ""
    return f"hold {listing(map(war.name, fallen))}" if len(fallen) >= _CAPITALS_NEEDED else ""


def _by_income(war: War, state: State, side: str) -> str:
    target, income = war.options.income_target[side], side_income(war, state, side)
    return f"have an income of {income}, and needed {target}" if target and income >= target else ""


def objectives_held(state: State, goal: Goal) -> list[str]:
    """By the side that must take them."""
    return [area for area in goal.areas if state.owners.get(area) in MEMBERS[goal.side]]


def _by_goal(war: War, state: State, goal: Goal) -> Outcome | None:
    held, name = objectives_held(state, goal), SIDE_NAMES[goal.side]
    if len(held) >= goal.needed:
        return Outcome(goal.side, f"The {name} win: they hold {listing(map(war.name, held))}.")
    if state.round < goal.last_round:
        return None
    other, kept = OTHER_SIDE[goal.side], (war.name(a) for a in goal.areas if a not in held)
    reason = f"they have kept the {name} from {listing(kept)} to the end of round {state.round}"
    return Outcome(other, f"The {SIDE_NAMES[other]} win: {reason}.")


def would_win(war: War, state: State) -> Outcome | None:
    """The outcome if the round ended now."""
    if war.goal:
        return _by_goal(war, state, war.goal)
    for condition in (_by_arms, _by_income):
        winners = {side: why for side in SIDE_NAMES if (why := condition(war, state, side))}
        if len(winners) == 1:
            ((side, why),) = winners.items()
            return Outcome(side, f"The {SIDE_NAMES[side]} win: they {why}.")
        if winners:
            break
    return None


def hopeless(war: War, state: State, side: str) -> bool:
    """Whether the enemy collects over twice the income of a side, and has over twice its forces."""

    def collected(side: str) -> int:
        solvent = (power for power in MEMBERS[side] if forces.has_capital(state, power))
        return sum(forces.income(war, state, power) for power in solvent)

    def army(side: str) -> int:
        return sum(forces.army_value(state, power) for power in MEMBERS[side])

    enemy = OTHER_SIDE[side]
    return collected(enemy) > 2 * collected(side) and army(enemy) > 2 * army(side)


def may_surrender(war: War, state: State) -> bool:
    in_season = not war.goal and state.round >= state.surrender_round
    return in_season and hopeless(war, state, SIDE[state.power])


def surrender(play: Play, action: Action) -> None:
    state, side = play.state, SIDE[play.state.power]
    words_of(action, "surrender")
    if play.war.goal:
        raise Refusal("A short war is fought to its last round. To give up now, say resign.")
    if state.round < state.surrender_round:
        raise Refusal(
            f"A surrender was turned down; the next can come in round {state.surrender_round}."
        )
    if not hopeless(play.war, state, side):
        raise Refusal(
            "A side offers surrender only when the enemy has over twice its income and forces."
            " To give up now, say resign."
        )
    play.set(surrender=PROPOSED)
    play.say(f"{play.mover} proposes that the {SIDE_NAMES[side]} surrender.", brief="Surrender?")


def accept(play: Play, action: Action) -> None:
    words_of(action, "accept")
    loser = SIDE[play.state.power]
    winner = OTHER_SIDE[loser]
    if play.state.surrender == PROPOSED:
        play.set(surrender=OFFERED)
        play.say(f"The {SIDE_NAMES[loser]} offer to surrender.", brief="Surrender?")
    else:
        reason = f"The {SIDE_NAMES[winner]} win: the {SIDE_NAMES[loser]} have surrendered."
        play.set(surrender="", outcome=Outcome(winner, reason))
        play.say(f"The {SIDE_NAMES[winner]} accept the surrender.")


def fight_on(play: Play) -> None:
    play.set(surrender="", surrender_round=play.state.round + _ROUNDS_BETWEEN_OFFERS)
    play.say("There is no surrender: the war goes on.")
