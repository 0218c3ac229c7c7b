"""The menus of phase 3, and of a surrender. The first row is always the suggestion."""

from collections.abc import Callable, Iterator, Mapping

from instantwar.core.scene import Choice, Menu
from instantwar.core.words import listing, plural
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import casualties, decisions, forces, turn
from instantwar.games.world.state import (
    ATTACKER_LOSSES,
    ATTACKER_SUBS,
    DEFENDER_LOSSES,
    DEFENDER_SUBS,
    RETREAT,
    SURPRISE,
)
from instantwar.games.world.ui.menus import stepper
from instantwar.games.world.ui.position import PositionCache
from instantwar.games.world.units import KINDS, TROOPS

_ALWAYS = Choice(
    "Always as suggested",
    "set defence auto",
    "You will not be asked again while you defend. To undo this: set defence ask",
)


def battle_menu(position: PositionCache) -> Menu | None:
    build = _MENUS.get(position.decision)
    return build(position) if build else None


def _offered(position: PositionCache, verb: str) -> list[tuple[str, ...]]:
    actions = decisions.offers(position.war, position.state, (verb,))
    return [action for action in actions if action[0] == verb]


def _steppers(position: PositionCache, verb: str, label: str, note: str = "") -> Iterator[Choice]:
    """A row for each order of a verb that ends `N KIND`. `label` may use `kind` and `place`."""
    most = {(*start, kind): int(count) for *start, count, kind in _offered(position, verb)}
    for (*start, kind), count in most.items():
        place = start[-1].upper()
        name = KINDS[kind].plural if count > 1 else KINDS[kind].name
        text = label.format("{}", kind=name, place=place)
        full = note.format(place=position.war.name(start[-1])) if start[1:] else note
        yield stepper(text, f"{' '.join(start)} {{}} {kind}", count, full, start=1)


def _battles(position: PositionCache) -> Menu:
    war = position.war
    rows = []
    for _, area in _offered(position, "fight"):
        odds = position.odds(area)
        note = f"{war.name(area)}: {odds.brief()}." if odds else ""
        rows.append(
            Choice(f"Fight {area.upper():<5}{position.prospects[area]:>5}", f"fight {area}", note)
        )
    note = "Fight every battle without a pause, taking the suggested losses."
    return Menu(
        "Which battle?", (*rows, Choice("All to the end", "storm all", note), *_keep(position))
    )


def _keep(position: PositionCache) -> Iterator[Choice]:
    """W41. It matters only where troops and aircraft attack together."""
    state = position.state
    attacks = [attack.attackers for attack in position.attacks.values()]
    attacks = [tuple(forces.attackers(state, state.battle.area))] if state.battle else attacks
    mixed = any(len({stack.kind in TROOPS for stack in stacks}) == 2 for stacks in attacks)
    if mixed and not state.keep_land:
        yield Choice(
            "Keep one land unit",
            "keep",
            "Lose aircraft before the last land unit, so that a win also captures.",
        )


def _losses(position: PositionCache) -> Menu:
    war, state = position.war, position.state
    battle, picks = casualties.current(state), casualties.suggested(war, state)
    deeds = [
        f"{fate} {forces.in_words(stacks)}"
        for fate in (casualties.DAMAGE, casualties.LOSE)
        if (stacks := [stack for stack, what in picks if what == fate])
    ]
    advice = listing(deeds)
    rows = [
        Choice(
            advice[:1].upper() + advice[1:],
            "next",
            f"The suggestion. {casualties.reason(war, state)}",
        ),
        *_steppers(position, "damage", "Damage {} {kind}", "A damaged battleship fights on."),
        *_steppers(position, "lose", "Lose {} {kind}", "Choose the casualties yourself."),
        *_singled_out(position),
        *(_to_the_end(position) if battle.stage == ATTACKER_LOSSES else (_ALWAYS,)),
    ]
    rows[1:] = (row for row in rows[1:] if row.label != rows[0].label)
    return Menu(f"{plural(battle.hits + battle.submarine_hits, 'hit')} to take", tuple(rows))


def _singled_out(position: PositionCache) -> Iterator[Choice]:
    """W40, W44: a row for each ship or power, where the kind alone does not say what is lost."""
    stacks = casualties.candidates(position.war, position.state)
    for kind in dict.fromkeys(kind for *_, kind in _offered(position, casualties.LOSE)):
        alike = {stack.name or stack.power: stack for stack in stacks if stack.kind == kind}
        if len({(stack.power, stack.cargo) for stack in alike.values()}) == 1:
            continue
        for which, stack in alike.items():
            beaches = dict.fromkeys(load.target.upper() for load in stack.cargo if load.target)
            cargo = f", with {forces.in_words(stack.cargo)}" if stack.cargo else ""
            bound = f" for {listing(beaches)}" if beaches else ""
            whose = f"{POWERS[stack.power].name}'s {KINDS[kind].name} {stack.name}".rstrip()
            yield Choice(f"Lose {whose}{cargo}{bound}", f"lose 1 {kind} {which}")


def _to_the_end(position: PositionCache) -> Iterator[Choice]:
    area = casualties.current(position.state).area
    yield Choice("Fight to the end", f"storm {area}", "With the suggested losses, and no retreat.")


def _break_off(position: PositionCache) -> Iterator[Choice]:
    yield from _steppers(
        position, "submerge", "Submerge {}", "Submarines dive until the turn ends."
    )
    yield from _steppers(
        position, "withdraw", "Withdraw {} to {place}", "Submarines slip away to {place}."
    )


def _between_rounds(position: PositionCache) -> Menu:
    war, area = position.war, casualties.current(position.state).area
    retreats = [
        Choice(
            "Pull the aircraft out" if to == area else f"Retreat to {war.name(to)}", f"retreat {to}"
        )
        for _, to in _offered(position, "retreat")
    ]
    rows = (
        Choice("Fight another round", "next"),
        *_to_the_end(position),
        *retreats,
        *_break_off(position),
    )
    return Menu("Fight on?", rows)


def _hunted(position: PositionCache) -> Menu:
    rows = (Choice("Stay and fight", "next"), *_break_off(position), _ALWAYS)
    return Menu("Submarines may break off", rows)


def _scorch(position: PositionCache) -> Menu:
    rows = _steppers(position, "scorch", "Destroy {} {kind}", "The enemy will not have it.")
    return Menu(
        f"{position.state.falling[0].upper()} is falling", (Choice("Leave the rest", "next"), *rows)
    )


def _rocket(position: PositionCache) -> Menu:
    name = position.war.name
    rows = [
        Choice(
            f"{gun.upper()} at {target.upper()}",
            f"rocket {gun} {target}",
            f"Strike the industry in {name(target)}.",
        )
        for _, gun, target in _offered(position, "rocket")
    ]
    return Menu("Rocket strike", (*rows, Choice("Hold fire", "next")))


def _divert(position: PositionCache) -> Menu:
    rows = _steppers(position, "move", "{} to {place}", "Land fighters in {place}.")
    return Menu("Fighters need a deck", (Choice("Land as suggested", "next"), *rows, _ALWAYS))


def _surrender(position: PositionCache) -> Menu:
    return Menu(
        "Surrender?", (Choice("Fight on", "next"), Choice("Agree, and end the war", "accept"))
    )


_MENUS: Mapping[str, Callable[[PositionCache], Menu]] = {
    turn.BATTLES: _battles,
    SURPRISE: _losses,
    DEFENDER_LOSSES: _losses,
    ATTACKER_LOSSES: _losses,
    ATTACKER_SUBS: _between_rounds,
    RETREAT: _between_rounds,
    DEFENDER_SUBS: _hunted,
    turn.SCORCH: _scorch,
    turn.ROCKET: _rocket,
    turn.DIVERT: _divert,
    turn.SURRENDER: _surrender,
}
