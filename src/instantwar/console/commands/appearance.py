"""Commands for how things are shown: `zoom` and `set`."""

from msgspec.structs import replace

from instantwar.console.after_action import settle
from instantwar.console.commands.command import Command
from instantwar.console.commands.forms import field
from instantwar.console.reply import Reply, say
from instantwar.console.session import Session
from instantwar.console.tokens import Tokens
from instantwar.console.zoom import zooms_of
from instantwar.core.errors import Refusal
from instantwar.core.scene import Menu
from instantwar.core.tones import Tone
from instantwar.core.words import fold, resolve
from instantwar.storage.preferences import AUTO, BEST


def _zoom(session: Session, line: Tokens) -> Reply:
    zooms = zooms_of(session.board)
    following = zooms[(zooms.index(session.zoom) + 1) % len(zooms)]
    session.set_zoom(resolve(" ".join(line.arguments) or following, _zoom_choices(session), "zoom"))
    return Reply(messages=say(f"Zoom: {session.zoom}.", Tone.QUIET), show_board=True)


def _zoom_choices(session: Session) -> list[str]:
    return [*zooms_of(session.board), AUTO, BEST]


def _set(session: Session, line: Tokens) -> Reply:
    options, values = {option.name: option for option in session.settable}, session.preferences
    if not line.arguments:
        width = max(map(len, options))
        rows = (field("set", option, values[name], width) for name, option in options.items())
        return Reply(menu=Menu("Preferences", tuple(rows)))
    *first, value = line.arguments
    option = options[resolve(fold(" ".join(first) or value), options, "preference")]
    if not first:
        raise Refusal(f"{option.name} is {values[option.name]}. It takes {option.allowed()}.")
    value = option.read(value)
    messages = say(f"Set {option.name} to {value}.")
    if not option.writable(value, encoding := session.services.encoding):
        reason = (
            f"This terminal's encoding, {encoding}, cannot write that, so it gets {option.default}."
        )
        messages += say(reason, Tone.BAD)
    if option.name == "zoom":
        session.set_zoom("")
    try:
        session.services.preferences.set(option, value)
    except Refusal as refusal:
        messages += say(str(refusal), Tone.BAD)
    session.referee.share_preferences(session.game_preferences)
    if session.active and session.presenter.standing_order(session.view, session.viewer()):
        reply = settle(session)
        return replace(reply, messages=messages + reply.messages)
    return Reply(messages=messages)


def _set_choices(session: Session) -> list[str]:
    return [f"{option.name} {word}" for option in session.settable for word in option.words]


COMMANDS = (
    Command(
        "zoom [SIZE]",
        "Changes the map: standard, large, overview, auto or best.",
        _zoom,
        _zoom_choices,
        immediate=True,
        blind=True,
    ),
    Command(
        "set [NAME VALUE]",
        "Keeps a preference; alone, lists them.",
        _set,
        _set_choices,
        immediate=True,
        blind=True,
    ),
)
