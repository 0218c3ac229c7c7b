"""`look`, `odds` and `danger`: what a player may ask without changing anything."""

from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Viewer
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.games.tyke.rules import TykesWar
from instantwar.games.tyke.rules.danger import dice_on
from instantwar.games.tyke.rules.refusals import range_fault, target_fault
from instantwar.games.tyke.state import ENEMY, MOVE, RANGE, SIDES, Side, State
from instantwar.games.tyke.ui.panel import forecast, own_side, readiness
from instantwar.games.tyke.ui.parse import hexes_named


def _inside(view: State, cell: str, side: Side) -> str:
    return listing(f"{stack.count} {stack.kind}" for stack in view.stacks_on(cell, side))


class Queries:
    def __init__(self, rules: TykesWar) -> None:
        self._rules, self._board = rules, rules.board
        self.by_name = {
            "look": Query("look HEX", "Describe a hex, and what is on it: look 0305", self.look),
            "odds": Query("odds FROM TO", "Forecast an attack: odds 0505 0704", self.odds),
            "danger": Query(
                "danger [HEX]", "Mark with * where the enemy can fire next turn", self.danger
            ),
        }

    def look(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        named = hexes_named(self._board, view, words) or ([viewer.cursor] if viewer.cursor else [])
        if len(named) != 1:
            raise Refusal("Name one hex, as in: look 0305")
        cell = named[0]
        half = self._board.owner.get(cell)
        ground = f"{half.title()} bank" if half else self._board.terrain[cell].replace("_", " ")
        text = f"{cell}: {ground}."
        if stack := view.in_the_field().get(cell):
            text += f" {stack}, move {MOVE[stack.kind]}, range {RANGE[stack.kind]}"
            if stack.side == view.to_act:
                text += f": {readiness(stack) if view.may_act(stack) else 'done'}"
            text += "."
        elif cell in view.walls:
            text += f" {view.walls[cell].title()}'s wall: 1 artillery hit breaks it, or 2 others."
        for side in (side for side in SIDES if view.bases.get(side) == cell):
            text += (
                f" {side.title()}'s Base, with {_inside(view, cell, side) or 'none of its own'}."
            )
            if entered := _inside(view, cell, ENEMY[side]):
                text += f"\n{ENEMY[side].title()} has entered it with {entered}."
        return Answer(text, cursor=cell)

    def odds(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        named = hexes_named(self._board, view, words)
        if len(named) < 2 and viewer.picks:
            named = [viewer.picks[0], *(named or [viewer.cursor or viewer.picks[0]])]
        if len(named) != 2:
            raise Refusal("Name a stack and its target, as in: odds 0505 0704")
        origin, cell = named
        if origin in view.bases.values():
            raise Refusal("Pieces inside a Base do not attack (Y15).")
        if (stack := view.in_the_field().get(origin)) is None:
            raise Refusal(f"There is no stack on {origin}.")
        if fault := target_fault(view, stack, cell):
            raise Refusal(fault)
        dice = stack.dice or stack.count
        shares = ", ".join(f"{what} {p:.0%}" for what, p in forecast(view, stack, dice, cell))
        lines = [
            f"{plural(dice, 'die', 'dice')} from {origin} at {cell}, hitting on 4-6: {shares}."
        ]
        target = view.in_the_field().get(cell)
        if target and view.hands_them_the_game(target, dice):
            lines.append(f"Beware: destroy that stack and {target.side.title()} wins (Y16).")
        if stack.side == view.to_act and not (stack.dice and view.may_act(stack)):
            lines.append("That stack cannot attack again in this turn.")
        elif too_far := range_fault(stack, cell):
            lines.append(too_far)
        return Answer("\n".join(lines), lights={origin: Tone.REACH, cell: Tone.TARGET}, cursor=cell)

    def danger(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        if len(view.bases) < len(SIDES):
            raise Refusal("There is no danger until both Bases are placed.")
        if self._rules.outcome(view):
            raise Refusal("The game is over, and the guns are silent.")
        side = own_side(view, viewer)
        enemy, dice = ENEMY[side], dice_on(self._board, view, ENEMY[side])
        theirs = {stack.at for stack in view.army(enemy)} | set(view.walls_of(enemy))
        lights = {cell: Tone.DANGER for cell in dice if cell not in theirs}
        if named := hexes_named(self._board, view, words):
            count = plural(dice[named[0]], "die", "dice")
            text = f"{enemy.title()} can roll {count} at {named[0]} next turn."
            return Answer(text, lights=lights, cursor=named[0])
        exposed = [
            f"{s.at} ({plural(dice[s.at], 'die', 'dice')})" for s in view.army(side) if dice[s.at]
        ]
        text = (
            f"{enemy.title()} can fire on the * hexes. At risk: {listing(exposed) or 'no stack'}."
        )
        return Answer(text, lights=lights)
