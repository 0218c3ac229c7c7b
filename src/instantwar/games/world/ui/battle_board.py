"""The battle board: attackers left, defenders right, each unit under the number that it needs."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from random import Random

from msgspec.structs import replace

from instantwar.core.dice import D6
from instantwar.core.text import Block, Line, Page, Prose, Span, line, plain
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.world.odds import battle_odds
from instantwar.games.world.powers import FRIENDS
from instantwar.games.world.rules import combat, forces
from instantwar.games.world.state import (
    BOTH_DESTROYED,
    CAPTURED,
    CLEARED,
    HIT,
    REPULSED,
    RETREATED,
    SUBMERGED,
    Battle,
    Stack,
    State,
    Volley,
)
from instantwar.games.world.ui.insignia import (
    INSIGNIA,
    badge,
    by_power,
    named,
    place_name,
    tally,
)
from instantwar.games.world.units import (
    AA_GUN,
    BATTLESHIP,
    INSTALLATIONS,
    KINDS,
    SUBMARINE,
    attack_of,
    defence_of,
)
from instantwar.games.world.war import War

_HALF = 37
_TUMBLES = 3
# Each result as a sentence, and in a word or two.
_RESULTS = {
    CAPTURED: ("{who} takes {place}.", "taken"),
    CLEARED: ("{who} wins, and no defender is left in the battle.", "won"),
    REPULSED: ("The attack fails.", "lost"),
    RETREATED: ("{who} retreats.", "given up"),
    BOTH_DESTROYED: ("Both sides are destroyed.", "all destroyed"),
}


def battle_board(war: War, state: State, battle: Battle) -> Page:
    """A battle as it stands, or as it ended."""
    foot: list[Block] = []
    if battle.result:
        sentence = _RESULTS[battle.result][0]
        text = sentence.format(who=named(state.power), place=war.name(battle.area))
        foot.append(line(text[0].upper() + text[1:], Tone.HEADING))
        others = [
            f"{story.area.upper()} {_RESULTS[story.detail][1]}"
            for story in state.news
            if (story.kind, story.power) == ("battle", state.power) and story.area != battle.area
        ]
        foot += [Prose(f"Earlier this turn: {', '.join(others)}.")] if others else []
    elif odds := battle_odds(war, state):
        foot.append(line(f"The attacker's odds from here: {odds.brief()}."))
    return _page(war, state, battle, foot, rolling=False)


def rolling(war: War, before: State, battle: Battle) -> list[Page]:
    """The board as it was `before`, while the new dice tumble. Their faces are for show."""
    old = before.battle if before.battle and before.battle.area == battle.area else None
    if old and (old.round, old.volleys) == (battle.round, battle.volleys):
        return []
    settled = old.volleys if old and old.round == battle.round else ()
    faces, pages = Random(battle.round), []
    for _ in range(_TUMBLES):
        spun = tuple(
            replace(volley, dice=tuple(faces.choices(D6, k=len(volley.dice))))
            for volley in battle.volleys[len(settled) :]
        )
        shown = replace(battle, volleys=settled + spun, lost=old.lost if old else (), result="")
        pages.append(
            _page(war, before, shown, [line("The dice roll...", Tone.QUIET)], rolling=True)
        )
    return pages


def _page(war: War, state: State, battle: Battle, foot: Sequence[Block], rolling: bool) -> Page:
    ours = FRIENDS[state.power]
    at_sea = war.board.areas[battle.area].is_sea
    present = {attacking: _side(state, battle, attacking) for attacking in (True, False)}
    if rolling and not state.battle and (attack := combat.planned_attack(war, state, battle.area)):
        present[True] = list(attack.attackers)  # some are still aboard
    depth = max(2, *(len(_columns(state, present[side], side)) - 2 for side in present))
    sides = []
    for attacking, stacks in present.items():
        lost = [stack for stack in battle.lost if (stack.power in ours) == attacking]
        volleys = [volley for volley in battle.volleys if (volley.power in ours) == attacking]
        box = [_heading([*stacks, *lost], attacking), *_columns(state, stacks, attacking, depth)]
        sides.append((box, _dice(volleys, at_sea, rolling), _toll(stacks, lost)))
    body = [
        (*one, Span(" " * (_HALF + 2 - len(plain(one)))), *other)
        for left, right in zip(*sides, strict=True)
        for one, other in zip_longest(left, right, fillvalue=())
    ]
    kind = "Landing in" if battle.amphibious else "Battle of"
    number = f", round {battle.round}" if battle.round else ""
    return Page(f"{kind} {place_name(war, battle.area)}{number}", (*body, *foot))


def _side(state: State, battle: Battle, attacking: bool) -> list[Stack]:
    if not attacking:
        return forces.defenders(state, battle.area)
    if not battle.result:
        return forces.attackers(state, battle.area)
    here = state.units.get(battle.area, ())
    survivors = (
        stack for stack in here if stack.power == state.power and stack.status != SUBMERGED
    )
    return [stack for stack in survivors if stack.kind not in INSTALLATIONS]


def _heading(stacks: Sequence[Stack], attacking: bool) -> Line:
    heading = [Span("ATTACK " if attacking else "DEFENCE", Tone.HEADING)]
    for power in by_power(stacks):
        heading += Span(" "), badge(power), Span(f" {INSIGNIA[power].name}")
    return tuple(heading)


def _columns(state: State, stacks: Sequence[Stack], attacking: bool, depth: int = 0) -> list[Line]:
    """A box of at least `depth` rows, with a column for each number that a die may need."""
    value = attack_of if attacking else defence_of
    groups: dict[int, list[Stack]] = {needs: [] for needs in range(1, 5)}
    for stack in stacks:
        groups.setdefault(value(stack.kind, state.technologies[stack.power]), []).append(stack)
    width = (_HALF - 1) // len(groups) - 1
    columns = []
    for needs in sorted(groups):
        cells = []
        for kind, count in tally(groups[needs]).items():
            chief = max((s for s in groups[needs] if s.kind == kind), key=lambda s: s.count)
            text = f"{count} {KINDS[kind].code}".center(width)
            cells.append(Span(text[:width], INSIGNIA[chief.power].tone))
        columns.append(cells + [Span(" " * width)] * (depth - len(cells)))
    bar = Span("|", Tone.QUIET)
    rows = zip_longest(*columns, fillvalue=Span(" " * width))
    top = "+".join(f" {needs} ".center(width, "-") for needs in sorted(groups))
    return [
        line(f"+{top}+", Tone.QUIET),
        *((bar, *(span for cell in row for span in (cell, bar))) for row in rows),
        line("+" + f"{'-' * width}+" * len(groups), Tone.QUIET),
    ]


def _dice(volleys: Sequence[Volley], at_sea: bool, rolling: bool) -> list[Line]:
    """A row for each number needed. The dice that hit are in brackets."""
    rows: dict[tuple[str, int], list[Volley]] = {}
    for volley in volleys:
        special = {AA_GUN: "flak", SUBMARINE: "subs", BATTLESHIP: "" if at_sea else "guns"}
        rows.setdefault((special.get(volley.kind, ""), volley.needs), []).append(volley)
    lines = []
    for (name, needs), row in rows.items():
        dice, hits = [face for v in row for face in v.dice], sum(v.hits for v in row)
        spans, room = [Span(f"{name or f'need {needs}' * bool(dice):<7}", Tone.QUIET)], _HALF - 17
        if sure := sum(volley.sure for volley in row if not volley.vain):  # low luck
            spans.append(Span(f"{sure} sure ", Tone.GOOD))
        for face in dice if rolling else sorted(dice):
            hit = face <= needs and not rolling and not row[0].vain
            die = (
                Span(f"[{face}]", Tone.GOOD)
                if hit
                else Span(f" {face} " if rolling else f" {face}")
            )
            if len(die.text) > room:
                spans.append(Span("..", Tone.QUIET))
                break
            spans.append(die)
            room -= len(die.text)
        total = "" if rolling else plural(hits, "hit")
        lines.append((*spans, Span(total.rjust(_HALF - len(plain(tuple(spans)))))))
    return lines


def _toll(stacks: Sequence[Stack], lost: Sequence[Stack]) -> list[Line]:
    marked = {
        "Hit": [stack for stack in stacks if stack.status == HIT],
        "Damaged": [stack for stack in stacks if stack.damaged and stack.status != HIT],
        "Aboard": [unit for stack in stacks for unit in stack.cargo],
        "Lost": lost,
    }
    lines = []
    for label, group in marked.items():
        units = ", ".join(f"{count}_{KINDS[kind].code}" for kind, count in tally(group).items())
        cost = f" ({forces.value(group)}_IPC)" if label == "Lost" else ""
        tone = Tone.QUIET if label == "Aboard" else Tone.BAD
        rows = textwrap.wrap(f"{label}: {units}{cost}", _HALF) if group else []
        lines += [line(row.replace("_", " "), tone) for row in rows]
    return lines
