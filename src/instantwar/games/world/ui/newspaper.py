"""The front page that follows each round, with its figures and charts (W92)."""

from collections.abc import Sequence

from instantwar.core.text import PAGE_WIDTH, Block, Line, Page, Prose, Span, line
from instantwar.core.tones import Tone
from instantwar.games.world.powers import POWERS
from instantwar.games.world.state import (
    BOTH_DESTROYED,
    CAPTURED,
    CLEARED,
    Headline,
    Record,
    Standing,
    State,
)
from instantwar.games.world.ui.insignia import INSIGNIA, badge, named, place_name
from instantwar.games.world.ui.pages import progress
from instantwar.games.world.units import TECHNOLOGIES
from instantwar.games.world.war import War

MEASURES = Standing.__struct_fields__

_STORIES = 5
_CHART_ROWS = 10
_CHART_ROUNDS = 13
_COLUMN = 14


def front_page(war: War, state: State, measure: str = MEASURES[0]) -> Page:
    """The last whole round's news, and a chart of one measure over the rounds."""
    latest = state.history[-1]
    stories = sorted(state.front_page, key=_weight, reverse=True)
    # One story for each place: a capture says more than the battle that won it.
    places = [story.area or story.detail for story in stories]
    stories = [story for n, story in enumerate(stories) if places[n] not in places[:n]]
    quiet = "All quiet on every front" if len(state.history) > 1 else "The world at war"
    banner = _story(war, stories[0]).partition(",")[0] if stories else quiet
    body: list[Block] = [
        line(f"  {banner.upper()}  ".center(PAGE_WIDTH, "="), Tone.HEADING),
        *(Prose(f"{_story(war, story)}.", lead="* ") for story in stories[:_STORIES]),
        (),
        *_figures(latest, state.history[-2:][0]),
        *progress(war, state),
        (),
        line(f"{measure.title()} after each round", Tone.HEADING),
        *_chart(state.history[-_CHART_ROUNDS:], measure),
        line(
            f"Other charts: newspaper {', '.join(m for m in MEASURES if m != measure)}", Tone.QUIET
        ),
    ]
    issue = f"round {latest.round}" if len(state.history) > 1 else "first edition"
    return Page(f"The War Correspondent, {issue}", tuple(body))


def _weight(story: Headline) -> float:
    """A capital outranks all. Otherwise, roughly what the news is worth in IPC."""
    if story.kind == "capital":
        return float("inf")
    if story.kind == "breakthrough":
        return 40
    return 5 + 10 * story.value if story.kind in ("capture", "liberation") else story.value


def _story(war: War, story: Headline) -> str:
    """A sentence. The part before its comma serves as a banner."""
    who, other = named(story.power), named(story.other) if story.other else ""
    place = place_name(war, story.area) if story.area else ""
    match story.kind:
        case "capital":
            text = f"{place} falls to {who}, with {story.value} IPC in its treasury"
        case "capture" if other:
            text = f"{who} takes {place} from {other}, and {story.value} IPC a turn"
        case "capture":
            text = f"{who} occupies {place}"
        case "liberation":
            text = f"{who} liberates {place}, for {other}"
        case "breakthrough":
            name, effect = TECHNOLOGIES[story.detail]
            text = f"{who} discovers {name}, and now {effect}"
        case "battle":
            text = f"{_battle(story, who, other, place)}, with {story.value} IPC lost in all"
        case _:
            weapon = "bombers raid" if story.kind == "raid" else "rockets strike"
            whose = POWERS[story.power].adjective
            text = f"{whose} {weapon} {place}, costing {other} {story.value} IPC"
    return text[0].upper() + text[1:]


def _battle(story: Headline, who: str, other: str, place: str) -> str:
    if story.detail == BOTH_DESTROYED:
        return f"none survive in {place}"
    won = story.detail in (CAPTURED, CLEARED)
    return f"{who} beats {other} in {place}" if won else f"{other} holds off {who} in {place}"


def _figures(now: Record, before: Record) -> list[Line]:
    """Each measure of each power, with its change and a bar."""
    rows = [line("   " + "".join(m.title().ljust(_COLUMN) for m in MEASURES), Tone.QUIET)]
    for power in now.powers:
        row = [badge(power), Span(" ")]
        for measure in MEASURES:
            value = getattr(now.powers[power], measure)
            change = value - getattr(before.powers[power], measure)
            most = max(1, *(getattr(standing, measure) for standing in now.powers.values()))
            figure = f"{value:>3} {f'{change:+}' if change else '':<4}"
            room = max(0, _COLUMN - 1 - len(figure))
            bar = "#" * -(-value * room // most)
            row += Span(figure), Span(bar, INSIGNIA[power].tone), Span(" " * (room + 1 - len(bar)))
        rows.append(tuple(row))
    return rows


def _chart(records: Sequence[Record], measure: str) -> list[Line]:
    """A column for each round, in which each power's initial stands at the height of its figure."""
    values = [{p: getattr(record.powers[p], measure) for p in record.powers} for record in records]
    every = [value for column in values for value in column.values()]
    step = max(1, -((min(every) - max(every)) // (_CHART_ROWS - 1)))
    rows = []
    for level in range(round(max(every) / step), round(min(every) / step) - 1, -1):
        row = [Span(f"{level * step:>6} |", Tone.QUIET)]
        for column in values:
            here = [INSIGNIA[p] for p, value in column.items() if round(value / step) == level]
            row += (Span(mark.initial.upper(), mark.tone) for mark in here)
            row.append(Span(" " * (len(POWERS) - len(here))))
        rows.append(tuple(row))
    rounds = "".join(str(record.round).ljust(len(POWERS)) for record in records)
    key = "  ".join(f"{INSIGNIA[p].initial.upper()} {POWERS[p].name}" for p in values[0])
    return [*rows, line(f" round +{rounds}", Tone.QUIET), line(f"{'':8}{key}", Tone.QUIET)]
