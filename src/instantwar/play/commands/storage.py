"""Commands for saved and autosaved games."""

import time
from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.core.words import quoted, suggestion
from instantwar.play.autosave import Autosave
from instantwar.play.commands import setup
from instantwar.play.commands.command import Command
from instantwar.play.commands.switching import leave_for
from instantwar.play.house import House
from instantwar.play.library import scenario_files
from instantwar.play.reply import Reply, say
from instantwar.play.room import Room
from instantwar.play.saves import Summary, save_name
from instantwar.play.typed import Typed


def loaded(house: House, name: str) -> Autosave:
    game = house.saves.read(name)
    house.dealer.adopt(game)
    return Autosave(house.games, game)


def resumed(house: House, name: str) -> Autosave:
    autosave = house.games.resume(name)
    house.dealer.adopt(autosave.game)
    return autosave


def _save(room: Room, line: Typed) -> Reply:
    saves, game = room.house.saves, room.game
    name = save_name(line.rest or game.scenario.name)

    def write() -> Reply:
        saves.write(name, game)
        return Reply(messages=say(f'Saved as "{name}".', Tone.GOOD))

    if other := saves.holds_another(name, game):
        return room.ask(f"{quoted(name)} holds another game. Save over {other.describe()}?", write)
    return write()


def _load(room: Room, line: Typed) -> Reply:
    house = room.house
    if not line.rest:
        none = 'There are no saves yet. Type save "NAME" to make one.'
        return _offer("Saves", "load", house.saves.summaries(), none)
    name = " ".join(line.rest.lower().split())
    if name not in house.saves.files() and name in scenario_files(house.home):
        return setup.open_scenario(room, name)
    return leave_for(room, lambda: loaded(house, line.rest), "Loaded")


def _continue(room: Room, line: Typed) -> Reply:
    return leave_for(room, lambda: resumed(room.house, line.rest), "Continuing")


def _games(room: Room, line: Typed) -> Reply:
    none = "There are no unfinished games."
    return _offer("Unfinished games", "continue", room.house.games.summaries(), none)


def _discard(room: Room, line: Typed) -> Reply:
    house, name = room.house, " ".join(line.rest.lower().split())
    saves, games = house.saves.files(), house.games.files(finished=True)
    if name not in saves and name not in games:
        advice = suggestion(name, [*saves, *games]) or " Type load or games for their names."
        raise Refusal(f"There is no save or game {quoted(name)} to discard.{advice}")
    if name not in saves and name == room.autosave.name:
        raise Refusal("That is the game on the table. Open another first.")

    def discard() -> Reply:
        (house.saves if name in saves else house.games).discard(name)
        return Reply(messages=say(f'"{name}" is discarded.'))

    return room.ask(f"Discard {quoted(name)} for good?", discard)


def _offer(title: str, command: str, summaries: Sequence[Summary], none: str) -> Reply:
    if not summaries:
        return Reply(messages=say(none))
    width = min(20, max(len(summary.name) for summary in summaries))
    choices = (
        Choice(
            f"{summary.name:{width}}  {summary.describe()}",
            f"{command} {summary.name}",
            time.strftime("%Y-%m-%d %H:%M", time.localtime(summary.written))
            * bool(summary.written),
        )
        for summary in summaries
    )
    return Reply(menu=Menu(title, tuple(choices)))


COMMANDS = (
    Command("save [NAME]", _save, lambda room: room.house.saves.files(), blind=True),
    Command("load [NAME]", _load, lambda room: room.house.saves.files(), blind=True),
    Command("continue [NAME]", _continue, lambda room: room.house.games.files(), blind=True),
    Command("games", _games, blind=True),
    Command(
        "discard NAME",
        _discard,
        lambda room: [*room.house.saves.files(), *room.house.games.files(finished=True)],
        minor=True,
        blind=True,
    ),
)
