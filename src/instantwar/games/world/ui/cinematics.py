"""Short scenes for a submarine attack, a bombing, a bombardment and a new technology."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from instantwar.core.text import Line, Page, Span
from instantwar.core.tones import Tone
from instantwar.games.world.powers import POWERS
from instantwar.games.world.rules import combat
from instantwar.games.world.state import State
from instantwar.games.world.ui.insignia import place_name
from instantwar.games.world.units import SHIPS, SUBMARINE, TECHNOLOGIES
from instantwar.games.world.war import War

_WIDTH, _HEIGHT, _FRAMES = 52, 12, 7

# A picture with its top left corner.
_Sprite = tuple[int, int, Sequence[str], Tone]

_WAVES = ("~" * _WIDTH,)
_GROUND = ("_" * _WIDTH,)
_FREIGHTER = ("     _||_  |", " ___|____|_|__", " \\___________/")
_SUBMARINE = ("      _|_", " ____|___|____", "(_____________)")
_BATTLESHIP = ("      |", "  __ _|_ __==", "_|__|___|__|____", "\\______________/")
_BOMBER = ("|\\____/\\____", "|_____  ____)>", "      \\/")
_FACTORY = (" ||  ||", " ||__||_/|_/|", "|  [] [] [] |", "|___________|")
_SHORE = ("        ___[=]___", "    ___/         ", "___/")
_FLASK = ("   | |", "   | |", "  /   \\", " /~~~~~\\", "(_______)")
_BLASTS = (("", "   *"), ("  \\|/", " --*--", "  /|\\"), (" \\ | /", "- *** -", " / | \\"))


def scenes(war: War, before: State, after: State) -> Mapping[str, Sequence[Page]]:
    """Those that one step calls for, by name."""
    found: dict[str, Sequence[Page]] = {}
    whose = POWERS[before.power].adjective
    for area in before.battles:
        attack = combat.planned_attack(war, before, area)
        if area not in after.battles and attack and attack.defenders:
            place = place_name(war, area)
            afloat = any(stack.kind in SHIPS for stack in attack.defenders)
            if afloat and any(stack.kind == SUBMARINE for stack in attack.attackers):
                found["submarine"] = _film(f"{whose} submarines strike in {place}", _torpedo)
            if attack.bombarding:
                found["bombardment"] = _film(f"{whose} battleships shell {place}", _shelling)
    for story in after.news[len(before.news) :]:
        if story.kind == "raid":
            found["bombing"] = _film(f"{whose} bombers over {war.name(story.area)}", _bombing)
        elif story.kind == "breakthrough":
            name, effect = TECHNOLOGIES[story.detail]
            found["technology"] = _film(f"{whose} {name}: {effect}", _discovery)
    return found


def _torpedo(moment: int) -> Iterator[_Sprite]:
    yield 0, 5, _WAVES, Tone.QUIET
    yield 35, 3 + max(0, moment - 4), _FREIGHTER, Tone.PLAIN
    yield 1, 7, _SUBMARINE, Tone.HEADING
    if moment < 4:
        yield 17 + 5 * moment, 8 - moment // 2 - moment // 3, ("..=>",), Tone.BAD
    else:
        yield 34, 2, _BLASTS[moment - 4], Tone.BAD


def _bombing(moment: int) -> Iterator[_Sprite]:
    yield 0, 11, _GROUND, Tone.QUIET
    yield 25, 8, _FACTORY, Tone.PLAIN
    yield 4 + 5 * moment, 0, _BOMBER, Tone.HEADING
    if 0 < moment < 4:
        yield 14 + 4 * moment, 1 + 2 * moment, ("o o",), Tone.BAD
    elif moment:
        yield 28, 7, _BLASTS[moment - 4], Tone.BAD


def _shelling(moment: int) -> Iterator[_Sprite]:
    yield 0, 10, _WAVES, Tone.QUIET
    yield 0, 7, _BATTLESHIP, Tone.HEADING
    yield 35, 7, _SHORE, Tone.PLAIN
    if moment < 4:
        yield 14 + 9 * moment, (8, 3, 2, 4)[moment], ("o" if moment else "*>",), Tone.BAD
    else:
        yield 44, 5, _BLASTS[moment - 4], Tone.BAD


def _discovery(moment: int) -> Iterator[_Sprite]:
    yield 0, 11, _GROUND, Tone.QUIET
    yield 21, 7, _FLASK, Tone.PLAIN
    for bubble in range(min(4, moment + 1)):
        yield 24 + (bubble + moment) % 3, 6 - bubble, ("oO"[bubble // 2],), Tone.GOOD
    if moment >= 4:
        yield 22, 0, _BLASTS[moment - 4], Tone.HEADING


def _film(title: str, draw: Callable[[int], Iterator[_Sprite]]) -> list[Page]:
    return [Page(title, _frame(draw(moment))) for moment in range(_FRAMES)]


def _frame(sprites: Iterator[_Sprite]) -> tuple[Line, ...]:
    rows = [[Span(" ")] * _WIDTH for _ in range(_HEIGHT)]
    for left, top, picture, tone in sprites:
        for row, text in zip(rows[top:], picture, strict=False):
            indent = len(text) - len(text.lstrip())
            row[left + indent : left + len(text)] = (Span(char, tone) for char in text[indent:])
    return ((), *(tuple(row[:_WIDTH]) for row in rows))
