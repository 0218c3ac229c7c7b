"""Commands for saved and autosaved games."""

import time
from collections.abc import Sequence

from instantwar.console.commands import setup
from instantwar.console.commands.command import Command
from instantwar.console.commands.switching import leave_for
from instantwar.console.reply import Reply, say
from instantwar.console.services import Services
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Rank
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.core.words import listing, quoted, suggestion
from instantwar.scenarios.library import scenario_files
from instantwar.storage.autosave import Autosave
from instantwar.storage.saves import Summary
from instantwar.system.files import listed_name


def loaded(services: Services, name: str) -> Autosave:
    game = services.saves.read(name)
    services.launcher.adopt(game)
    game.info.rewinds += services.games.went_further(game)
    return Autosave(services.games, game, loaded=True)


def resumed(services: Services, name: str) -> Autosave:
    autosave = services.games.resume(name)
    services.launcher.adopt(autosave.game)
    return autosave


def _save(session: Session, line: Tokens) -> Reply:
    saves, game = session.services.saves, session.game
    name = saves.name(line.rest or game.scenario.name)

    def write() -> Reply:
        session.referee.copy_to(lambda whole: saves.write(name, whole))
        return Reply(messages=say(f'Saved as "{name}".', Tone.GOOD))

    if other := saves.holds_another(name, game):
        return session.ask(
            f"{quoted(name)} holds another game. Save over {other.describe()}?", write
        )
    return write()


def _load(session: Session, line: Tokens) -> Reply:
    services = session.services
    if not line.rest:
        none = 'There are no saves yet. Type save "NAME" to make one.'
        return _offer("Saves", "load", services.saves.summaries(), none)
    saves, scenarios = services.saves.files(), scenario_files(services.paths)
    if (
        listed_name(line.rest, saves) not in saves
        and listed_name(line.rest, scenarios) in scenarios
    ):
        return setup.open_scenario(session, line.rest)
    return leave_for(session, lambda: loaded(services, line.rest), "Loaded")


def _continue(session: Session, line: Tokens) -> Reply:
    return leave_for(session, lambda: resumed(session.services, line.rest), "Continuing")


def _games(session: Session, line: Tokens) -> Reply:
    none = "There are no unfinished games."
    return _offer("Unfinished games", "continue", session.services.games.summaries(), none)


def _discard(session: Session, line: Tokens) -> Reply:
    services = session.services
    saves = services.saves.files()
    known = saves | services.games.files(finished=True)
    whole = listed_name(line.rest, known) in known or not line.rest.strip(",")
    parts = [line.rest] if whole else line.rest.split("," if "," in line.rest else None)
    names = list(dict.fromkeys(listed_name(part, known) for part in parts))
    for name in names:
        if name not in known:
            advice = suggestion(name, known) or " Type load or games for their names."
            raise Refusal(f"There is no save or game {quoted(name)} to discard.{advice}")
        if name not in saves and name == session.referee.name:
            raise Refusal(f"{quoted(name)} is the game in hand. Open another first.")
    all_of_them = listing(map(quoted, names))

    def discard() -> Reply:
        for name in names:
            (services.saves if name in saves else services.games).discard(name)
        return Reply(messages=say(f"{all_of_them} {'are' if names[1:] else 'is'} discarded."))

    return session.ask(f"Discard {all_of_them} for good?", discard)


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
    Command(
        "save [NAME]",
        "Saves under a name. Every order is autosaved anyway.",
        _save,
        lambda session: session.services.saves.files(),
        blind=True,
    ),
    Command(
        "load [NAME]",
        "Opens a save; alone, lists them.",
        _load,
        lambda session: session.services.saves.files(),
        blind=True,
    ),
    Command(
        "continue [NAME]",
        "Goes on with the newest unfinished game, or that one.",
        _continue,
        lambda session: session.services.games.files(),
        blind=True,
    ),
    Command("games", "Lists the unfinished games.", _games, blind=True),
    Command(
        "discard NAME...",
        "Deletes saves or old games, after asking.",
        _discard,
        lambda session: [
            *session.services.saves.files(),
            *session.services.games.files(finished=True),
        ],
        rank=Rank.RARE,
        blind=True,
    ),
)
