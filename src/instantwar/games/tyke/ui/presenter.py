"""How Tyke's War looks and speaks."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial

from instantwar.core.board import Cell, HexBoard
from instantwar.core.presenter import (
    REMINDERS,
    Presenter,
    Verb,
    Verdict,
    Viewer,
    per_view,
    piece_json,
)
from instantwar.core.rules import DRAW, NEXT, Action, Outcome
from instantwar.core.scene import Scene
from instantwar.core.text import Block, Prose, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.tyke.rules import TykesWar, combat
from instantwar.games.tyke.rules.danger import dice_on
from instantwar.games.tyke.state import (
    ENEMY,
    KINDS,
    MOVE,
    OF_EACH_KIND,
    ORDER,
    RANGE,
    SIDES,
    WALL_HITS,
    WALLS,
    Side,
    Stack,
    State,
)
from instantwar.games.tyke.ui import panel, parse, reminders
from instantwar.games.tyke.ui.drawing import badges, counters
from instantwar.games.tyke.ui.queries import Queries


class _TurnCache:
    """What is the same wherever the cursor is, worked out once for a state."""

    def __init__(self, rules: TykesWar, view: State) -> None:
        self._rules, self.view = rules, view
        self.outcome = rules.outcome(view)
        self.in_play = not (view.in_setup or self.outcome)
        self.able = [s for s in view.stacks if self.in_play and any(rules.orders(view, s))]
        self.dice_at = cache(self._dice_at)

    @cached_property
    def one_pick_orders(self) -> list[Action]:
        """The placings or the spills, whose hexes are lit before anything is picked."""
        listed = self._rules.actions(self.view) if self.view.phase != "orders" else ()
        return [action for action in listed if action != NEXT]

    @cached_property
    def to_go(self) -> dict[str, int]:
        """The steps from each hex to the enemy Base, round the mover's own walls."""
        view, steps = self.view, dict[str, int]()
        goal, walls = view.bases[ENEMY[view.to_act]], view.walls_of(view.to_act)
        for cell, nearer in self._rules.board.flood([goal], walls).items():
            steps[cell] = steps.get(nearer, -1) + 1
        return steps

    def _dice_at(self, side: Side) -> Mapping[str, int]:
        return dice_on(self._rules.board, self.view, ENEMY[side]) if self.in_play else {}


class TykePresenter(Presenter[State]):
    primer = (
        "Bring every piece that you have left into the enemy Base, or destroy them all. West has "
        "capitals and East has not: A3 is 3 artillery, I infantry, M mobile, B9 a Base with 9 at "
        "home, WW a wall. Place your Base and walls on the hexes marked +, or type auto.",
        "Artillery acts first, then infantry, then mobile. Each stack may move and attack, in "
        "either order: pick it, then a + hex or a red target. Or type move 0105 0305 2 mobile to "
        "leave the Base, move 0305 0505, attack 0505 0704. Type next to end your turn.",
        "Each piece rolls a die, and 4 to 6 destroys one enemy. Whoever shoots first has the best "
        "of it, so type danger before you advance. Once an enemy is in your Base, never shoot the "
        "last one outside: that wins them the game.",
    )
    losses = "hits"
    preferences = (REMINDERS,)

    def __init__(self, rules: TykesWar) -> None:
        self._rules = rules
        self._position = per_view(partial(_TurnCache, rules))
        self.verbs = {
            "place": Verb(
                "place base|wall HEX", "Set up: place base 0105, place wall 0403", from_cell=False
            ),
            "move": Verb(
                "move FROM TO [N KIND]", "move 0305 0505; from the Base: move 0105 0305 2 mobile"
            ),
            "attack": Verb(
                "attack FROM TO", "Fire on a stack or wall: attack 0505 0704", Tone.TARGET
            ),
            "spill": Verb(
                "spill HEX", "Give hits left over to another target: spill 0705", Tone.TARGET
            ),
            "next": Verb(
                "next", "End your turn or your placing, or decline a spill", from_cell=False
            ),
        }
        self.queries = Queries(rules).by_name

    def board(self, seat: str | None) -> HexBoard:
        return self._hexes

    @cached_property
    def _hexes(self) -> HexBoard:
        board = self._rules.board
        cells = {
            c: Cell(c, board.terrain[c], neighbours=near) for c, near in board.neighbours.items()
        }
        return HexBoard(board.columns, board.rows, cells)

    def tally(self, view: State) -> dict[str, int]:
        """The games won and drawn in the series, with this one once it is over (Y2)."""
        outcome = self._rules.outcome(view)
        winners = [*self._rules.series, *([outcome.winner] if outcome else [])]
        return {winner: winners.count(winner) for winner in (*SIDES, DRAW)}

    def scene(self, view: State, viewer: Viewer) -> Scene:
        position = self._position(view)
        chosen, playing = panel.chosen_stack(view, viewer), position.in_play
        pointed = position.one_pick_orders if viewer.active else []
        return Scene(
            headline=self._headline(view, position.outcome),
            prompt=self._prompt(position, viewer),
            corner=f"{len(position.able)} can act" if playing else "",
            counters=counters(view, position.able),
            home=view.bases.get(panel.own_side(view, viewer)),
            lights={action[-1]: self.verbs[action[0]].light for action in pointed},
            badges=badges(view, chosen) if chosen and chosen.dice and not view.spill else {},
            panel=panel.lines(
                self._rules, view, viewer, position.dice_at(panel.own_side(view, viewer))
            ),
        )

    def _headline(self, view: State, outcome: Outcome | None) -> tuple[str, ...]:
        if outcome:
            doing = "Drawn" if outcome.winner == DRAW else f"{outcome.winner.title()} wins"
        else:
            task = "place" if view.in_setup else "spill" if view.spill else "move"
            doing = f"{view.to_act.title()} to {task}"
        tally = self.tally(view)
        drawn = f" ={tally[DRAW]}" if tally[DRAW] else ""
        series = f"Series W{tally['west']} E{tally['east']}{drawn}"
        return "Set-up" if view.in_setup else f"Turn {view.turn}", doing, series

    def _prompt(self, position: _TurnCache, viewer: Viewer) -> str:
        view, able = position.view, position.able
        if position.outcome:
            return "Type new for the next game of the series, or score."
        if not viewer.active:
            return f"{view.to_act.title()} is {'setting up' if view.in_setup else 'moving'}."
        if view.in_setup:
            return _setup_prompt(view, bool(position.one_pick_orders))
        if warning := _straggler_warning(view, panel.chosen_stack(view, viewer)):
            return warning
        if view.spill:
            hits = plural(view.spill.hits, "hit")
            return f"{hits} left over: pick a target, or type next to decline."
        picked = [stack for stack in able if viewer.picks[:1] == (stack.at,)]
        if picked and view.is_at_home(picked[0]):
            if viewer.picks[1:]:
                return "Choose which pieces go, and how many."
            return "Pick a + hex, then which pieces leave the Base for it."
        if picked:
            return self._chosen_prompt(view, picked[0], able)
        if not able:
            return "No stack can do more. Type next to end the turn."
        kinds = ", then ".join(kind for kind in ORDER if any(s.kind == kind for s in able))
        base = " or the Base" if any(map(view.is_at_home, able)) else ""
        return f"{kinds.capitalize()}: pick a stack{base}, or type next."

    def _chosen_prompt(self, view: State, stack: Stack, able: list[Stack]) -> str:
        verbs = [order[0] for order in self._rules.orders(view, stack) if len(order) == 3]
        moves, aims = (
            plural(verbs.count("move"), "hex", "hexes"),
            plural(verbs.count("attack"), "target"),
        )
        text = f"{stack.count} {stack.kind}: {moves} in reach, {aims}."
        waiting = [k for k in ORDER[: ORDER.index(stack.kind)] if any(s.kind == k for s in able)]
        return f"{text} This ends the {waiting[0]}'s turn." if waiting else text

    def card(self, view: State, viewer: Viewer) -> Sequence[Block]:
        opening = self._rules.opening
        rows: list[list[object]] = [["Piece", "West", "East", "Move", "Range", "Hits for a wall"]]
        for kind in ORDER:
            counts = (
                sum(s.count for s in opening.army(side) if s.kind == kind)
                if opening
                else OF_EACH_KIND
                for side in SIDES
            )
            rows.append(
                [f"{kind[0].upper()} {kind}", *counts, MOVE[kind], RANGE[kind], WALL_HITS[kind]]
            )
        quiet = plural(self._rules.quiet_limit, "quiet turn")
        return [
            *table(rows, "<>>>>>"),
            (),
            Prose(
                "Artillery, then infantry, then mobile. Each stack moves once and attacks once, "
                "with a die for each piece; 4 to 6 hits.",
                lead="A turn  ",
            ),
            Prose(
                "Have all your remaining pieces in the enemy Base, or destroy all of theirs. After "
                f"{quiet}, more pieces in the enemy Base wins, then more in the enemy's half.",
                lead="To win  ",
            ),
            Prose(self._series(view), lead="Series  "),
        ]

    def _series(self, view: State) -> str:
        tally = self.tally(view)
        number = len(self._rules.series) + 1
        drawn = f", {tally[DRAW]} drawn" if tally[DRAW] else ""
        return f"West {tally['west']}, East {tally['east']}{drawn}. This is game {number}."

    def score(self, view: State, viewer: Viewer) -> Sequence[Block]:
        rules = self._rules
        rows: list[list[object]] = [
            ["", "Pieces", "At home", "In enemy half", "In enemy Base", "Walls"]
        ]
        for side in SIDES:
            places = view.at_home(side), rules.board.across(view, side), view.entered(side)
            rows.append([side.title(), view.pieces(side), *places, len(view.walls_of(side))])
        blocks: list[Block] = [*table(rows, "<>>>>>"), (), line(f"Series: {self._series(view)}")]
        if not view.in_setup and not rules.outcome(view):
            leader, why = rules.tie_break(view)
            ending = "it is drawn" if leader == DRAW else f"{leader.title()} wins"
            turns = plural(panel.turns_left(rules, view), "more quiet turn")
            blocks.append(Prose(f"After {turns} like this {ending}, {why} (Y18)."))
        return blocks

    def verdict(self, view: State, outcome: Outcome, team: str) -> Verdict:
        if outcome.winner != team:
            return super().verdict(view, outcome, team)
        left = sum(stack.count for stack in view.stacks if stack.side == team)
        return Verdict(max(1, left), f"victory with {plural(left, 'piece')} left")

    def report(self, view: State, viewer: Viewer) -> dict[str, object]:
        return {
            "pieces": [
                *(piece_json(s.side, s.kind, s.at, s.count) for s in view.stacks),
                *(piece_json(side, "base", cell) for side, cell in view.bases.items()),
                *(piece_json(side, "wall", cell) for cell, side in view.walls.items()),
            ],
            "acting": view.acting,
            "dice": list(view.dice),
            "hits": view.spill.hits if view.spill else 0,
            "series": self.tally(view),
        }

    def spell(self, view: State, words: Sequence[str]) -> Action:
        return parse.spell(self._rules.board, view, words)

    def expand(self, view: State, order: Action) -> Sequence[Action]:
        if order[:2] == ("place", "wall") and order[3:]:
            return [("place", "wall", cell) for cell in order[2:]]
        if len(order) == 3 and order[0] == "move" and order[1] == view.bases.get(view.to_act):
            ways = [way for way in self._rules.actions(view, order) if way[:3] == order]
            if len({way[-1] for way in ways}) == 1:  # only one kind can go there, so all of it does
                return (max(ways),)
        return (order,)

    def vocabulary(self, view: State) -> Sequence[str]:
        return () if view.in_setup else ("base", "home")

    def reminder(self, view: State, action: Action, viewer: Viewer) -> str:
        return reminders.reminder(view, action, self._position(view).able)

    def rank_start(self, view: State, viewer: Viewer, cell: str) -> int:
        """In the order of the kinds, from below 0 so that Tab begins again from anywhere else."""
        kinds = [ORDER.index(stack.kind) for stack in self._position(view).able if stack.at == cell]
        return -1 - min(kinds, default=-1)

    def caption(self, action: Action) -> str:
        match action:
            case ("move", _, cell, count, kind):
                return f"Send {count} {kind} to {cell}"
            case ("move", _, cell):
                return f"Send the whole stack to {cell}"
        return super().caption(action)

    def rank_target(self, view: State, action: Action) -> float:
        """A target by its size. A move by the kind whose turn is first, and the way left to go."""
        if action[0] == "move":
            position, cell = self._position(view), action[2]
            later = ORDER.index(KINDS[action[4]]) if action[3:] else 0
            danger = position.dice_at(view.to_act).get(cell, 0)
            return -1000 * later - position.to_go.get(cell, 0) - danger / 2
        target = view.in_the_field().get(action[-1]) if action[0] in ("attack", "spill") else None
        if target is None:
            return 0.0
        return -1.0 if view.hands_them_the_game(target, OF_EACH_KIND) else target.count


def _setup_prompt(view: State, can_place: bool) -> str:
    if not can_place:
        return "Type next to go on, or undo to change it."
    if view.phase == "base":
        return "Pick a + hex for your Base, or type place base HEX, or auto."
    left = plural(WALLS - len(view.walls_of(view.to_act)), "wall")
    return f"{left} to place: pick a + hex, or type place wall HEX, or auto."


def _straggler_warning(view: State, chosen: Stack | None) -> str:
    if chosen is None:
        return ""
    hits, stacks = view.spill.hits if view.spill else chosen.dice, view.in_the_field()
    for cell in combat.targets(view, chosen, walls=False):
        if view.hands_them_the_game(stacks[cell], hits):
            decline = " Type next to decline." if view.spill else ""
            return f"Beware: destroy {cell} and {stacks[cell].side.title()} wins (Y16).{decline}"
    return ""
