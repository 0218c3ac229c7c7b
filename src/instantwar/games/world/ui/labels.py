"""What is written on the map: each area's owner, name, income and forces."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from instantwar.core.board import LARGE, OVERVIEW, STANDARD, THEATRE
from instantwar.core.scene import Stamp
from instantwar.core.text import Line, Span, line
from instantwar.core.tones import Tone
from instantwar.games.world.board import Area, WorldBoard, abridged, squeezed
from instantwar.games.world.powers import CAPITALS, FRIENDS, SIDE
from instantwar.games.world.state import SUBMERGED, Stack, State
from instantwar.games.world.ui.atlas import mask_of
from instantwar.games.world.ui.insignia import (
    INSIGNIA,
    LETTERS,
    SIDE_TAGS,
    badge,
    by_power,
    tally,
)
from instantwar.games.world.ui.mask import Mask
from instantwar.games.world.units import INSTALLATIONS, SHIPS

ATTACKED = "!!"  # the notice of an attack whose odds are not shown

_WIDEST = 14  # a longer row would stray too far from its code
_NARROWEST = 5
_DEEPEST = 6
_SHADES = {",": Tone.SEA_2, "-": Tone.SEA_3}  # by a zone's character in the mask


def grounds(board: WorldBoard, state: State, zoom: str) -> dict[str, Tone]:
    fills, shades = mask_of(board, STANDARD).fills, {} if zoom == OVERVIEW else _SHADES
    return (
        {zone: shades.get(fills[zone], Tone.SEA) for zone in board.zones}
        | dict.fromkeys(board.territories, Tone.NEUTRAL_LAND)
        | {area: INSIGNIA[owner].land for area, owner in state.owners.items()}
    )


def stamps(
    board: WorldBoard, state: State, zoom: str, text: bool, notices: Mapping[str, str]
) -> tuple[Stamp, ...]:
    """`text` asks for names and incomes (W92). A notice, such as the odds, takes a name's place."""
    found = [*_initials(mask_of(board, zoom), state.owners)] if zoom == OVERVIEW else []
    shown: dict[str, list[Stack]] = {area: [] for area in board.areas}
    for area, stacks in state.units.items():
        for stack in stacks:
            shown[area].append(stack)
            for unit in stack.cargo:  # troops that are to land are shown on their beach
                shown[unit.target or area].append(unit)
    for area in board.areas:
        owner, stacks = state.owners.get(area), tuple(shown[area])
        found += _label(board, zoom, area, owner, stacks, text, notices.get(area, ""))
    return tuple(found)


@lru_cache(maxsize=1024)
def _label(
    board: WorldBoard,
    zoom: str,
    area: str,
    owner: str | None,
    stacks: tuple[Stack, ...],
    text: bool,
    notice: str,
) -> tuple[Stamp, ...]:
    mask = mask_of(board, zoom)
    groups = by_power(stacks, owner)
    if zoom == THEATRE:
        return tuple(_brief_card(mask, board.areas[area], owner, groups, notice))
    if zoom == STANDARD:
        return tuple(_card(board, mask, board.areas[area], owner, groups, text, notice))
    x, y = mask.anchors[area]
    strength = {power: _strength(group) for power, group in groups.items()}
    chief = owner or max(strength, key=strength.__getitem__, default=None)
    total = sum(count for power, count in strength.items() if chief in FRIENDS[power])
    present = [power for power, count in strength.items() if count and chief in FRIENDS[power]]
    leader, several = max(present, key=strength.__getitem__, default=chief or ""), len(present) > 1
    if zoom == LARGE:
        tone = Tone.TARGET if notice else Tone.BOLD_INK if chief else Tone.NUMBER
        found = [Stamp(x, y, line(area.upper(), tone))] if text or notice else []
        if chief:
            tag = SIDE_TAGS[SIDE[chief]] if several else INSIGNIA[leader].tag
            count = f"{tag}{min(total, 99) or ''}"
            found.append(Stamp(x, y + 1, line(count, INSIGNIA[leader].tone if total else Tone.INK)))
        return tuple(found)
    if not (chief and total):
        return ()
    fleet = "&" if several else INSIGNIA[leader].initial.upper()
    sign = fleet if not owner else str(total) if total < 10 else "%"
    return (Stamp(x, y, line(sign, INSIGNIA[leader].tone)),)


def _initials(mask: Mask, owners: Mapping[str, str]) -> Iterator[Stamp]:
    for y, row in enumerate(mask.rows):
        x = 0
        for owner, run in groupby(map(owners.get, row)):
            length = len(list(run))
            if owner:
                yield Stamp(x, y, line(INSIGNIA[owner].initial * length, Tone.MONOCHROME))
            x += length


def _card(
    board: WorldBoard,
    mask: Mask,
    area: Area,
    owner: str | None,
    groups: Mapping[str, list[Stack]],
    text: bool,
    notice: str,
) -> Iterator[Stamp]:
    """The code with its owner and income, the name above it, and the forces below."""
    x, y = mask.anchors[area.id]
    middle = x + len(area.id) // 2
    if owner:
        yield Stamp(x - 3, y, (badge(owner),))
    if text and area.is_sea:
        yield Stamp(x - 1, y, line(f" {area.id.upper()} ", Tone.BOLD_INK))
    elif text:
        worth = f" {area.income or ''}{'@' if area.id in CAPITALS else ''}".rstrip()
        yield Stamp(x, y, (Span(area.id.upper(), Tone.BOLD_INK), Span(worth, Tone.INK)))

    below = _rooms(mask, area.id, middle, range(y + 1, y + 1 + _DEEPEST))
    rows = _forces(groups, owner, [len(room) for _, room in below])
    if notice:
        words = " ATTACK " if notice == ATTACKED else f" ATTACK {notice} "
        yield _centred(y - 1, middle, None, line(words, Tone.TARGET))
    elif text:
        above = (y - 1, mask.span(area.id, middle, y - 1))
        left = x + len(area.id) + 1
        beside = (y, range(0) if area.is_sea else range(left, left + len(area.name) + 1))
        for row, room in (above, *below[len(rows) : len(rows) + 1], beside):
            # The last column is the border's.
            if name := next((name for name in _names(board, area) if len(name) < len(room)), ""):
                yield _centred(row, middle, room[:-1], line(name, Tone.INK))
                break
    for (row, room), forces in zip(below, rows, strict=False):
        yield _centred(row, middle, room, forces)


def _brief_card(
    mask: Mask, area: Area, owner: str | None, groups: Mapping[str, list[Stack]], notice: str
) -> Iterator[Stamp]:
    """The owner, the code and the installations, with the forces below. Odds hide the owner."""
    x, y = mask.anchors[area.id]
    stacks = [stack for group in groups.values() for stack in group]
    signs = "".join(LETTERS[kind] for kind in INSTALLATIONS if kind in tally(stacks))
    if notice:
        chance = notice.split()[0]
        yield Stamp(x - 1 - len(chance), y, line(chance, Tone.TARGET))
    elif owner:
        yield Stamp(x - 3, y, (badge(owner),))
    tone = Tone.BOLD_INK if owner or stacks else Tone.NUMBER
    yield Stamp(x, y, (Span(area.id.upper(), tone), Span(signs[-1:], Tone.INK)))
    middle = x + (1 if owner else 2)
    below = _rooms(mask, area.id, middle, range(y + 1, y + 1 + _DEEPEST))
    below = below or [(y + 1, range(middle - 3, middle + 4))]
    armies = {
        p: army
        for p, g in groups.items()
        if (army := [s for s in g if s.kind not in INSTALLATIONS])
    }
    rows = _forces(armies, owner, [len(room) for _, room in below])
    for (row, room), forces in zip(below, rows, strict=False):
        yield _centred(row, middle, room, forces)


def _names(board: WorldBoard, area: Area) -> Iterator[str]:
    """What the area may be called, from the best name to the least good. Each can be typed."""
    names = [area.name, abridged(area.name), *(a for a in area.aliases if len(a) > 2)]
    yield from names
    for length in range(max(map(len, names)), len(area.id), -1):
        for name in reversed(names):
            start = squeezed(name[:length])
            if {code for known, code in board.names.items() if known.startswith(start)} == {
                area.id
            }:
                yield name[:length].rstrip(" .") + "."


def _rooms(mask: Mask, area: str, x: int, rows: range) -> list[tuple[int, range]]:
    """Each row in turn with the columns that the area has in it, until one is too narrow."""
    rooms = []
    for y in rows:
        room = max((mask.span(area, x + shift, y) for shift in (0, -2, 2)), key=len)
        if len(room) < _NARROWEST:
            break
        rooms.append((y, room))
    return rooms


def _centred(y: int, middle: int, room: range | None, text: Line) -> Stamp:
    width = sum(len(span.text) for span in text)
    x = middle - width // 2
    return Stamp(max(room.start, min(x, room.stop - width)) if room else x, y, text)


def _forces(
    groups: Mapping[str, list[Stack]], owner: str | None, widths: Sequence[int]
) -> list[Line]:
    """The fullest account of the forces that fits: by kind, by kind close up, or in totals."""
    styles: tuple[tuple[Callable[[list[Stack]], list[str]], str, int], ...] = (
        (_kinds, " ", 2),
        (_kinds, " ", 0),
        (_kinds, "", 0),
        (_totals, "", 0),
    )
    for words_of, gap, margin in styles:
        if words_of is _totals and (merged := _by_side(groups, widths)):
            return merged
        rooms = [min(_WIDEST, width - margin) for width in widths]
        rows: list[Line] = []
        for power, group in groups.items():
            words = words_of(group)
            if power != owner:
                words[0] = INSIGNIA[power].tag + gap + words[0]
            texts = _wrapped(words, gap, rooms[len(rows) :])
            if not texts:
                break
            rows += (line(text, INSIGNIA[power].tone) for text in texts)
        else:
            return rows
    # Too many powers for a row each.
    counts = [Span(f"{INSIGNIA[p].tag}{_strength(g)}", INSIGNIA[p].tone) for p, g in groups.items()]
    each = -(-len(counts) // max(1, len(widths)))
    return [tuple(counts[start : start + each]) for start in range(0, len(counts), each)]


def _by_side(groups: Mapping[str, list[Stack]], widths: Sequence[int]) -> list[Line]:
    """Allies together, by kind, under their side's tag."""
    if len(groups) < 2 or len({SIDE[power] for power in groups}) > 1:
        return []
    chief = max(groups, key=lambda power: _strength(groups[power]))
    first, *words = _kinds([stack for group in groups.values() for stack in group])
    texts = _wrapped([SIDE_TAGS[SIDE[chief]] + first, *words], "", widths)
    return [line(text, INSIGNIA[chief].tone) for text in texts]


def _wrapped(words: Sequence[str], gap: str, widths: Sequence[int]) -> list[str]:
    """The words in rows of the given widths, or nothing if they do not fit."""
    rows: list[str] = []
    for word in words:
        if rows and len(rows[-1] + gap + word) <= widths[len(rows) - 1]:
            rows[-1] += gap + word
        elif len(rows) < len(widths) and len(word) <= widths[len(rows)]:
            rows.append(word)
        else:
            return []
    return rows


def _kinds(group: list[Stack]) -> list[str]:
    counts = tally(stack for stack in group if stack.status != SUBMERGED)
    kinds = sorted(counts, key=lambda kind: kind not in SHIPS)
    words = [f"{counts[kind]}{LETTERS[kind]}" for kind in kinds if kind not in INSTALLATIONS]
    words += (f"({stack.count}S)" for stack in group if stack.status == SUBMERGED)
    signs = "".join(LETTERS[kind] for kind in INSTALLATIONS if kind in counts)
    return [*words, signs] if signs else words


def _totals(group: list[Stack]) -> list[str]:
    return [str(_strength(group))]


def _strength(group: list[Stack]) -> int:
    return sum(stack.count for stack in group if stack.kind not in INSTALLATIONS)
