"""A position as one side sizes it up: what the pieces are, and what each is worth.

`OURS` and `THEIRS` index whatever is kept for both sides.
"""

from operator import mul

from instantwar.games.junqi.board import HQS, LINKS, STEPS, members
from instantwar.games.junqi.bots.beliefs import believe
from instantwar.games.junqi.bots.weights import Weights
from instantwar.games.junqi.bots.worth import gains, results, worths
from instantwar.games.junqi.pieces import COLOUR, FLAG, KIND, KINDS, MINE, MOVERS, UNKNOWN
from instantwar.games.junqi.rules import JunqiRules
from instantwar.games.junqi.rules.combat import flag_protection, locked
from instantwar.games.junqi.rules.deduction import Chances
from instantwar.games.junqi.state import EMPTY, State

OURS, THEIRS = 0, 1
VICTORY = 10_000.0

_USUAL_LIMIT = 70
_MENACE = (0.0, 60.0, 22.0, 8.0, 3.0)  # of an enemy piece, by its steps from our flag


class Appraisal:
    def __init__(
        self, view: State, colour: int, rules: JunqiRules, shrewd: bool, weights: Weights
    ) -> None:
        self.view, self.settings, self.colour = view, rules.settings, colour
        self.weights = weights
        self.fought = {piece for fight in view.fights for piece in (fight.attacker, fight.defender)}
        self.kind = [KIND[label] for label in view.pieces]
        self.side = [COLOUR[label] ^ colour for label in view.pieces]
        self.place: dict[int, int] = {}  # of each piece that is face up
        self.hidden: dict[int, Chances] = {}
        self.held = [0, 0]  # the points of each side's pieces
        self.movers: tuple[list[int], list[int]] = ([], [])
        self.flags: list[int | None] = [None, None]  # the point of each, if it is known
        self._may_take_flag: dict[tuple[int, int], bool] = {}
        self.beliefs = believe(view, 1 - colour, rules, shrewd)
        self.counts = counts = self._muster()
        self.doors = [self._doors(side) for side in (OURS, THEIRS)]
        self.worths = worths(counts[OURS], counts[THEIRS], self.settings, weights)
        ours, theirs = (sum(map(mul, counts[n][1:], self.worths[n][1:])) for n in (OURS, THEIRS))
        self.lead = ours - theirs
        self.worths[THEIRS][:] = [weights.greed * worth for worth in self.worths[THEIRS]]
        self.gains = gains(*self.worths, self.settings), gains(*self.worths[::-1], self.settings)
        self._results = results(self.settings)
        self.extra = {piece: self._situation(piece, at) for piece, at in self.place.items()}
        self.staleness = min(1.0, len(view.quiet) / (self.settings.quiet_limit or _USUAL_LIMIT))
        # As a draw comes nearer, the side that is ahead pays more and more for a fight.
        self.zeal = min(weights.zeal, max(0.0, self.lead + weights.ambition)) * self.staleness**2
        self.zeal += weights.curiosity * bool(self.hidden)

    def _muster(self) -> list[list[float]]:
        """Sort the pieces, and count those of each kind that are still in the game."""
        counts = [[0.0 for _ in KINDS], [0.0 for _ in KINDS]]
        down = set(self.view.face_down)
        for point, piece in enumerate(self.view.board):
            if piece == EMPTY or piece in down:
                continue
            side, chances = self.side[piece], self.beliefs.get(piece)
            if chances and max(chances) > 0.999:
                self.kind[piece] = chances.index(max(chances))
            elif chances:
                self.hidden[piece] = chances
            kind, free = self.kind[piece], not locked(point, self.settings)
            self.place[piece] = point
            self.held[side] |= 1 << point
            if kind == FLAG:
                self.flags[side] = point
            elif kind == UNKNOWN and free:
                counts[side] = [
                    n + p for n, p in zip(counts[side], self.hidden[piece], strict=True)
                ]
            elif free or kind == MINE:
                counts[side][kind] += 1
            if free and (kind in MOVERS or (kind == UNKNOWN and self.hidden[piece][MINE] < 0.7)):
                self.movers[side].append(piece)
        for label in self.view.unturned() if down else ():
            counts[COLOUR[label] ^ self.colour][KIND[label]] += 1
        return counts

    def _doors(self, side: int) -> int:
        """The points beside a side's flag, if it is known and some enemy may take it."""
        flag = self.flags[side]
        if flag is None or not any(self.may_take_flag(1 - side, kind) for kind in MOVERS):
            return 0
        return LINKS[flag]

    def worth(self, piece: int) -> float:
        worth = self.worths[self.side[piece]]
        if piece in self.hidden:
            return float(sum(map(mul, self.hidden[piece], worth)))
        return worth[self.kind[piece]]

    def _situation(self, piece: int, point: int) -> float:
        """What a piece is worth beyond its kind, for standing where it does."""
        side, kind = self.side[piece], self.kind[piece]
        chances = self.hidden.get(piece)
        if locked(point, self.settings):
            if chances:
                return -0.9 * sum(chances[k] * self.worths[side][k] for k in MOVERS)
            return -0.9 * self.worth(piece) if kind in MOVERS else 0.0
        extra, own, other = 0.0, self.flags[side], self.flags[1 - side]
        if own is not None and STEPS[own][point] == 1:
            extra += self.weights.guard * (chances[MINE] if chances else kind == MINE)
        if side == THEIRS:
            extra += self.weights.in_the_way * self.door_chance(point)
        if side == THEIRS and other is not None and STEPS[other][point] < len(_MENACE):
            extra += self.weights.menace * self.menace(piece) * _MENACE[STEPS[other][point]]
        return extra

    def door_chance(self, point: int) -> float:
        """The chance that a point is beside the enemy's flag."""
        return sum(map(self.flag_chance, members(LINKS[point] & self.held[THEIRS])))

    def flag_chance(self, point: int) -> float:
        piece = self.view.board[point]
        return self.hidden[piece][FLAG] if piece in self.hidden else self.kind[piece] == FLAG

    def menace(self, piece: int) -> float:
        """How much an enemy piece is to be feared near our flag, from 0 to 1."""
        kind = self.kind[piece]
        if kind == UNKNOWN:
            return 1.0 - self.hidden[piece][MINE] - self.hidden[piece][FLAG]
        return float(kind in MOVERS and self.may_take_flag(THEIRS, kind))

    def may_take_flag(self, side: int, kind: int) -> bool:
        if (side, kind) not in self._may_take_flag:
            owner = 1 - (side ^ self.colour)
            barred = flag_protection(self.view, kind, owner, self.settings)
            self._may_take_flag[side, kind] = not barred
        return self._may_take_flag[side, kind]

    def appeal(self, kind: int, defender: int) -> float:
        """Roughly what one of our kinds would gain by reaching an enemy piece. It is quick."""
        row, at = self.gains[OURS][kind], self.place[defender]
        if defender in self.hidden:
            gain = sum(map(mul, self.hidden[defender], row)) + self.extra[defender]
        else:
            other = self.kind[defender]
            if other == FLAG:
                return row[FLAG] if self.may_take_flag(OURS, kind) else 0.0
            if self._results[kind][other] == "LOSS" or self._is_safe(other, at):
                return 0.0
            gain = row[other] + self.extra[defender]
        return gain + self.zeal - (self.worths[OURS][kind] if locked(at, self.settings) else 0.0)

    def _is_safe(self, kind: int, point: int) -> bool:
        return self.settings.hq_safe and bool(HQS >> point & 1) and kind in MOVERS
