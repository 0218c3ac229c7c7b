"""Alpha-beta over an appraisal. A score is what the side to move has gained since the root.

This is the hot loop. It moves pieces in place, and keeps each side's points as a set in one number:
`own` for the side to move, and `other`. A door is a point beside a flag.
"""

from collections.abc import Iterator

from instantwar.core.bots import Budget
from instantwar.games.junqi.board import (
    BLOCKERS,
    CAMPS,
    HQS,
    POINTS,
    REACH,
    engineer_reach,
    members,
    set_of,
)
from instantwar.games.junqi.bots.evaluate import OURS, THEIRS, VICTORY, Appraisal
from instantwar.games.junqi.bots.prospects import Prospect, Prospects
from instantwar.games.junqi.bots.pull import Pull
from instantwar.games.junqi.pieces import ENGINEER
from instantwar.games.junqi.rules.combat import locked
from instantwar.games.junqi.state import EMPTY

# A move: what it gains at once, the piece, its destination, and for an attack what comes of it.
Try = tuple[float, int, int, Prospect | None]

INFINITY = 10 * VICTORY
_GONE = len(POINTS)  # the place of a piece that has fallen
_BLOCKERS = (*BLOCKERS, 0)
_NOWHERE = {0: 0}
_LONGEST_EXCHANGE = 4
_HAIR = 0.01  # a window of scores too narrow to hold one
_SURE = 0.97  # an attack with a lower chance is a gamble
_WINDFALL = 60.0  # the most that we expect to gain after a fight, beyond the fight itself
_URGENCY = 1.5  # the part of the stakes that is added for an end at once
_REPRIEVE = 0.75  # the part of the addition that is left one ply later
_BATCH = 16  # nodes between two words with the budget


class OutOfNodes(Exception):
    """The budget is spent. The search that raised it cannot be used again."""


class Search:
    def __init__(
        self, appraisal: Appraisal, prospects: Prospects, pulls: dict[int, Pull], budget: Budget
    ) -> None:
        self.may_stop = False  # the first pass is always finished
        self._appraisal, self._pulls, self._budget = appraisal, pulls, budget
        self._prospects = prospects
        self.stakes = appraisal.weights.stakes if appraisal.hidden else VICTORY
        self._nodes = self._horizon = 0
        self._beaten = [0 for _ in POINTS]  # by piece: the rank that it has outlived
        self._board = list(appraisal.view.board)
        self._place = [appraisal.place.get(piece, _GONE) for piece in POINTS]
        self._down = set_of(appraisal.view.face_down)
        self._reach = [_NOWHERE if locked(at, appraisal.settings) else REACH[at] for at in POINTS]
        self._reach.append(_NOWHERE)
        self._movers = [
            [(piece, appraisal.kind[piece] == ENGINEER) for piece in side]
            for side in appraisal.movers
        ]
        self._doors = appraisal.doors
        # The enemy's flag may be unknown, but then it is on a headquarters.
        self._flags = [HQS if flag is None else 1 << flag for flag in appraisal.flags]
        self._known: dict[tuple[int, ...], Try | None] = {}
        self._gists: dict[tuple[int, int, int, tuple[int, int]], Prospect | None] = {}
        self._refutations: dict[int, tuple[int, int]] = {}  # the last, by depth and side

    def outcomes(self, start: int, end: int) -> list[tuple[float, Try]]:
        """What one of our moves may come to, with the chances. A sure loss comes to nothing."""
        piece, defender = self._board[start], self._board[end]
        if defender == EMPTY:
            return [(1.0, self._step(piece, end))]
        outcomes = self._prospects.outcomes(piece, defender, end)
        return [(each.chance, self._fight(piece, end, each)) for each in outcomes]

    def value(self, outcomes: list[tuple[float, Try]], depth: int, alpha: float) -> float:
        """Our average score after a move, or with no outcomes a pass, and `depth` more plies.

        A score of `alpha` or less is only a bound.
        """
        ours, theirs = self._appraisal.held
        self._horizon = depth
        if not outcomes:
            return -self._search(THEIRS, theirs, ours, depth, 0.0, -INFINITY, -alpha, False)
        if len(outcomes) == 1:
            return self._after(outcomes[0][1], OURS, ours, theirs, depth, 0.0, alpha, INFINITY)
        total, hope = 0.0, sum(chance * (move[0] + _WINDFALL) for chance, move in outcomes)
        for chance, move in sorted(outcomes, key=lambda outcome: -outcome[0]):
            hope -= chance * (move[0] + _WINDFALL)
            needed = (alpha - total - hope) / chance
            value = self._after(move, OURS, ours, theirs, depth, 0.0, needed, INFINITY)
            if value <= needed:
                return total + hope + chance * value
            total += chance * value
        return total

    def _victory(self, depth: int) -> float:
        """What a win counts for, and a loss against: the sooner, the more.

        Sure moves and gambles share this one scale, or a gamble would be a way to hide from a loss.
        """
        return self.stakes * (1 + _URGENCY * _REPRIEVE ** (self._horizon - depth))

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
        """Make a move, search on from it, and take it back."""
        gain, piece, end, fight = move
        if gain >= VICTORY:
            return self._victory(depth)
        board, place, beaten = self._board, self._place, self._beaten
        start, defender = place[piece], board[end]
        own ^= 1 << start
        if fight is None or fight.result == "WIN":
            own |= 1 << end
            board[end], place[piece] = piece, end
        else:
            place[piece] = _GONE
        if fight:
            survivor = board[end]
            before, beaten[survivor] = beaten[survivor], max(beaten[survivor], fight.beaten)
            if fight.result != "LOSS":
                other ^= 1 << end
                place[defender] = _GONE
        if depth > 0:
            value = self._search(1 - side, other, own, depth, -score - gain, -beta, -alpha, True)
        else:
            value = self._exchange(1 - side, other, own, depth, -score - gain, -beta, -alpha)
        board[end], place[piece] = defender, start
        board[start] = piece
        if fight:
            place[defender], beaten[survivor] = end, before
        return -value

    def _gamble(
        self,
        move: Try,
        side: int,
        own: int,
        other: int,
        depth: int,
        score: float,
        alpha: float,
        beta: float,
        best: float,
    ) -> float:
        """An attack that only may succeed adds its chance of doing better than the best so far."""
        chance = move[3].chance if move[3] else 1.0
        needed, enough = (best + (bound - best) / chance for bound in (max(alpha, best), beta))
        if needed >= self._victory(depth):
            return best
        value = self._after(move, side, own, other, depth, score, needed, enough)
        return best + chance * (value - best) if value > needed else best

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
        best = min(score, alpha) if self._down else -self._victory(depth)  # J36 d
        # If doing nothing is good enough, so is some move. And a flip is much like doing nothing.
        enough = alpha if self._down else beta - _HAIR
        if may_pass and score > enough:
            passed = -self._search(1 - side, other, own, depth - 2, -score, -beta, -enough, False)
            if passed >= beta:
                return passed
            best = passed if self._down else best
        for move in self._moves(side, own, other, depth):
            floor = alpha if alpha > best else best
            if depth == 1 and score + move[0] <= floor and not self._doors[1 - side] >> move[2] & 1:
                best = max(best, score + move[0])  # the reply can only make it worse
                continue
            if move[3] and move[3].chance < _SURE:
                value = self._gamble(move, side, own, other, depth - 1, score, alpha, beta, best)
            else:
                value = self._after(move, side, own, other, depth - 1, score, floor, beta)
            if value > best:
                best = value
                if best >= beta:
                    self._refutations[2 * depth + side] = move[1:3]
                    break
        return best

    def _moves(self, side: int, own: int, other: int, depth: int) -> Iterator[Try]:
        """The likeliest first. A good attack often ends the search before the rest is listed."""
        forcing = self._forcing(side, own, other)
        sure = [move for move in forcing if move[0] > 0 and move[3] and move[3].chance >= _SURE]
        yield from sure
        yield from self._quiet(side, own | other, depth)
        yield from (move for move in forcing if move not in sure)

    def _exchange(
        self, side: int, own: int, other: int, depth: int, score: float, alpha: float, beta: float
    ) -> float:
        """Play out the forcing moves, so that no score is taken in the middle of a fight."""
        besieged = other & self._doors[side] and self._flag_falls(side, other)
        best = -self._victory(depth - 2) if besieged else score
        if best >= beta or (depth < -_LONGEST_EXCHANGE and not besieged):
            return best
        self._count()
        urgent = self._doors[1 - side] | self._flags[1 - side]
        for move in self._forcing(side, own, other):
            floor = alpha if alpha > best else best
            if besieged and not (other & self._doors[side] | self._flags[1 - side]) >> move[2] & 1:
                continue
            if score + move[0] <= floor and not urgent >> move[2] & 1:
                best = max(best, score + move[0])
                continue
            if move[3] and move[3].chance < _SURE:
                value = self._gamble(move, side, own, other, depth - 1, score, alpha, beta, best)
            else:
                value = self._after(move, side, own, other, depth - 1, score, floor, beta)
            if value > best:
                best = value
                if best >= beta:
                    break
        return best

    def _flag_falls(self, side: int, other: int) -> bool:
        appraisal = self._appraisal
        beside = (self._board[point] for point in members(other & self._doors[side]))
        return any(
            piece in self._pulls and appraisal.may_take_flag(1 - side, appraisal.kind[piece])
            for piece in beside
        )

    def _forcing(self, side: int, own: int, other: int) -> list[Try]:
        """The attacks, and the steps to a point beside the enemy's flag. The best come first."""
        taken, found = own | other | self._down, []
        prey = other & ~CAMPS | self._doors[1 - side] & ~taken
        board, place, reach, known = self._board, self._place, self._reach, self._known
        beaten = self._beaten
        for piece, engineer in self._movers[side]:
            start = place[piece]
            targets = reach[start][taken & _BLOCKERS[start]]
            if engineer and targets:
                targets = engineer_reach(start, taken)
            if targets & prey:
                for end in members(targets & prey):
                    defender = board[end] if other >> end & 1 else EMPTY
                    key = piece, start, defender, end, beaten[piece], beaten[defender]
                    if key not in known:
                        known[key] = (self._step if defender == EMPTY else self._attack)(piece, end)
                    if move := known[key]:
                        found.append(move)
        found.sort(reverse=True)
        return found

    def _step(self, piece: int, end: int) -> Try:
        pull = self._pulls[piece]
        return pull[end] - pull[self._place[piece]], piece, end, None

    def _attack(self, piece: int, end: int) -> Try | None:
        defender = self._board[end]
        key = piece, defender, end, (self._beaten[piece], self._beaten[defender])
        if key not in self._gists:
            self._gists[key] = self._prospects.gist(*key)
        gist = self._gists[key]
        return gist and self._fight(piece, end, gist)

    def _fight(self, piece: int, end: int, fight: Prospect) -> Try:
        defender, gain = self._board[end], fight.gain
        if gain < VICTORY:
            # A piece that falls gives back what it has gained by moving since the root.
            pull, origin = self._pulls[piece], self._appraisal.place
            gain += pull[end if fight.result == "WIN" else origin[piece]] - pull[self._place[piece]]
            if fight.result != "LOSS" and origin[defender] != end:
                gain += self._pulls[defender][end] - self._pulls[defender][origin[defender]]
        return gain, piece, end, fight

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
            if ends := ends & ~(taken | self._doors[1 - side]):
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
