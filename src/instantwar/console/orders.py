"""A person's orders, typed or pointed at, on their way to the rules."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from msgspec.structs import replace

from instantwar.console.after_action import settle
from instantwar.console.narration import events_of, told
from instantwar.console.picker import Picks, menu_of
from instantwar.console.reply import Reply, say
from instantwar.console.session import Conclusion, Session
from instantwar.core.errors import Refusal
from instantwar.core.presenter import REMINDERS, Answer, Script
from instantwar.core.rules import NEXT, Action, EventKind
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.engine.bot_jobs import Work
from instantwar.engine.referee import Unconfirmed

_LONGEST_MENU = 2000  # actions, before steppers fold them into rows


def give(session: Session, actions: Sequence[Action], confirmed: bool = False) -> Reply:
    """Play actions as one order, or ask first."""
    session.require_turn()
    picks = session.picks
    if not confirmed and (reminder := _reminder(session, actions)):
        return session.ask(reminder, lambda: give(session, actions), reminder=True)
    if len(actions) == 1 and (script := _script(session, actions[0])):
        return _follow(session, actions[0], script, confirmed)
    try:
        rest = session.referee.submit(actions, None if confirmed else session.presenter.warning)
    except Unconfirmed as doubt:
        return session.ask(str(doubt), lambda: give(session, actions, confirmed=True))
    session.attend()
    reply = settle(session, rest, paced=False)
    if rest:
        return reply
    places = session.picker.places(actions[-1]) if actions and not reply.fresh else ()
    if len(picks) > 1 and picks == places and session.active and session.picker.exact(picks):
        session.select(picks if session.presenter.has_menu(session.view, picks) else ())
    more_to_send = len(places) > 1 and session.active and session.picker.fitting(places[:1])
    return replace(reply, cursor=places[0 if more_to_send else -1] if places else None)


def order(session: Session, words: Sequence[str]) -> Reply:
    """A typed order, which may be partial, or have no verb."""
    view = session.view
    spelled = session.presenter.spell(view, words)
    has_verb = bool(spelled) and spelled[0] in session.presenter.verbs
    if not has_verb and len(spelled) == 1 and spelled[0] in session.board.cells:
        return pick(session, spelled[0])
    session.require_turn()
    if not has_verb:
        spelled = (_likeliest_verb(session, spelled), *spelled)
    actions = session.presenter.expand(view, spelled)
    if len(actions) != 1 or session.referee.allows(actions[0]) or _is_scripted(session, spelled):
        return give(session, actions)
    return _finish_order(session, actions[0])


def pick(session: Session, cell: str) -> Reply:
    """A click on a cell, or Enter on it."""
    session.light()
    if cell not in session.board.cells:
        return cancel(session)
    if not session.active:
        return _describe(session, cell)
    picker, picks = session.picker, session.picks
    if picks in ((), (cell,)) and (
        query := session.presenter.query_at(session.view, cell, bool(picks))
    ):
        session.select()
        answer = session.presenter.queries[query].answer
        return act_on(session, answer(session.view, [cell], session.viewer(cell, for_query=True)))
    if picks and cell == picks[-1]:
        again = picker.exact(picks) and (len(picks) == 1 or picker.offered(picks))
        return _choose(session, picks) if again else cancel(session)
    tries = ((*picks[:length], cell) for length in range(len(picks), -1, -1))
    chosen = next(filter(picker.fitting, tries), None)
    if chosen is None:
        return cancel(session) if picks else _describe(session, cell)
    whole = picker.exact(chosen)
    if len(chosen) == 2 and picker.offered(chosen):
        session.select(chosen)
        return Reply(cursor=cell)
    if len(chosen) > 1 and whole:
        return _choose(session, chosen)
    # No single key or click may end a turn.
    if whole and not picker.onward(chosen) and not session.referee.ends_turn(whole[0]):
        return _choose(session, chosen)
    session.select(chosen)
    verbs = listing(dict.fromkeys(action[0] for action in whole), "or")
    told_how = not whole or session.presenter.verbs[whole[0][0]].prompted
    return Reply(messages=say("" if told_how else f"Pick {cell} again to {verbs}."), cursor=cell)


def finish_work(session: Session, work: Work[Conclusion]) -> Reply:
    if work is not session.work:
        return Reply()
    session.end_work()
    if work.error:
        raise work.error
    if not work.result or not session.referee.is_current(work):
        raise Refusal("The position has changed meanwhile. Ask again.")
    return work.result()


def cancel(session: Session) -> Reply:
    if session.work:
        session.end_work()
        return Reply(messages=say("Stopped."))
    session.select()
    session.light()
    return Reply()


def act_on(session: Session, answer: Answer) -> Reply:
    """Do what the answer to one of the game's own commands says."""
    if work := answer.work:
        session.begin_work(lambda budget: partial(act_on, session, work(budget)))
        return Reply()
    referee = session.referee
    played, reply = referee.position, Reply()
    if answer.actions or answer.revised is not None:
        session.require_turn()
    if answer.notes and session.seat:
        referee.take_notes(session.seat, answer.notes)
    if answer.revised is not None:
        referee.revise(answer.revised)
        session.read_log()  # those that stand were told when they were first given
        reply = settle(session)
    elif answer.actions:
        reply = give(session, answer.actions)
    quiet = bool(answer.text)
    if answer.then and not session.question:
        later = answer.then(session.view)
        answer = replace(later, text=f"{answer.text} {later.text}".strip())
        quiet = quiet or bool(later.menu)
    # The answer's own words stand for those of its actions.
    steps = told(events_of(referee.log(session.seat, played))) if quiet else ()
    messages = (*(said for said in reply.messages if said not in steps), *say(answer.text))
    messages += session.autosave_notice()
    try:
        session.shelf.update(answer.shelf)
    except Refusal as refusal:
        messages += say(str(refusal), Tone.BAD)
    session.light(answer.lights, answer.signs)
    return replace(
        reply,
        messages=messages,
        page=answer.page or reply.page,
        cursor=answer.cursor,
        menu=answer.menu,
        report=answer.report,
    )


def _reminder(session: Session, actions: Sequence[Action]) -> str:
    """The same order given again says yes, so each reminder is put only once in a position."""
    if not session.watching or session.preferences.get(REMINDERS.name) != "on" or not actions:
        return ""
    reminded: set[Action] = session.cached("reminded", set)
    if actions[0] in reminded or not session.referee.allows(actions[0]):
        return ""
    reminded.add(actions[0])
    return session.presenter.reminder(session.view, actions[0], session.viewer())


def _is_scripted(session: Session, order: Action) -> bool:
    return session.presenter.verbs[order[0]].scripted


def _script(session: Session, order: Action) -> Script[Any] | None:
    return session.presenter.script(session.view, order, session.viewer())


def _follow(session: Session, order: Action, script: Script[Any], confirmed: bool) -> Reply:
    """Play a scripted order. Its own words, if it has any, stand for those of what it yields."""
    referee, seat, start = session.referee, session.seat or "", session.referee.position
    answer, yielded, notes = Answer(), start, dict[str, str]()

    def actions() -> Iterator[Action]:
        nonlocal answer, yielded
        try:
            yield next(script)
            while True:
                yield script.send(referee.view(seat))
        except StopIteration as end:
            answer, yielded = end.value, referee.position
        notes.update(answer.notes)
        yield from answer.actions

    try:
        rest = referee.submit(actions(), None if confirmed else session.presenter.warning, notes)
    except Unconfirmed as doubt:
        return session.ask(str(doubt), lambda: give(session, [order], confirmed=True))
    session.attend()
    summed_up = events_of(referee.log(seat, start, yielded)) if answer.text else []
    steps = told(event for event in summed_up if event.kind is EventKind.MOVE)
    reply = settle(session, rest, paced=False)
    others = (said for said in reply.messages if said not in steps)
    if reply.fresh:  # the keyboard changes hands, and the plans are secret
        return reply
    return replace(reply, messages=(*say(answer.text), *others), cursor=answer.cursor)


def _describe(session: Session, cell: str) -> Reply:
    answer = session.presenter.queries["look"].answer(session.view, [cell], session.viewer(cell))
    return Reply(messages=say(answer.text or f"No order starts from {cell} now."), cursor=cell)


def _choose(session: Session, picks: Picks) -> Reply:
    """Play the one action that names just these cells, or offer the several."""
    actions = session.picker.exact(picks)
    if len(picks) > 1 and session.presenter.has_menu(session.view, picks):
        session.select(picks)
        return Reply(cursor=picks[-1])
    if len(actions) == 1:
        return give(session, actions)
    return Reply(
        menu=menu_of("Which order?", actions, session.board.cells, session.presenter),
        cursor=picks[-1],
    )


def _finish_order(session: Session, begun: Action) -> Reply:
    """Play the only order that starts so; or say what is missing; or say what is wrong."""
    picker, named = session.picker, session.picker.places(begun)
    ways = list(islice(picker.beginning(begun), _LONGEST_MENU))
    if not ways:
        return give(session, [begun])
    whole = [action for action in ways if picker.places(action) == named]
    if len(ways) == 1 and whole and named:
        return give(session, whole)
    usage = f"The order is {session.presenter.verbs[begun[0]].usage}"
    if whole:
        menu = menu_of("Which order?", whole, session.board.cells, session.presenter)
        return Reply(ok=False, messages=say(f"{usage}. Which do you mean?"), menu=menu)
    if session.services.window:  # on the screen, the order can be finished by pointing
        session.select(named)
    onward = list(dict.fromkeys(picker.places(way)[len(named)] for way in ways))
    more = f" and {plural(len(onward) - 6, 'other')}" if len(onward) > 6 else ""
    text = f"{usage}. After {' '.join(begun)} can come {', '.join(onward[:6])}{more}."
    return Reply(ok=False, messages=say(text), cursor=named[-1] if named else None)


def _likeliest_verb(session: Session, words: Action) -> str:
    """The verb that makes bare cells a legal order; else the one whose refusal will say most."""
    picker, verbs = session.picker, session.presenter.verbs
    aimed = [name for name, verb in verbs.items() if verb.from_cell and (name,) != NEXT]
    for name in aimed:
        if any(picker.beginning((name, *words))) or any(picker.beginning((name, *words[:2]))):
            return name
    pieces = session.presenter.report(session.view, session.viewer())["pieces"]
    assert isinstance(pieces, list | tuple)
    owners = {piece["side"] for piece in pieces if words[1:2] == (piece["at"],)}
    wanted = Tone.TARGET if owners - {session.seat} else Tone.REACH
    in_use = [name for name in aimed if any(picker.beginning((name,)))]
    fitting = (name for name in (*in_use, *aimed) if verbs[name].light is wanted)
    return next(fitting, aimed[0])
