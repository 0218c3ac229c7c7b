"""An open menu: which row is lit, where its steppers stand, and how it is drawn."""

from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.frontends.tui.canvas import Canvas, Choose, Press
from instantwar.render.glyphs import Box, Paint, fit, painted, solid, toned, width_of

_LIT = Paint(Tone.HEADING, Tone.HEADING, reverse=True)


class OpenMenu:
    def __init__(self, menu: Menu, before: "OpenMenu | None" = None) -> None:
        """A form comes back changed after each step, so it keeps the place that it had `before`."""
        self.menu = menu
        self.row = self._top = 0
        self._depth = len(menu.choices)  # rows to a column
        self._box, self._across = Box(0, 0, 1, 1), 1
        self._values = [
            choice.value if choice.value in choice.values else next(iter(choice.values), "")
            for choice in menu.choices
        ]
        if before:
            lines = [choice.line for choice in menu.choices]
            if before.choice.line in lines:
                same_form = before.choice.live or before.menu.title == menu.title
                self.row = lines.index(before.choice.line) if same_form else 0
            elif before.choice.live and before.menu.title == menu.title:
                self.row = min(before.row, len(lines) - 1)
            self._top = before._top
        # The arrows stand in columns, which do not move under the mouse as the counts run down.
        counts = (value for choice in menu.choices for value in choice.values if value.isdigit())
        same = before if before and before.menu.title == menu.title else None
        self._digits: int = max([same._digits if same else 0, *map(len, counts)])
        self.log_rows: int = same.log_rows if same else 0  # held by a click, for the same reason
        widest = max(width_of("".join(self._label(row))) for row in range(len(menu.choices)))
        self.column_width = widest + 3
        self.width = max(self.column_width, width_of(menu.title) + 2)

    @property
    def choice(self) -> Choice:
        return self.menu.choices[self.row]

    @property
    def line(self) -> str:
        choice = self.choice
        return choice.line.replace("{}", self._values[self.row]) if choice.values else choice.line

    @property
    def is_setting(self) -> bool:
        """Whether the lit row is a form's choice of words, whose value is already in force."""
        return self.choice.live and not all(value.isdigit() for value in self.choice.values)

    def move(self, rows: int) -> None:
        self.row = (self.row + rows) % len(self.menu.choices)

    def turn(self, pages: int) -> None:
        self.row = max(0, min(len(self.menu.choices) - 1, self.row + pages * self._depth))

    def step(self, step: int) -> bool:
        """Go to a stepper's next value, or else the next column. True if it must be sent."""
        values, old = self.choice.values, self._values[self.row]
        if not values:
            if 0 <= self.row + step * self._depth < len(self.menu.choices):
                self.turn(step)
            return False
        index = values.index(old) + step
        if old.isdigit():  # one too few must not become the most
            index = max(0, min(len(values) - 1, index))
        self._values[self.row] = values[index % len(values)]
        return self.choice.live and self._values[self.row] != old

    def height(self, width: int) -> int:
        """The rows that it needs, with its title, in as many columns as fit a width."""
        return 1 - len(self.menu.choices) // -max(1, width // self.column_width)

    def fit(self, box: Box, framed: bool) -> None:
        """Take a place, and scroll the lit row into it. In a frame, the title is the top edge."""
        self._box = box = box.inside._replace(y=box.y, height=box.height - 1) if framed else box
        count, room = len(self.menu.choices), max(1, box.height - 1)
        self._across = max(1, min(box.width // self.column_width, -(count // -room)))
        self._depth = min(room, -(count // -self._across))
        shown = self._depth * self._across
        self._top = max(0, min(self._top, self.row, count - shown), self.row - shown + 1)

    def draw(self, canvas: Canvas) -> None:
        box, count, shown = self._box, len(self.menu.choices), self._depth * self._across
        canvas.fill(
            box, [fit(toned(" " + self.menu.title, Tone.TITLE, True), box.width, Tone.TITLE)]
        )
        if shown < count:
            back = self._top + shown >= count
            more = toned(" ^ more " if back else " v more ", Tone.TITLE)
            canvas.write(box.right - len(more), box.y, more, Press("home" if back else "pagedown"))
        width = box.width // self._across
        for row in range(self._top, min(count, self._top + shown)):
            column, down = divmod(row - self._top, self._depth)
            self._draw_row(canvas, row, Box(box.x + column * width, box.y + 1 + down, width, 1))

    def _draw_row(self, canvas: Canvas, row: int, box: Box) -> None:
        lit = row == self.row
        paint = _LIT if lit else solid(Tone.PLAIN)
        canvas.cursor = (box.x, box.y) if lit else canvas.cursor
        before, stepper, after = self._label(row)
        before = ("> " if lit else "  ") + before
        canvas.fill(box, [painted(before + stepper + after + " " * box.width, paint)], Choose(row))
        x, arrows = box.x + width_of(before), _LIT if lit else solid(Tone.HEADING)
        if stepper and x + width_of(stepper) <= box.right:
            canvas.write(x, box.y, painted("< ", arrows), Choose(row, -1))
            canvas.write(x + width_of(stepper) - 2, box.y, painted(" >", arrows), Choose(row, 1))

    def _label(self, row: int) -> tuple[str, str, str]:
        choice = self.menu.choices[row]
        if not choice.values:
            return choice.label, "", ""
        label = choice.label if "{}" in choice.label else choice.label + " {}"
        before, _, after = label.partition("{}")
        value = self._values[row]
        widest = max(map(len, choice.values))
        shown = value.rjust(max(widest, self._digits)) if value.isdigit() else value.center(widest)
        return before, f"< {shown} >", after.replace("{}", value)
