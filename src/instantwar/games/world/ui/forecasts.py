"""The question `odds`: the planned attacks, a trial of one, or a battle given in words."""

from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Viewer
from instantwar.core.text import Block, Page, Prose, line
from instantwar.core.tones import Tone
from instantwar.core.words import listing
from instantwar.games.world.names import areas_named, read_area
from instantwar.games.world.odds import Odds, attack_odds, battle_odds
from instantwar.games.world.odds.calculator import calculate_in
from instantwar.games.world.odds.planned import blockades
from instantwar.games.world.odds.strike import best_strike
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import assault, combat, forces, turn
from instantwar.games.world.rules.combat import Attack
from instantwar.games.world.state import COMBAT, COMBAT_MOVE, State
from instantwar.games.world.units import counted
from instantwar.games.world.war import War

_LONGEST_NAME = 4  # words
_VERSUS = ("v", "v.", "vs", "vs.", "versus", "against")


def odds(war: War, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
    power = viewer.seat or state.power
    if split := next((n for n in range(1, len(words) - 1) if words[n] in _VERSUS), None):
        sides = " ".join(words[:split]), " ".join(words[split + 1 :])
        return Answer(" ".join(calculate_in(war, state, power, *sides).describe()))
    *origins, target = _areas(war, words) or [""]
    if state.battle and target in ("", state.battle.area):
        if found := battle_odds(war, state):
            return _forecast(war, state.battle.area, "from here:", found)
        raise Refusal("There are odds again once this round's casualties are chosen.")
    plans = combat.planned_attacks(war, state) if state.phase in (COMBAT_MOVE, COMBAT) else []
    if not target:
        return Answer(page=_plans(war, state, plans))
    for attack in () if origins else plans:
        if attack.area == target and attack.attackers:
            how = f"as planned: {line_up(war, state, attack)}."
            return _forecast(war, target, how, attack_odds(war, state, attack))
    planning = state.phase == COMBAT_MOVE and power == state.power
    return _trial(war, state if planning else turn.as_found_by(war, state, power), origins, target)


def _areas(war: War, words: Sequence[str]) -> list[str]:
    """Each name is as many words long as can be."""
    left, found = [word for word in words if word not in (",", "to", "from")], []
    while left:
        lengths = range(min(_LONGEST_NAME, len(left)), 0, -1)
        length = next((n for n in lengths if areas_named(war, left[:n])), 1)
        found.append(read_area(war, left[:length]))
        left = left[length:]
    return found


def _trial(war: War, state: State, origins: Sequence[str], target: str) -> Answer:
    if not (best := best_strike(war, state, target, origins or None)):
        source = f" in {listing(map(war.name, origins), 'or')}" if origins else ""
        whose = POWERS[state.power].adjective
        raise Refusal(f"No {whose} unit{source} can attack {war.name(target)}.")
    strike, found = best
    source = f" from {listing(map(str.upper, strike.origins))}" if strike.orders else ""
    how = f"with all that can come{source}: {line_up(war, strike.state, strike.attack)}."
    return _forecast(war, target, how, found)


def _forecast(war: War, area: str, how: str, found: Odds) -> Answer:
    return Answer(f"{war.name(area)}, {how} {' '.join(found.describe())}", cursor=area)


def line_up(war: War, state: State, attack: Attack) -> str:
    """The forces that some odds assume: "2 infantry by sea against 1 infantry"."""
    text = forces.in_words(attack.attackers)
    if attack.landing:
        zones = listing(zone.upper() for zone in blockades(state, attack))
        first = f", after a battle in {zones}" if zones else ""
        some = "" if text == forces.in_words(attack.landing) else forces.in_words(attack.landing)
        text += f" ({some} by sea{first})" if some else f" by sea{first}"
    if attack.bombarding:
        text += f", with {counted(attack.bombarding, 'battleship')} bombarding"
    gun = " and an AA gun" if attack.defenders else " but an AA gun"
    return f"{text} against {forces.in_words(attack.defenders)}{gun * attack.gun}"


def _plans(war: War, state: State, plans: Sequence[Attack]) -> Page:
    if not plans:
        raise Refusal("No attack is planned. To try one out, type odds FROM TO: odds kar fin")
    body: list[Block] = []
    for attack in plans:
        body.append(line(f"{war.name(attack.area)} ({attack.area.upper()})", Tone.HEADING))
        if attack.attackers:
            body.append(Prose(f"{line_up(war, state, attack)}."))
            body += map(Prose, attack_odds(war, state, attack).describe())
            body += (Prose(text, Tone.QUIET) for text in _other_beaches(war, state, attack))
        if attack.raiders:
            body.append(Prose(f"A raid on its industry by {counted(attack.raiders, 'bomber')}."))
        body.append(())
    return Page("Attacks planned", tuple(body[:-1]))


def _other_beaches(war: War, state: State, attack: Attack) -> list[str]:
    """W56: battleships that could shell this beach, but are counted at another."""
    return [
        f"The battleships in {zone.upper()} shell only one beach. For this one, fight it first,"
        f" or then say: bombard {zone} {attack.area}"
        for zone in attack.zones
        if attack.defenders
        and assault.gunners(state, zone, attack.area)
        != assault.support(war, state, zone, attack.area)
    ]
