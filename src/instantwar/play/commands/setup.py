"""Commands that start a game: `new`, `scenario`, and the form for side, level and options."""

from collections.abc import Mapping

from msgspec.structs import replace

from instantwar.core.bots import LEVELS
from instantwar.core.options import Option
from instantwar.core.scene import Choice, Menu
from instantwar.core.words import fold
from instantwar.play.cards import scenario_card
from instantwar.play.catalogue import catalogue
from instantwar.play.commands.command import Command
from instantwar.play.commands.forms import field
from instantwar.play.commands.switching import leave_for, new_game
from instantwar.play.draft import LEVEL, SIDE, Draft
from instantwar.play.house import House
from instantwar.play.library import RANDOM, find_scenario, scenario_files
from instantwar.play.reply import Reply
from instantwar.play.room import Room
from instantwar.play.scenario import Scenario
from instantwar.play.seating import (
    ALL,
    HUMAN,
    NONE,
    PLAYERS,
    led_seats,
    side_names,
    teams,
)
from instantwar.play.typed import Typed

_START = "start"


def named_scenario(house: House, written: str) -> Scenario:
    if written.lower() == RANDOM and RANDOM not in scenario_files(house.home):
        written = f"{RANDOM} {house.dealer.fresh_number()}"
    return find_scenario(house.home, written)


def open_scenario(room: Room, written: str) -> Reply:
    draft = _draft_of(room, written)
    scenario = draft.scenario.with_options(draft.options)
    return leave_for(room, lambda: new_game(room.house, scenario, draft.players))


def _draft_of(room: Room, written: str) -> Draft:
    """A scenario, with as much of the command line as applies to it."""
    scenario, dealer = named_scenario(room.house, written), room.house.dealer
    given = dealer.launch.options if scenario.game == dealer.first_game else {}
    names = {option.name for option in scenario.options}
    options = {name: value for name, value in given.items() if name in names}
    return Draft(scenario, dealer.players(scenario), options)


def _new(room: Room, line: Typed) -> Reply:
    game, outcome = room.game, room.game.status.outcome
    series = game.scenario.table.series + ((outcome.winner,) if outcome else ())

    def restart() -> Reply:
        return leave_for(
            room, lambda: new_game(room.house, game.scenario, game.standing.players, series)
        )

    kept = f" This game is kept as {room.autosave.name}." if room.autosave.name else ""
    return room.ask(f"Start {game.scenario.name} again?{'' if outcome else kept}", restart)


def _scenario(room: Room, line: Typed) -> Reply:
    if line.rest:
        return open_scenario(room, line.rest)
    listed = catalogue(room.house.home)
    width = min(16, max((len(item.name) for item in listed), default=0))
    choices = [
        Choice(
            f"{item.name:{width}}  {item.title[:26]:26}  "
            f"{''.join(record.describe() for record in item.records[:1])}".rstrip(),
            f"setup {item.name}",
            "; ".join(record.describe() for record in item.records[1:]),
        )
        for item in listed
    ]
    choices.append(Choice(f"{RANDOM:{width}}  A new battle on a new map", f"setup {RANDOM}"))
    return Reply(menu=Menu("Scenarios", tuple(choices)))


def _setup(room: Room, line: Typed) -> Reply:
    words, game = line.arguments, room.game
    draft = room.draft or Draft(game.scenario, dict(game.standing.players))
    if words == (_START,):
        scenario = draft.scenario.with_options(draft.options)
        reply = leave_for(room, lambda: new_game(room.house, scenario, draft.players))
        return (
            replace(reply, page=scenario_card(room))
            if reply.fresh and not scenario.lessons
            else reply
        )
    if len(words) > 1 and words[0] != RANDOM and "/" not in line.rest:
        draft = draft.changed(fold(words[0]), " ".join(words[1:]))
    elif words:
        draft = _draft_of(room, line.rest)
    menu = _form(draft)
    room.draft = draft
    return Reply(menu=menu)


def _form(draft: Draft) -> Menu:
    scenario, seats = draft.scenario.with_options(draft.options), draft.scenario.rules.seats
    led = [seat.id for seat in seats if draft.players[seat.id] == HUMAN]
    side = next(
        (name for name in side_names(seats) if led_seats(seats, name) == led), ",".join(led)
    )
    sides = tuple(dict.fromkeys([*teams(seats), side, ALL, NONE]))
    rows: dict[Option, str] = {
        Option(SIDE, "", "Whom you lead: all is two at one keyboard, none watches", sides): side,
        Option(LEVEL, "", "The enemy's level, from the weakest up", LEVELS): draft.level,
    }
    if len(seats) > len(teams(seats)):
        rows |= {
            Option(s.id, "", f"Who leads {s.name}", PLAYERS): draft.players[s.id] for s in seats
        }
    rows |= _in_view(scenario.options)
    width = max(len(option.name) for option in rows)
    fields = (field("setup", option, value, width) for option, value in rows.items())
    start = Choice("Start the game", f"setup {_START}", "Left and right change the rows below")
    return Menu(f"{scenario.name}: {scenario.title}", (start, *fields))


def _in_view(options: Mapping[Option, str]) -> dict[Option, str]:
    return {o: value for o, value in options.items() if not o.advanced or value != o.default}


def _names(room: Room) -> list[str]:
    return [*scenario_files(room.house.home), RANDOM]


def _setup_choices(room: Room) -> list[str]:
    scenario = room.draft.scenario if room.draft else room.game.scenario
    return [_START, SIDE, LEVEL, *(option.name for option in scenario.options), *_names(room)]


COMMANDS = (
    Command("new", _new, blind=True),
    Command("scenario [NAME]", _scenario, _names, blind=True),
    Command("setup [NAME VALUE]", _setup, _setup_choices, minor=True, blind=True),
)
