"""Alpha-beta over an appraisal. A score is what the side to move has gained since the root.

This is the hot loop. It moves pieces in place, and keeps each side's points as a set in one number.
"""

from instantwar.core.bots import Budget
from instantwar.games.junqi.board import (
    BLOCKERS,
    CAMPS,
    LINKS,
    POINTS,
    REACH,
    engineer_reach,
    members,
    set_of,
)
from instantwar.games.junqi.bots.appraisal import OURS, THEIRS, VICTORY, Appraisal
from instantwar.games.junqi.bots.pull import Pull
from instantwar.games.junqi.combat import locked
from instantwar.games.junqi.pieces import ENGINEER
from instantwar.games.junqi.state import Result

# What it gains at once, the piece, its destination, and the result if it is an attack.
Try = tuple[float, int, int, Result | None]

INFINITY = 10 * VICTORY
_GONE = len(POINTS)  # the place of a piece that has fallen
_BLOCKERS = (*BLOCKERS, 0)
_NOWHERE = {0: 0}
_LONGEST_EXCHANGE = 4
_BATCH = 16  # nodes between two words with the budget


class OutOfNodes(Exception):
    """The budget is spent. The search that raised it cannot be used again."""


class Search:
    def __init__(self, appraisal: Appraisal, pulls: dict[int, Pull], budget: Budget) -> None:
        self.may_stop = False
        self._appraisal, self._pulls, self._budget = appraisal, pulls, budget
        self._nodes = 0
        self._board = list(appraisal.view.board)
        self._place = [appraisal.place.get(piece, _GONE) for piece in POINTS]
        self._down = set_of(appraisal.view.face_down)
        self._reach = [_NOWHERE if locked(at, appraisal.settings) else REACH[at] for at in POINTS]
        self._reach.append(_NOWHERE)
        self._movers = [
            [(piece, appraisal.kind[piece] == ENGINEER) for piece in side]
            for side in appraisal.movers
        ]
        self._beside_flag = [0 if flag is None else LINKS[flag] for flag in appraisal.flags]
        self._refutations: dict[int, tuple[int, int]] = {}  # the last, by depth and side

    def opening(self, start: int, end: int, result: Result | None = None) -> Try | None:
        """One of our moves at the root; None for an attack that is sure to lose."""
        piece = self._board[start]
        if not self._appraisal.held[THEIRS] >> end & 1:
            return self._pulls[piece][end] - self._pulls[piece][start], piece, end, None
        return self._attack(piece, end)

    def value(self, move: Try | None, depth: int, alpha: float) -> float:
        """Our score after a move, or a pass, and `depth` more plies. At most `alpha` is a bound."""
        ours, theirs = self._appraisal.held
        if move is None:
            return -self._search(THEIRS, theirs, ours, depth, 0.0, -INFINITY, -alpha, False)
        return self._after(move, OURS, ours, theirs, depth, 0.0, alpha, INFINITY)

    def _after(
        self,
        move: Try,
        side: int,
        own: int,
        other: int,
        depth: int,
        score: float,
        alpha: float,
        beta: float,
    ) -> float:
        gain, piece, end, result = move
        if gain >= VICTORY:
            return VICTORY + depth
        board, place = self._board, self._place
        start, defender = place[piece], board[end]
        own ^= 1 << start
        if result is None or result == "WIN":
            own |= 1 << end
            board[end], place[piece] = piece, end
        else:
            place[piece] = _GONE
        if result is not None and result != "LOSS":
            other ^= 1 << end
            place[defender] = _GONE
        if depth > 0:
            value = self._search(1 - side, other, own, depth, -score - gain, -beta, -alpha, True)
        else:
            value = self._exchange(1 - side, other, own, depth, -score - gain, -beta, -alpha)
        board[end], place[piece] = defender, start
        board[start] = piece
        if result is not None:
            place[defender] = end
        return -value

    def _search(
        self,
        side: int,
        own: int,
        other: int,
        depth: int,
        score: float,
        alpha: float,
        beta: float,
        may_pass: bool,
    ) -> float:
        if depth <= 0:
            return self._exchange(side, own, other, depth, score, alpha, beta)
        self._count()
        best = -VICTORY - depth  # with no move, the game is lost
        if may_pass and (score >= beta or (self._down and score > alpha)):
            # If doing nothing is good enough, so is some move. A flip is much like doing nothing.
            passed = -self._search(
                1 - side,
                other,
                own,
                depth - 2,
                -score,
                -beta,
                -max(alpha, beta - 0.01 if not self._down else alpha),
                False,
            )
            if passed >= beta:
                return passed
            if self._down:
                best = passed
        elif self._down:
            best = min(score, alpha)
        attacks = self._attacks(side, own, other)
        for move in attacks:
            if move[0] > 0 and best < beta:
                best = max(
                    best,
                    self._after(move, side, own, other, depth - 1, score, max(alpha, best), beta),
                )
        if best >= beta:
            return best
        quiet = self._quiet(side, own | other, depth)
        for number, move in enumerate(quiet + [move for move in attacks if move[0] <= 0]):
            floor = alpha if alpha > best else best
            if depth == 1 and score + move[0] <= floor:  # the reply can only make it worse
                best = max(best, score + move[0])
                if number:
                    break
                continue
            value = self._after(move, side, own, other, depth - 1, score, floor, beta)
            if value > best:
                best = value
                if best >= beta:
                    self._refutations[2 * depth + side] = move[1:3]
                    break
        return best

    def _exchange(
        self, side: int, own: int, other: int, depth: int, score: float, alpha: float, beta: float
    ) -> float:
        """Play out the profitable attacks, so that no score is taken in the middle of a fight."""
        besieged = other & self._beside_flag[side] and self._flag_falls(side, other)
        best = -VICTORY if besieged else score
        if best >= beta or depth < -_LONGEST_EXCHANGE:
            return best
        self._count()
        for move in self._attacks(side, own, other):
            floor = alpha if alpha > best else best
            if score + move[0] <= floor and not (
                besieged or self._beside_flag[1 - side] >> move[2] & 1
            ):
                best = max(best, score + move[0])
                continue
            value = self._after(move, side, own, other, depth - 1, score, floor, beta)
            if value > best:
                best = value
                if best >= beta:
                    break
        return best

    def _flag_falls(self, side: int, other: int) -> bool:
        appraisal = self._appraisal
        beside = (self._board[point] for point in members(other & self._beside_flag[side]))
        return any(
            piece in self._pulls and appraisal.may_take_flag(1 - side, appraisal.kind[piece])
            for piece in beside
        )

    def _attacks(self, side: int, own: int, other: int) -> list[Try]:
        """The best first."""
        taken, prey, found = own | other | self._down, other & ~CAMPS, []
        place, reach = self._place, self._reach
        for piece, engineer in self._movers[side]:
            start = place[piece]
            targets = reach[start][taken & _BLOCKERS[start]]
            if engineer and targets:
                targets = engineer_reach(start, taken)
            if targets & prey:
                for end in members(targets & prey):
                    if move := self._attack(piece, end):
                        found.append(move)
        found.sort(reverse=True)
        return found

    def _attack(self, piece: int, end: int) -> Try | None:
        defender = self._board[end]
        prospect = self._appraisal.prospect(piece, defender, end)
        if prospect is None:
            return None
        gain, result = prospect
        if gain < VICTORY:
            # A piece that falls gives back what it has gained by moving since the root.
            pull, origin = self._pulls[piece], self._appraisal.place
            gain += pull[end if result == "WIN" else origin[piece]] - pull[self._place[piece]]
            if result != "LOSS" and origin[defender] != end:
                gain += self._pulls[defender][end] - self._pulls[defender][origin[defender]]
        return gain, piece, end, result

    def _quiet(self, side: int, taken: int, depth: int) -> list[Try]:
        """The last refutation first, and then the best."""
        taken |= self._down
        found: list[Try] = []
        first: list[Try] = []
        favourite, goal = self._refutations.get(2 * depth + side, (_GONE, 0))
        for piece, engineer in self._movers[side]:
            start = self._place[piece]
            ends = self._reach[start][taken & _BLOCKERS[start]]
            if engineer and ends:
                ends = engineer_reach(start, taken)
            if ends := ends & ~taken:
                pull = self._pulls[piece]
                here = pull[start]
                if piece == favourite and ends >> goal & 1:
                    first.append((pull[goal] - here, piece, goal, None))
                    ends ^= 1 << goal
                found += [(pull[end] - here, piece, end, None) for end in members(ends)]
        found.sort(reverse=True)
        return first + found

    def _count(self) -> None:
        self._nodes += 1
        if not self._nodes % _BATCH and not self._budget.spend(_BATCH) and self.may_stop:
            raise OutOfNodes
