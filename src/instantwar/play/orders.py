"""A person's orders, typed or pointed at, on their way to the rules."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Query
from instantwar.core.rules import NEXT, Action
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.play.aftermath import settle
from instantwar.play.lessons import heed_order
from instantwar.play.narration import Telling, told, witnessed
from instantwar.play.picker import Picks, menu_of
from instantwar.play.reply import Reply, say
from instantwar.play.room import Room

_LONGEST_MENU = 2000  # actions, before steppers fold them into rows


def give(room: Room, actions: Sequence[Action], confirmed: bool = False) -> Reply:
    """Play actions as one order: all of them or, unless dice have been rolled, none."""
    room.require_turn()
    game, telling = room.game, Telling(room)
    start, seat, picks = len(game.timeline), game.status.seat, room.picks
    for number, action in enumerate(actions):
        view, legal = game.view(seat), game.allows(action)
        doubt = room.presenter.warning(view, action) if legal and not confirmed else ""
        if doubt or not legal:
            fault = "" if legal else game.rules.why_not(view, action)
            if any(entry.final for entry in game.timeline.entries[start:]):
                return settle(room, telling, f"The rest was not done. {fault or doubt}")
            if number:
                game.go_back(start)
            if not legal:
                raise Refusal(fault)
            return room.ask(doubt, lambda: give(room, actions, confirmed=True))
        entry = game.play(action, human=True, joined=number > 0)
        telling.add(entry, paced=False)
        heed_order(game, entry)
        if game.status.seat != seat:
            break
    room.attended = game.status.turn
    reply = settle(room, telling)
    places = room.picker.places(actions[-1]) if actions and not reply.fresh else ()
    if len(picks) > 1 and picks == places and room.active and room.picker.exact(picks):
        room.picks = picks if _has_own_menu(room, picks) else ()
    more_to_send = len(places) > 1 and room.active and room.picker.fitting(places[:1])
    return replace(reply, cursor=places[0 if more_to_send else -1] if places else None)


def order(room: Room, words: Sequence[str]) -> Reply:
    """A typed order, which may be partial, or have no verb."""
    view = room.view
    spelled = room.presenter.spell(view, words)
    has_verb = bool(spelled) and spelled[0] in room.presenter.verbs
    if not has_verb and len(spelled) == 1 and spelled[0] in room.board.cells:
        return pick(room, spelled[0])
    room.require_turn()
    if not has_verb:
        spelled = (_likeliest_verb(room, spelled), *spelled)
    actions = room.presenter.expand(view, spelled)
    if len(actions) != 1 or room.game.allows(actions[0]):
        return give(room, actions)
    return _finish_order(room, actions[0])


def pick(room: Room, cell: str) -> Reply:
    """A click on a cell, or Enter on it."""
    room.lights = {}
    if cell not in room.board.cells:
        return cancel(room)
    if not room.active:
        return _describe(room, cell)
    picker, picks = room.picker, room.picks
    if picks and cell == picks[-1]:
        return _choose(room, picks) if picker.exact(picks) and len(picks) == 1 else cancel(room)
    tries = ((*picks[:length], cell) for length in range(len(picks), -1, -1))
    chosen = next(filter(picker.fitting, tries), None)
    if chosen is None:
        return cancel(room) if picks else _describe(room, cell)
    whole = picker.exact(chosen)
    if len(chosen) > 1 and whole:
        return _choose(room, chosen)
    # No single key or click may end a turn.
    if whole and not picker.onward(chosen) and not room.game.ends_turn(whole[0]):
        return _choose(room, chosen)
    room.picks = chosen
    verbs = listing(dict.fromkeys(action[0] for action in whole), "or")
    said = not whole or "again" in room.presenter.scene(room.view, room.desk(cell)).prompt
    return Reply(messages=say("" if said else f"Pick {cell} again to {verbs}."), cursor=cell)


def cancel(room: Room) -> Reply:
    room.picks, room.lights = (), {}
    return Reply()


def consult(room: Room, query: Query[object], words: Sequence[str], cursor: str | None) -> Reply:
    """Put one of the game's own questions, and act on the answer."""
    answer = query.answer(room.view, words, room.desk(cursor))
    played = len(room.game.timeline)
    reply = give(room, answer.actions) if answer.actions else Reply()
    # The answer's own words stand for those of its actions.
    steps = told(witnessed(room.game.timeline.entries[played:], room.viewer)) if answer.text else ()
    messages = (*(said for said in reply.messages if said not in steps), *say(answer.text))
    if answer.notes and room.viewer:
        room.require_ownership()
        notes = room.game.standing.notes
        merged = {**notes.get(room.viewer, {}), **answer.notes}
        notes[room.viewer] = {key: note for key, note in merged.items() if note}
        messages += room.keep()
    try:
        room.shelf.update(answer.shelf)
    except Refusal as refusal:
        messages += say(str(refusal), Tone.BAD)
    room.lights = answer.lights
    return replace(reply, messages=messages, page=answer.page or reply.page, cursor=answer.cursor)


def _describe(room: Room, cell: str) -> Reply:
    answer = room.presenter.queries["look"].answer(room.view, [cell], room.desk(cell))
    return Reply(messages=say(answer.text or f"No order starts from {cell} now."), cursor=cell)


def _choose(room: Room, picks: Picks) -> Reply:
    """Play the one action that names just these cells, or offer the several."""
    actions = room.picker.exact(picks)
    if len(picks) > 1 and _has_own_menu(room, picks):
        room.picks = picks
        return Reply(cursor=picks[-1])
    if len(actions) == 1:
        return give(room, actions)
    return Reply(menu=menu_of("Which order?", actions, room.board.cells), cursor=picks[-1])


def _has_own_menu(room: Room, picks: Picks) -> bool:
    def menu(chosen: Picks) -> object:
        return room.presenter.scene(room.view, replace(room.desk(picks[-1]), picks=chosen)).menu

    return menu(picks) not in (None, menu(picks[:1]))


def _finish_order(room: Room, begun: Action) -> Reply:
    """Play the only order that starts so; or say what is missing; or say what is wrong."""
    picker, named = room.picker, room.picker.places(begun)
    ways = list(islice(picker.beginning(begun), _LONGEST_MENU))
    if not ways:
        return give(room, [begun])
    whole = [action for action in ways if picker.places(action) == named]
    if len(ways) == 1 and whole and named:
        return give(room, whole)
    usage = f"The order is {room.presenter.verbs[begun[0]].usage}"
    if whole:
        menu = menu_of("Which order?", whole, room.board.cells)
        return Reply(ok=False, messages=say(f"{usage}. Which do you mean?"), menu=menu)
    if room.house.window:  # on the screen, the order can be finished by pointing
        room.picks = named
    onward = list(dict.fromkeys(picker.places(way)[len(named)] for way in ways))
    more = f" and {plural(len(onward) - 6, 'other')}" if len(onward) > 6 else ""
    text = f"{usage}. After {' '.join(begun)} can come {', '.join(onward[:6])}{more}."
    return Reply(ok=False, messages=say(text), cursor=named[-1] if named else None)


def _likeliest_verb(room: Room, words: Action) -> str:
    """The verb that makes bare cells a legal order; else the one whose refusal will say most."""
    picker, verbs = room.picker, room.presenter.verbs
    aimed = [name for name, verb in verbs.items() if verb.from_cell and (name,) != NEXT]
    for name in aimed:
        if any(picker.beginning((name, *words))) or any(picker.beginning((name, *words[:2]))):
            return name
    pieces = room.presenter.report(room.view, room.desk())["pieces"]
    assert isinstance(pieces, list | tuple)
    owners = {piece["side"] for piece in pieces if words[1:2] == (piece["at"],)}
    wanted = Tone.TARGET if owners - {room.viewer} else Tone.REACH
    in_use = [name for name in aimed if any(picker.beginning((name,)))]
    fitting = (name for name in (*in_use, *aimed) if verbs[name].light is wanted)
    return next(fitting, aimed[0])
