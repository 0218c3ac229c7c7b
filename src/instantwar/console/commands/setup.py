"""Commands that start a game: `new`, `scenario`, and the form for side, level and options."""

from collections.abc import Mapping

from msgspec.structs import replace

from instantwar.console import front_door
from instantwar.console.cards import scenario_card
from instantwar.console.commands.command import Command
from instantwar.console.commands.forms import field
from instantwar.console.commands.switching import leave_for, new_game
from instantwar.console.reply import Reply
from instantwar.console.services import Services
from instantwar.console.session import Session
from instantwar.console.setup_form import LEVEL, SIDE, SetupForm
from instantwar.console.tokens import Tokens
from instantwar.core.bots import LEVELS
from instantwar.core.options import Option
from instantwar.core.presenter import Rank
from instantwar.core.scene import Choice, Menu
from instantwar.core.words import fold, resolve, whole_number
from instantwar.games.registry import GAMES
from instantwar.scenarios.generated import RANDOM
from instantwar.scenarios.library import CAMPAIGN, TUTORIAL, find_scenario, scenario_files
from instantwar.scenarios.scenario import Scenario
from instantwar.scenarios.seating import (
    ALL,
    HUMAN,
    NONE,
    PLAYERS,
    led_seats,
    side_names,
    teams,
)
from instantwar.system.files import listed_name

_START = "start"


def named_scenario(services: Services, written: str) -> Scenario:
    first, *choices = written.lower().split() or [""]
    seeded = choices and whole_number(choices[0]) is not None
    if first == RANDOM and not seeded:
        files = scenario_files(services.paths)
        if listed_name(written, files) not in files:
            written = " ".join([RANDOM, str(services.launcher.fresh_number()), *choices])
    return find_scenario(services.paths, written)


def open_scenario(session: Session, written: str) -> Reply:
    form = _form_for(session, written)
    scenario = form.scenario.with_options(form.options)
    return leave_for(session, lambda: new_game(session.services, scenario, form.players))


def _form_for(session: Session, written: str) -> SetupForm:
    """A scenario, with as much of the command line as applies to it."""
    scenario, launcher = named_scenario(session.services, written), session.services.launcher
    given = launcher.launch.options if scenario.game == launcher.first_game else {}
    names = {option.name for option in scenario.options}
    options = {name: value for name, value in given.items() if name in names}
    return SetupForm(scenario, launcher.players(scenario), options)


def _new(session: Session, line: Tokens) -> Reply:
    game, outcome = session.game, session.game.status.outcome
    players = session.referee.players_for_a_new_game()
    series = game.scenario.setup.series + ((outcome.winner,) if outcome else ())

    def restart() -> Reply:
        return leave_for(
            session, lambda: new_game(session.services, game.scenario, players, series)
        )

    kept = f" This game is kept as {session.referee.name}." if session.referee.name else ""
    return session.ask(f"Start {game.scenario.name} again?{'' if outcome else kept}", restart)


def _scenario(session: Session, line: Tokens) -> Reply:
    services, words = session.services, line.arguments
    if not words:
        return Reply(menu=front_door.games_menu(services))
    if (
        words[0] == front_door.LIST
        and words[1:]
        and " ".join(words) not in scenario_files(services.paths)
    ):
        game = resolve(" ".join(words[1:]), [*GAMES, "damaged"], "game")
        return Reply(menu=front_door.scenarios_menu(services, game if game in GAMES else ""))
    return open_scenario(session, line.rest)


def _tutorial(session: Session, line: Tokens) -> Reply:
    own = f"{session.game.scenario.game}-{TUTORIAL}"
    return open_scenario(
        session, own if own in scenario_files(session.services.paths) else TUTORIAL
    )


def _setup(session: Session, line: Tokens) -> Reply:
    words, game = line.arguments, session.game

    def begun() -> SetupForm:
        return session.form or SetupForm(game.scenario, session.referee.players_for_a_new_game())

    if words == (_START,):
        form = begun()
        scenario = form.scenario.with_options(form.options)
        reply = leave_for(session, lambda: new_game(session.services, scenario, form.players))
        return (
            replace(reply, page=scenario_card(session))
            if reply.fresh and not scenario.lessons
            else reply
        )
    files = scenario_files(session.services.paths)
    named = listed_name(line.rest, files) in files or "/" in line.rest
    if len(words) > 1 and words[0] != RANDOM and not named:
        form = begun().changed(fold(words[0]), " ".join(words[1:]))
    else:
        form = _form_for(session, line.rest) if words else begun()
    menu = _form(form)
    session.edit_form(form)
    return Reply(menu=menu)


def _form(form: SetupForm) -> Menu:
    scenario, seats = form.scenario.with_options(form.options), form.scenario.rules.seats
    led = [seat.id for seat in seats if form.players[seat.id] == HUMAN]
    side = next(
        (name for name in side_names(seats) if led_seats(seats, name) == led), ",".join(led)
    )
    sides = tuple(dict.fromkeys([*teams(seats), side, ALL, NONE]))
    rows: dict[Option, str] = {
        Option(SIDE, "", "Whom you lead: all is two at one keyboard, none watches", sides): side,
        Option(LEVEL, "", "The enemy's level, from the weakest up", LEVELS): form.level,
    }
    if len(seats) > len(teams(seats)):
        rows |= {
            Option(s.id, "", f"Who leads {s.name}", PLAYERS): form.players[s.id] for s in seats
        }
    rows |= form.recipe.options if form.recipe else {}
    rows |= _in_view(scenario.options)
    width = max(len(option.name) for option in rows)
    fields = (field("setup", option, value, width) for option, value in rows.items())
    start = Choice("Start the game", f"setup {_START}", "Left and right change the rows below")
    return Menu(f"{scenario.name}: {scenario.title}", (start, *fields))


def _in_view(options: Mapping[Option, str]) -> dict[Option, str]:
    return {o: value for o, value in options.items() if not o.advanced or value != o.default}


def _names(session: Session) -> list[str]:
    return [*scenario_files(session.services.paths), RANDOM]


def _setup_choices(session: Session) -> list[str]:
    form = session.form or SetupForm(session.game.scenario, {})
    options = (*(form.recipe.options if form.recipe else ()), *form.scenario.options)
    return [_START, SIDE, LEVEL, *(option.name for option in options), *_names(session)]


COMMANDS = (
    Command(
        "tutorial",
        "Teaches the game in front of you, in five minutes.",
        _tutorial,
        rank=Rank.ADDED,
        blind=True,
    ),
    Command(
        "campaign",
        "Starts the Tank Battles campaign.",
        lambda session, line: open_scenario(session, CAMPAIGN),
        rank=Rank.ADDED,
        blind=True,
    ),
    Command("new", "Starts this scenario again, after asking.", _new, blind=True),
    Command(
        "scenario [NAME]",
        "Starts a scenario; alone, lists all the games.",
        _scenario,
        _names,
        blind=True,
    ),
    Command(
        "setup [NAME VALUE]",
        "Chooses side, level and options for a new game.",
        _setup,
        _setup_choices,
        rank=Rank.RARE,
        blind=True,
    ),
)
