"""What is remembered of past turns: their summary, and the newspaper's figures (W92)."""

from collections.abc import Callable, Sequence

from instantwar.core.words import listing
from instantwar.games.world.powers import ENEMIES, SIDE
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import CAPTURED, CLEARED, Record, Standing, State
from instantwar.games.world.war import War

# The state is saved with every order, so it must not grow with the length of the game.
ROUNDS_KEPT = 31
HEADLINES_KEPT = 16

_NEWSWORTHY = ("capital", "liberation", "breakthrough")
_TAKINGS = ("capital", "capture", "liberation")


def standing(war: War, state: State, power: str) -> Standing:
    return Standing(
        forces.income(war, state, power),
        state.treasury[power],
        sum(owner == power for owner in state.owners.values()),
        forces.army_value(state, power),
        state.losses[power],
    )


def close_round(play: Play, number: int) -> None:
    war, state = play.war, play.state
    record = Record(number, {power: standing(war, state, power) for power in war.powers})
    # What was undone within the round is no news at its end.
    last_taken = {story.area: n for n, story in enumerate(state.news) if story.kind in _TAKINGS}
    outdated = {
        n
        for n, story in enumerate(state.news)
        if story.kind in (*_TAKINGS, "battle")
        and n < (last := last_taken.get(story.area, 0))
        and SIDE[story.power] != SIDE[state.news[last].power]
    }
    ranked = sorted(
        set(range(len(state.news))) - outdated,
        # A territory changes the score for good, so its income outweighs a battle's cost.
        key=lambda n: (
            state.news[n].kind not in _NEWSWORTHY,
            -state.news[n].value * (10 if state.news[n].kind == "capture" else 1),
            n,
        ),
    )
    play.set(
        history=(*state.history, record)[-ROUNDS_KEPT:],
        front_page=tuple(state.news[n] for n in sorted(ranked[:HEADLINES_KEPT])),
        news=(),
    )


def sum_up(play: Play, collected: int | None) -> None:
    """One line on what the turn changed. `collected` is None for a power without its capital."""
    state = play.state
    deeds = _deeds(state, lambda areas: listing(map(play.war.name, areas)))
    if collected is None:
        deeds.append("collects nothing, not having held its capital all turn")
    else:
        deeds.append(f"collects {collected} IPC and has {state.treasury[state.power]}")
    brief = ", ".join(_deeds(state, lambda areas: " ".join(areas).upper()))
    text = f"{play.mover} ends its turn: {'; '.join(deeds)}."
    play.say(text, brief=brief and f"{play.mover} {brief}")


def _deeds(state: State, named: Callable[[Sequence[str]], str]) -> list[str]:
    battles = [h for h in state.news if h.kind == "battle" and h.power == state.power]
    places = {
        "took": state.taken,
        "won at": [h.area for h in battles if h.detail == CLEARED],
        "failed at": [h.area for h in battles if h.detail not in (CAPTURED, CLEARED)],
    }
    deeds = [f"{deed} {named(areas)}" for deed, areas in places.items() if areas]
    destroyed = sum(state.turn_losses.get(enemy, 0) for enemy in ENEMIES[state.power])
    lost = sum(state.turn_losses.values()) - destroyed
    if destroyed or lost:
        deeds.append(f"destroyed {destroyed} IPC and lost {lost}")
    return deeds
