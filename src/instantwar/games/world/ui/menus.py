"""The menus of a turn: the purchase table, what to send, and where to place."""

from collections.abc import Iterable, Mapping

from instantwar.core.scene import Choice, Menu
from instantwar.core.words import listing, plural
from instantwar.games.world.rules import placement, purchase
from instantwar.games.world.state import COMBAT_MOVE
from instantwar.games.world.ui.pages import NOTES, factors
from instantwar.games.world.ui.position import PositionCache
from instantwar.games.world.units import (
    AA_GUN,
    AIRCRAFT,
    INDUSTRY,
    INFANTRY,
    KINDS,
    TECHNOLOGIES,
    TROOPS,
    counted,
    described,
)

_MOST_STEPS = 200  # a stepper offers no more; any number can be typed


def stepper(label: str, line: str, most: int, note: str = "", start: int = 0) -> Choice:
    """A row that counts from 1 to `most`, where it starts unless `start` is given."""
    if most == 1:
        return Choice(
            label.replace(" {}", " 1").replace("{}", "  1  "), line.replace("{}", "1"), note
        )
    counts = (*range(1, min(most, _MOST_STEPS)), most)
    return Choice(label, line, note, tuple(map(str, counts)), str(start or most))


def purchase_table(position: PositionCache) -> Menu:
    war, state = position.war, position.state
    money, technologies = state.treasury[state.power], state.technologies[state.power]
    rows = []
    for kind in KINDS.values():
        if kind.id == INDUSTRY and war.options.no_new_industry:
            continue
        price, bought = (
            purchase.price(war, state, state.power, kind.id),
            state.bought.get(kind.id, 0),
        )
        most = bought + min(money // price, _MOST_STEPS)
        attack, defence, move = factors(kind.id, technologies)
        rows.append(
            Choice(
                f"{kind.name[0].upper() + kind.name[1:]:<10}{price:>3} {{}}",
                f"basket {{}} {kind.id}",
                f"Attack {attack}, defence {defence}, move {move}. {NOTES[kind.id]}.",
                tuple(map(str, range(max(0, bought - _MOST_STEPS), most + 1))),
                str(bought),
                live=True,
            )
        )
    if not war.options.no_research:
        rows.append(_research(position))
    basket = plural(sum(state.bought.values()), "unit") if state.bought else "nothing"
    rows.append(Choice("Done", "next", f"Buy {basket}, and keep {money} IPC."))
    return Menu(f" {'Unit':<10}IPC  Buy", tuple(rows))


def _research(position: PositionCache) -> Choice:
    """The row stays when it is of no use, so that the others do not move under the mouse."""
    state = position.state
    label = f"{'Research':<10}{purchase.RESEARCH_COST:>3}"
    dice = min(purchase.MOST_RESEARCH_DICE, state.treasury[state.power] // purchase.RESEARCH_COST)
    if (bar := purchase.research_bar(position.war, state)) or not dice:
        return Choice(f"{label}   -", "research 1", bar or "There is too little money for a die.")
    weapons = listing((name for name, _ in TECHNOLOGIES.values()), "or")
    note = f"Enter rolls, before you buy. A 6 finds {weapons}."
    return Choice(f"{label} {{}}", "research {}", note, tuple(map(str, range(dice + 1))))


def dispatch(position: PositionCache, origin: str, target: str) -> Menu | None:
    """What to send from one area to another: whole groups, and then each kind by number."""
    war, state = position.war, position.state
    able = position.reach(origin).get(target, {})
    order = f"move {origin} {target}"
    rows: dict[str, Choice] = {}
    for label, group in _groups(position.party(origin, target), AA_GUN in able):
        units = ", ".join(f"{count} {kind}" for kind, count in group.items())
        if len(group) > 1:
            note = f"Send {described(group.items())}."
            rows.setdefault(units, Choice(label, f"{order} {units}", note))
    choices = list(rows.values())
    for kind, most in able.items():
        name = KINDS[kind].plural if most > 1 else KINDS[kind].name
        note = f"Send up to {counted(most, kind)} to {war.name(target)}."
        choices.append(stepper(f"{{}} {name}", f"{order} {{}} {kind}", most, note))
    special = {
        "raid": (
            state.phase == COMBAT_MOVE,
            "to raid",
            "Each bomber costs the enemy a die's worth of IPC.",
        ),
        "drop": (
            war.options.paratroopers,
            "paratroops",
            "Each needs a bomber, which does not fight.",
        ),
    }
    for verb, (offered, label, note) in special.items():
        for kind, most in position.reach(origin, verb).get(target, {}).items() if offered else ():
            line = f"{verb} {origin} {target} {{}} {kind}"
            choices.append(stepper(f"{{}} {label}", line, most, note))
    return Menu(f"{origin.upper()} to {target.upper()}", tuple(choices)) if choices else None


def _groups(party: Mapping[str, int], guns: bool) -> Iterable[tuple[str, Mapping[str, int]]]:
    yield "All but AA guns" if guns else "All", party
    if party.get(INFANTRY, 0) > 1:
        yield "All but 1 infantry", {**party, INFANTRY: party[INFANTRY] - 1}
    yield "Infantry and armour", {kind: count for kind, count in party.items() if kind in TROOPS}
    yield "Aircraft", {kind: count for kind, count in party.items() if kind in AIRCRAFT}


def placing(position: PositionCache) -> Menu | None:
    """Each kind at each place that can take it. A new industry's site is picked on the map."""
    war, state = position.war, position.state
    sites: dict[str, dict[str, int]] = {}
    for kind in KINDS:
        if kind in state.bought and kind != INDUSTRY:
            for area, most in placement.sites(war, state, kind).items():
                sites.setdefault(area, {})[kind] = min(most, state.bought[kind])
    rows = []
    for area, kinds in sites.items():
        code, name = area.upper(), war.name(area)
        if len(kinds) > 1:
            note = f"Place all that {name} can take."
            rows.append(Choice(f"{code:<4} all", f"place all {area}", note))
        for kind, most in kinds.items():
            note = f"Place {'up to ' * (most > 1)}{counted(most, kind)} in {name}."
            label = f"{code:<4} {KINDS[kind].code} {{}}"
            rows.append(stepper(label, f"place {{}} {kind} {area}", most, note))
    return Menu("Place new units", tuple(rows)) if rows else None
