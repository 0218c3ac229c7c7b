"""What follows any change of position: standing orders, the curtain, the autosave, the end."""

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Verdict
from instantwar.core.tones import Tone
from instantwar.play.cards import score_card
from instantwar.play.narration import Telling, recap, told
from instantwar.play.records import lone_team
from instantwar.play.reply import Message, Reply, say
from instantwar.play.room import Room

_RESIGNED = Verdict(-1_000_000, "resigned")


def settle(room: Room, telling: Telling | None = None, note: str = "") -> Reply:
    """Bring the room up to date with the game, and answer with what was told and then `note`."""
    game, telling = room.game, telling or Telling(room)
    room.picks, room.lights = (), {}
    _obey_standing_orders(room, telling)
    if room.errand and not room.errand.lasts(game.clock):
        room.errand = None
    notices = (*say(note), *room.keep())
    messages = (*telling.messages, *notices)
    if game.status.outcome:
        messages += _finish(room, telling)
        return Reply(frames=tuple(telling.frames), messages=messages, page=score_card(room))
    if _change_eyes(room):
        public = told(event for event in telling.events if not event.audience)
        return Reply(messages=(*public, *notices, Message(handover(room))), fresh=True)
    page = None
    if room.active and not room.errand:
        page, room.bulletin = room.bulletin, None
    return Reply(frames=tuple(telling.frames), messages=messages, page=page)


def handover(room: Room) -> str:
    return f"Pass the keyboard to {room.game.seat_name(room.viewer)}, who presses Enter."


def lift_curtain(room: Room) -> Reply:
    room.curtain = False
    return Reply(messages=recap(room), fresh=True, show_board=True)


def _obey_standing_orders(room: Room, telling: Telling) -> None:
    game = room.game
    while seat := game.human_to_act:
        desk = replace(room.desk(), seat=seat, active=True)
        action = room.presenter.standing_order(game.view(seat), desk)
        if action is None or not game.allows(action):
            return
        telling.add(game.play(action), paced=True)


def _change_eyes(room: Room) -> bool:
    """Give the view to the person who decides. True if the last one must first look away."""
    game = room.game
    staying = room.viewer if room.viewer in game.humans else next(iter(game.humans), None)
    former, room.viewer = room.viewer, game.human_to_act or staying
    room.curtain = former != room.viewer and len(game.humans) > 1 and game.has_secrets()
    return room.curtain


def _finish(room: Room, telling: Telling) -> tuple[Message, ...]:
    game, outcome, team = room.game, room.game.status.outcome, lone_team(room.game)
    assert outcome
    said = any(outcome.reason in event.text for event in telling.events)
    messages = () if said else say(outcome.reason, Tone.HEADING)
    if not team or not game.orders or room.autosave.taken_over():
        return messages
    resigned = game.standing.resigned
    verdict = _RESIGNED if resigned else room.presenter.verdict(room.view, outcome, team)
    try:
        record = room.house.records.offer(game, team, verdict)
    except Refusal as refusal:
        return messages + say(f"This is your best result. {refusal}", Tone.BAD)
    if record and outcome.winner == team:
        messages += say(f"Your best result here so far: {record.describe()}.", Tone.GOOD)
    return messages
