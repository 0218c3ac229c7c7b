"""The rows above and below the map: the title bar, the log, the prompt and the console line."""

from collections.abc import Mapping, Sequence

from instantwar.console.reply import Screen
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.frontends.tui.canvas import Canvas, Press, Send, Target
from instantwar.frontends.tui.view import View
from instantwar.render.glyphs import Box, Glyph, cut, fit, toned, width_of
from instantwar.render.pages import wrap

_Hint = tuple[str, Target | None]

_ALWAYS: tuple[_Hint, ...] = (("F5 menu", Press("f5")), ("F1 help", Press("f1")))
_BACK: _Hint = ("Bksp back", Press("backspace"))
_KEY_NAMES = {
    "up": "up",
    "down": "down",
    "left": "left",
    "right": "right",
    "enter": "Enter",
    "backspace": "Bksp",
}
_BAR_WIDTH = 20
_LONGEST_ANSWER = 10  # rows


def draw_title(canvas: Canvas, screen: Screen) -> None:
    """Where room is short the title gives way, since the rest says whose turn it is."""
    scene = screen.scene
    corner = toned(f" {scene.corner} " if scene.corner else "", Tone.TITLE, bold=True)
    title = toned(f" {screen.title}", Tone.TITLE, bold=True)
    room = canvas.width - len(corner)
    for gap in ("   ", "  "):
        headline = toned("".join(gap + part for part in scene.headline), Tone.TITLE, bold=True)
        if len(title) + len(headline) < room:
            break
    while len(title) + len(headline) >= room and title:
        del title[max(x for x, (char, _) in enumerate(title) if char == " ") :]
    canvas.write(0, 0, fit(title + headline, room, Tone.TITLE) + corner)


def foot_rows(view: View, width: int, usual: int) -> list[list[Glyph]]:
    """The log and the prompt in their `usual` rows, or in more if the last answer needs them."""
    flow, menu = view.flow, view.menu
    fixed = _prompt_rows(view, width)
    if view.editor.offers:
        words = "  ".join(offer.split()[-1] for offer in view.editor.offers)
        listed = wrap(words, width - 4, Tone.HEADING)
        fixed[:0] = [*listed[:1], *(row + toned(" ..." * (len(listed) > 2)) for row in listed[1:2])]
    elif menu and any(choice.note for choice in menu.menu.choices):
        fixed[:0] = wrap(menu.choice.note, width, Tone.HEADING)
    log: list[list[Glyph]] = []
    needed = 0
    for age, message in enumerate(reversed(flow.log)):
        if age >= flow.answer and len(log) >= usual:
            break
        if flow.console.asking and message.text == view.screen.scene.prompt:
            continue
        tone = message.tone if age < flow.recent else Tone.QUIET
        rows = wrap(message.text, width, tone)
        if age >= flow.answer and len(log + rows + fixed) > max(usual, needed + len(fixed)):
            break  # the tail of an old message would only puzzle
        log[:0] = rows
        needed = len(log) if age < flow.answer else needed
    log = log[-max(usual, min(_LONGEST_ANSWER, view.size[1] // 2)) :]
    blank: list[list[Glyph]] = [[]] * (usual - len(log) - len(fixed))
    return blank + log + fixed


def _prompt_rows(view: View, width: int) -> list[list[Glyph]]:
    flow = view.flow
    if job := flow.slow_job:
        bar = ("#" * round(job.progress * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
        return wrap(f"{job.label} [{bar}]", width)
    tone = Tone.HEADING if flow.console.asking else Tone.PLAIN
    rows = wrap(view.screen.scene.prompt, width, tone)
    if flow.waiting and not flow.busy and not flow.console.asking:
        held = f"Held until you have chosen: {plural(len(flow.waiting), 'line')} typed earlier."
        rows[:0] = wrap(held + " Ctrl+U drops them.", width, Tone.HEADING)
    return rows


def draw_console(canvas: Canvas, view: View) -> None:
    editor, y = view.editor, canvas.height - 1
    typed = toned(editor.text + " ", Tone.TITLE)
    caret = min(width_of(editor.text[: editor.caret]), len(typed) - 1)
    for x in (caret, caret + 1):
        if x == caret or (x < len(typed) and not typed[x][0]):
            typed[x] = (typed[x][0], typed[x][1]._replace(reverse=True))
    half = max(1, (canvas.width - 4) // 2)
    start = max(0, caret // half - 1) * half  # a long line moves by halves, not at every key
    line = toned(" > ", Tone.TITLE, bold=True) + cut(typed, start, len(typed))
    canvas.fill(Box(0, y, canvas.width, 1), [line], tone=Tone.TITLE)
    x = canvas.width + 1
    for text, target in reversed(_ALWAYS if editor.text else _hints(view)):
        x -= width_of(text) + 2
        if x <= len(line) + 1:
            break
        canvas.write(x, y, toned(text, Tone.TITLE), target)


def _hints(view: View) -> Sequence[_Hint]:
    """What the keys do now, the least needed first. A click on a hint presses its key."""
    flow, screen, menu = view.flow, view.screen, view.menu
    selecting = Tone.SELECTED in screen.scene.lights.values()
    if flow.splash:
        return (("any key begins", None), *_ALWAYS)
    if flow.console.asking:
        return (("type y or n, then Enter:", None), ("[ yes ]", Send("y")), ("[ no ]", Send("n")))
    if screen.curtain:
        return (("Enter when ready", Press("enter")),)
    if menu:
        steps = (("left/right change", None),) if menu.choice.values else ()
        back = _BACK if flow.menu or selecting else ("Bksp map", Press("backspace"))
        return (("up/down", None), *steps, ("Enter chooses", Press("enter")), back, *_ALWAYS)
    if flow.page:
        paging = (("PgUp back", Press("pageup")), ("PgDn more", Press("pagedown")))
        closes = ("Enter closes", Press("enter"))
        return (*(paging if view.page_reader.overflows else ()), closes, *_ALWAYS)
    if flow.busy:
        waiting = f"{plural(len(flow.waiting), 'line')} waiting"
        return ((waiting if flow.waiting else "any key skips", None), *_ALWAYS)
    if screen.keys:
        return (*_key_hints(screen.keys), *_ALWAYS)
    picks: _Hint = ("Enter picks", None)
    if not screen.active:
        return (("arrows look", None), *_ALWAYS)
    if view.parked:
        return (("arrows look", None), ("Bksp leaves the map", Press("backspace")), *_ALWAYS)
    if selecting:
        return (("arrows", None), picks, ("Tab target", Press("tab")), _BACK, *_ALWAYS)
    done = (("next when done", None),) if screen.may_end else ()
    return (*done, ("arrows", None), picks, ("Tab unit", Press("tab")), *_ALWAYS)


def _key_hints(keys: Mapping[str, str]) -> list[_Hint]:
    """The chief keys by the last word of what they send: "left/right order"."""
    meanings: dict[str, list[str]] = {}
    for key in filter(keys.get, _KEY_NAMES):
        meanings.setdefault(keys[key].split()[-1], []).append(key)
    return [
        (f"{'/'.join(map(_KEY_NAMES.__getitem__, named))} {word}", Press(named[0]))
        for word, named in meanings.items()
    ]
