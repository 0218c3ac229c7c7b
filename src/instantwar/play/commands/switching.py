"""Leaving one game for another."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from instantwar.core.box import Table
from instantwar.core.tones import Tone
from instantwar.play.aftermath import handover
from instantwar.play.autosave import Autosave
from instantwar.play.house import House
from instantwar.play.narration import recap
from instantwar.play.reply import Reply, say
from instantwar.play.room import Room
from instantwar.play.scenario import Scenario
from instantwar.play.seating import HUMAN


def new_game(
    house: House, scenario: Scenario, players: Mapping[str, str], series: tuple[str, ...] = ()
) -> Autosave:
    first = next((seat for seat, player in players.items() if player == HUMAN), "")
    game = house.dealer.begin(scenario.at_table(Table(first, series)), players)
    return Autosave(house.games, game)


def leave_for(room: Room, other: Callable[[], Autosave], verb: str = "") -> Reply:
    """Sit at another game; but first ask, if this one could not be kept."""

    def leave() -> Reply:
        room.sit_at(other())
        room.draft = None
        return welcome(room, verb)

    if room.autosave.trouble and not room.autosave.taken_over():
        return room.ask("This game could not be autosaved. Leave it, and lose it?", leave)
    return leave()


def welcome(room: Room, verb: str = "") -> Reply:
    """The first words at a game. `verb` says how an old one was come by."""
    game, scenario = room.game, room.game.scenario
    name = f"{scenario.name}: {scenario.title}"
    if verb:
        messages = say(f"{verb} {name}, turn {game.status.turn}.", Tone.HEADING)
    else:
        messages = say("\n".join(scenario.warnings), Tone.QUIET)
        messages += say(f'{name}. Type "card" for the briefing, or "help".', Tone.HEADING)
    # At once: a loaded game is now the newest, and a continued one leaves its former owner's file.
    messages += room.keep() if verb and (room.autosave.name or not game.status.outcome) else ()
    reply = Reply(messages=messages + recap(room), fresh=True, show_board=True)
    if (outcome := game.status.outcome) and not any(
        outcome.reason in m.text for m in reply.messages
    ):
        return replace(reply, messages=reply.messages + say(outcome.reason, Tone.HEADING))
    if verb and len(game.humans) > 1 and game.has_secrets():
        room.curtain = True
        return replace(reply, messages=messages + say(handover(room)))
    return reply
