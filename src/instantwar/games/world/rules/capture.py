"""Capture, liberation and capitals (W61 to W64), and scorched earth (W81)."""

from collections.abc import Iterator

from instantwar.core.errors import Refusal
from instantwar.core.rules import Action, EventKind
from instantwar.core.words import listing
from instantwar.games.world.powers import CAPITALS, ENEMIES, FRIENDS, POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.rules.play import Play, as_count, as_kind, numbers, words_of
from instantwar.games.world.state import Stack, State
from instantwar.games.world.units import INDUSTRY, INSTALLATIONS, counted
from instantwar.games.world.war import War


def _installations(state: State, area: str, *kinds: str) -> list[Stack]:
    return [s for s in state.units.get(area, ()) if s.kind in kinds and s.kind in INSTALLATIONS]


def may_scorch(war: War, state: State) -> bool:
    return war.options.scorched_earth and bool(
        _installations(state, state.falling[0], *INSTALLATIONS)
    )


def scorchings(state: State) -> Iterator[Action]:
    for kind in INSTALLATIONS:
        most = forces.total(_installations(state, state.falling[0], kind))
        yield from (("scorch", n, kind) for n in numbers(most))


def scorch(play: Play, action: Action) -> None:
    state, area = play.state, play.state.falling[0]
    word, kind = words_of(action, "scorch N KIND")
    number, stacks = as_count(word), _installations(state, area, as_kind(kind))
    if number > (there := forces.total(stacks)):
        raise Refusal(f"{play.war.name(area)} has {counted(there, kind)} to destroy (W81).")
    play.destroy(area, forces.split(stacks, number)[0])
    if kind == INDUSTRY:
        play.set(home_industries=tuple(home for home in state.home_industries if home != area))
    loser = POWERS[state.owners[area]]
    text = f"{loser.name} destroys {counted(number, kind)} as {play.war.name(area)} falls."
    play.say(text, area, by=loser.id)


def liberated_for(war: War, state: State, area: str) -> str:
    """The power that has a territory back if the mover takes it, if one does (W62, W63)."""
    original = war.board.areas[area].owner or ""
    friendly = original in FRIENDS[state.power]
    return (
        original if friendly and (area in CAPITALS or forces.has_capital(state, original)) else ""
    )


def take(play: Play) -> None:
    """The first of the falling territories changes hands."""
    war, state, power = play.war, play.state, play.state.power
    area, *rest = state.falling
    loser, seat_of = state.owners.get(area, ""), CAPITALS.get(area)
    freed = liberated_for(war, state, area)
    winner = freed or power
    play.set(falling=tuple(rest), taken=(*state.taken, area))
    _hand_over(play, area, winner, *INSTALLATIONS)

    name, worth = war.name(area), war.board.areas[area].income
    whose = f"{name} from {POWERS[loser].name}" if loser else f"neutral {name}"
    if seat_of and seat_of in ENEMIES[power]:
        loot = state.treasury[seat_of]
        play.pay(seat_of, loot)
        play.pay(power, -loot)
        text = f"takes {name}, the {POWERS[seat_of].adjective} capital, and seizes {loot} IPC!"
        play.report("capital", area, seat_of, loot)
    elif winner != power or seat_of:
        text = (
            f"liberates {name} for {POWERS[winner].name}." if winner != power else f"frees {name}."
        )
        play.report("liberation", area, winner, worth)
    else:
        text = f"takes {whose}."
        play.report("capture", area, loser, worth)
    text, brief = f"{play.mover} {text}", f"{play.mover} took {name}!" if seat_of else ""
    play.say(text, area, kind=EventKind.CAPTURE, brief=brief, place=name, loser=loser)
    if seat_of and freed:
        _hand_back(play, seat_of)


def _hand_over(play: Play, area: str, power: str, *kinds: str) -> None:
    play.set(owners={**play.state.owners, area: power})
    if (recent := play.state.changed_hands) is not None and area not in recent:
        play.set(changed_hands=(*recent, area))
    play.mark(area, _installations(play.state, area, *kinds), power=power)


def _hand_back(play: Play, power: str) -> None:
    """A freed power has back the territories that its allies minded, but not the guns (W63)."""
    owners = play.state.owners
    minded = [
        area.id
        for area in play.war.board.areas.values()
        if area.owner == power != owners.get(area.id) and owners.get(area.id) in FRIENDS[power]
    ]
    for area in minded:
        _hand_over(play, area, power, INDUSTRY)
    if minded:
        play.say(f"{POWERS[power].name} has back {listing(map(play.war.name, minded))}.", *minded)
