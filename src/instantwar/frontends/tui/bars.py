"""The rows above and below the map: the title bar, the log, the prompt and the console line."""

from collections.abc import Mapping, Sequence

from instantwar.console.reply import Screen
from instantwar.core.tones import Tone
from instantwar.core.words import plural, printable
from instantwar.frontends.tui.canvas import AskNext, Canvas, Press, Send, Target
from instantwar.frontends.tui.keys import Mode, hints
from instantwar.frontends.tui.view import View
from instantwar.render.glyphs import Box, Glyph, cut, fit, toned, width_of
from instantwar.render.pages import wrap

_Hint = tuple[str, Target | None]

_KEY_NAMES = {"enter": "Enter", "backspace": "Bksp"}
_CHIEF_KEYS = ("up", "down", "left", "right", *_KEY_NAMES)
_LONGEST_NAMED = 30
_BAR_WIDTH = 20
_LONGEST_ANSWER = 10  # rows


def draw_title(canvas: Canvas, screen: Screen) -> None:
    """Where room is short the title gives way, since the rest says whose turn it is."""
    scene = screen.scene
    corner = toned(f" {scene.corner} " if scene.corner else "", Tone.TITLE, bold=True)
    room = canvas.width - len(corner)
    for gap in ("   ", "  "):
        headline = "".join(gap + part for part in scene.headline)
        if width_of(f" {screen.title}{headline}") < room:
            break
    text = _shortened(" " + screen.title, room - 1 - width_of(headline)) + headline
    canvas.write(
        0, 0, fit(toned(_shortened(text, room), Tone.TITLE, True), room, Tone.TITLE) + corner
    )


def _shortened(text: str, width: int) -> str:
    """Whole words only, so that no number is cut short, and a mark for those left out."""
    if width_of(text) <= width:
        return text
    while text and width_of(text) + 2 > width:
        text = text.rpartition(" ")[0].rstrip()
    return text and text + ".."


def foot_rows(view: View, width: int, usual: int, most: int) -> list[list[Glyph]]:
    """The log and the prompt in their `usual` rows, or up to `most` for a long answer."""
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
    log = log[-max(1, min(_LONGEST_ANSWER, most - len(fixed))) :]
    blank: list[list[Glyph]] = [[]] * (usual - len(log) - len(fixed))
    return blank + log + fixed


def _named(line: str) -> str:
    """A refused line by its first words."""
    start = printable(" ".join(line[: 2 * _LONGEST_NAMED].split()))
    return _shortened(start, _LONGEST_NAMED) or "a long line"


def _prompt_rows(view: View, width: int) -> list[list[Glyph]]:
    flow = view.flow
    if job := flow.slow_job:
        bar = ("#" * round(job.progress * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
        return wrap(f"{job.label} [{bar}]", width)
    tone = Tone.HEADING if flow.console.asking else Tone.PLAIN
    rows = wrap(view.screen.scene.prompt, width, tone)
    if len(flow.refused) > 1 or (flow.refused and flow.refused[0][1] != flow.log[-1].text):
        count = "1 order was" if len(flow.refused) == 1 else f"{len(flow.refused)} orders were"
        typed = [_named(line) for line, _ in flow.refused[:20]]
        lines = "; ".join(
            f"{line} ({why.rstrip('.')})" if len(flow.refused) == 1 else line
            for line, (_, why) in zip(typed, flow.refused, strict=False)
        )
        rows.insert(0, toned(_shortened(f"{count} refused: {lines}.", width), Tone.BAD))
    if flow.waiting and not flow.busy and not flow.console.asking:
        held = f"Held until you have chosen: {plural(len(flow.waiting), 'line')} typed earlier."
        rows[:0] = wrap(held + " Ctrl+U drops them.", width, Tone.HEADING)
    return rows


def draw_console(canvas: Canvas, view: View) -> None:
    editor, y = view.editor, canvas.height - 1
    typed, caret = toned(editor.text + " ", Tone.TITLE), width_of(editor.text[: editor.caret])
    half = max(1, (canvas.width - 4) // 2)
    start = max(0, caret // half - 1) * half  # a long line moves by halves, not at every key
    line = toned(" > ", Tone.TITLE, bold=True) + cut(typed, start, len(typed))
    canvas.fill(Box(0, y, canvas.width, 1), [line], tone=Tone.TITLE)
    if editor.text or view.flow.console.asking or view.flow.splash:
        canvas.cursor = (3 + caret - start, y)
    x = canvas.width + 1
    for text, target in reversed(_hints(view)):
        x -= width_of(text) + 2
        if x <= len(line) + 1:
            break
        canvas.write(x, y, toned(text, Tone.TITLE), target)


def _hints(view: View) -> Sequence[_Hint]:
    """What the keys do now, the least needed first. A click on a hint presses its key."""
    flow, screen, mode, menu = view.flow, view.screen, view.mode, view.menu
    first: list[_Hint] = []
    if flow.splash:
        first = [("any key begins", None)]
    elif flow.console.asking and mode is not Mode.TYPING:
        return (("type y or n, then Enter:", None), ("[ yes ]", Send("y")), ("[ no ]", Send("n")))
    elif mode in Mode.MAP and screen.hints:
        first = [(text, Press(key)) for text, key in screen.hints.items()]
    elif mode in Mode.MAP and flow.busy:
        waiting = f"{plural(len(flow.waiting), 'line')} waiting"
        first = [(waiting if flow.waiting else "any key skips", None)]
    elif mode in Mode.MAP:
        first = _key_hints(screen.keys)
    idle = {"pageup", "pagedown"} if view.page and not view.page.overflows else set()
    idle |= {"right"} if menu and not menu.choice.values else set()
    rest: list[_Hint] = [
        (text, None if text.startswith("arrows") else Press(key))
        for text, key in hints(Mode.TYPING if first else mode)
        if key not in idle
    ]
    if mode is Mode.CHOOSING and screen.may_end and not first:
        first = [("F6 next when done", AskNext())]
    return first + rest


def _key_hints(keys: Mapping[str, str]) -> list[_Hint]:
    """The chief keys by the last word of what they send: "left/right order"."""
    meanings: dict[str, list[str]] = {}
    for key in filter(keys.get, _CHIEF_KEYS):
        meanings.setdefault(keys[key].split()[-1], []).append(key)
    return [
        (f"{'/'.join(map(_KEY_NAMES.get, named, named))} {word}", Press(named[0]))
        for word, named in meanings.items()
    ]
