"""Commands for how things are shown: `zoom` and `set`."""

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.scene import Menu
from instantwar.core.tones import Tone
from instantwar.core.words import fold, resolve
from instantwar.play.aftermath import settle
from instantwar.play.commands.command import Command
from instantwar.play.commands.forms import field
from instantwar.play.reply import Reply, say
from instantwar.play.room import Room
from instantwar.play.typed import Typed


def _zoom(room: Room, line: Typed) -> Reply:
    zooms = room.zooms
    following = zooms[(zooms.index(room.zoom) + 1) % len(zooms)]
    room.zoom_chosen = resolve(" ".join(line.arguments) or following, zooms, "zoom")
    return Reply(messages=say(f"Zoom: {room.zoom}.", Tone.QUIET), show_board=True)


def _set(room: Room, line: Typed) -> Reply:
    options, values = {option.name: option for option in room.settable}, room.preferences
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
    if option.name == "zoom":
        room.zoom_chosen = ""
    try:
        room.house.preferences.set(option, value)
    except Refusal as refusal:
        messages += say(str(refusal), Tone.BAD)
    if room.active and room.presenter.standing_order(room.view, room.desk()):
        reply = settle(room)
        return replace(reply, messages=messages + reply.messages)
    return Reply(messages=messages)


def _set_choices(room: Room) -> list[str]:
    return [f"{option.name} {word}" for option in room.settable for word in option.words]


COMMANDS = (
    Command("zoom [SIZE]", _zoom, lambda room: room.zooms, prompt=True, blind=True),
    Command("set [NAME VALUE]", _set, _set_choices, prompt=True, blind=True),
)
