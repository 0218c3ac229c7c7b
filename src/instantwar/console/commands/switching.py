"""Leaving one game for another."""

from collections.abc import Callable, Mapping

from instantwar.console.after_action import handover, opening_report, record_result
from instantwar.console.narration import ending, recap, told
from instantwar.console.reply import Reply, say
from instantwar.console.services import Services
from instantwar.console.session import Session
from instantwar.core.definition import GameSetup
from instantwar.core.tones import Tone
from instantwar.core.words import when
from instantwar.engine.referee import Referee
from instantwar.scenarios.scenario import Scenario
from instantwar.scenarios.seating import HUMAN
from instantwar.storage.autosave import Autosave


def new_game(
    services: Services, scenario: Scenario, players: Mapping[str, str], series: tuple[str, ...] = ()
) -> Autosave:
    first = next((seat for seat, player in players.items() if player == HUMAN), "")
    game = services.launcher.begin(scenario.with_setup(GameSetup(first, series)), players)
    return Autosave(services.games, game)


def leave_for(session: Session, other: Callable[[], Autosave], verb: str = "") -> Reply:
    def leave() -> Reply:
        session.open(Referee(other(), session.services.launcher.launch.programs))
        return welcome(session, verb)

    return unless_unsaved(session, leave)


def unless_unsaved(session: Session, leave: Callable[[], Reply]) -> Reply:
    """Leave the game; but first ask, if it could not be kept."""
    if session.referee.unsaved:
        return session.ask("This game could not be autosaved. Leave it, and lose it?", leave)
    return leave()


def welcome(session: Session, verb: str = "") -> Reply:
    """The first words at a game. `verb` says how an old one was come by."""
    game, scenario = session.game, session.game.scenario
    name = f"{scenario.name}: {scenario.title}"
    if verb:
        moment = when(game.status.turn, game.status.battle)
        messages = say(f"{verb} {name}, {moment}.", Tone.HEADING)
    else:
        messages = say("\n".join(scenario.warnings), Tone.QUIET)
        messages += say(f'{name}. Type "card" for the briefing, or "help".', Tone.HEADING)
    if verb:
        if session.referee.name:
            session.referee.save()  # at once, since it is now the game last played
        session.lower_curtain()
    events = recap(session)
    news = told(events) + ending(game) + opening_report(session)
    if session.curtain:
        news = say(handover(session))
    if session.referee.name and game.status.outcome:
        news += record_result(session)
        session.referee.result_seen()
    return Reply(messages=messages + session.autosave_notice() + news, fresh=True, show_board=True)
