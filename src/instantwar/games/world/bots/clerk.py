"""Writing plans out as orders. Each is tried on the rules first, so none can be illegal."""

from collections import Counter
from collections.abc import Iterable, Sequence

from instantwar.core.dice import D6
from instantwar.core.errors import Refusal
from instantwar.core.rules import NEXT, Action
from instantwar.games.world.bots.deployment import Posting
from instantwar.games.world.bots.forecast import ACC, ARM, BAT
from instantwar.games.world.bots.position import AIRCRAFT, SHIPS, TROOPS, Position, Squad
from instantwar.games.world.bots.shipping import Voyage
from instantwar.games.world.bots.sizing import Attack
from instantwar.games.world.rules import decisions, turn
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import State
from instantwar.games.world.units import LOSS_ORDER, TRANSPORT
from instantwar.games.world.war import War


class _Misses:
    """What follows a roll is dropped and planned again, so any face will do."""

    def roll(
        self, seat: str, label: str, count: int = 1, faces: Sequence[int] = D6
    ) -> tuple[int, ...]:
        return (5,) * count

    def secret(self, label: str, below: int) -> int:
        return 0


class Clerk:
    """It takes the orders of one phase, outside combat."""

    def __init__(self, war: War, state: State) -> None:
        self._war = war
        self._verbs = decisions.DECISIONS[turn.decision(war, state)].orders
        self.state = state
        self.actions: list[Action] = []

    def order(self, *words: str | int) -> bool:
        """Write an order down, if it is legal after those before it."""
        action = tuple(str(word) for word in words if word != "")
        play = Play(self._war, self.state, _Misses())
        try:
            self._verbs[action[0]](play, action)
        except Refusal:
            return False
        self.state = play.state
        self.actions.append(action)
        return True

    def closed(self) -> tuple[Action, ...]:
        return (*self.actions, NEXT)

    def attack(self, position: Position, attack: Attack) -> None:
        if attack.back:
            origin = position.squads[attack.picks[0].squad].area
            self.order("move", origin, attack.back, 1, LOSS_ORDER[ARM], "via", attack.target)
            return
        moves: Counter[tuple[int, str]] = Counter()
        for pick in attack.picks:
            if pick.voyage:
                self._sail(position.squads[pick.ship], pick.voyage)
            else:
                moves[pick.squad, pick.way] += pick.number
        for (index, way), number in moves.items():
            squad = position.squads[index]
            target = way if squad.kind == BAT and way else attack.target
            via = ("via", way) if squad.kind == ARM and way else ()
            if squad.area != target or squad.kind in AIRCRAFT:
                self.order("move", squad.area, target, number, LOSS_ORDER[squad.kind], *via)

    def _sail(self, ship: Squad, voyage: Voyage) -> None:
        load = (voyage.troops, LOSS_ORDER[voyage.kind], ship.name)
        course, here = voyage.course, ship.area
        if voyage.source and voyage.shore:
            via = ("via", *course[1:]) if len(course) > 1 else ()
            self.order("move", voyage.source, voyage.shore, *load, *via)
            return
        if voyage.source:
            coast = self._war.board.areas[voyage.source].sea
            port = max(step for step, zone in enumerate(course) if zone in coast)
            here = self._steam(ship, course[: port + 1])
            self.order("move", voyage.source, here, *load)
            course = course[port:]
        here = self._steam(ship, course)
        if voyage.shore:
            self.order("move", here, voyage.shore, *load)

    def _steam(self, ship: Squad, course: Sequence[str]) -> str:
        if course[0] != course[-1]:
            self.order("move", course[0], course[-1], 1, TRANSPORT, ship.name)
        return course[-1]

    def deploy(self, postings: Iterable[Posting]) -> None:
        """Ships go first, so that troops board unmoved and fighters find their decks."""
        moves: Counter[tuple[Squad, str]] = Counter()
        for squad, number, area, voyage in postings:
            if voyage:
                self._sail(squad, voyage)
            elif squad.area and squad.area != area:
                moves[squad, area] += number
        _cancel_swaps(moves)
        # Fighters leave the decks before others come to them, and short flights are flown first.
        for (squad, area), number in sorted(
            (+moves).items(), key=lambda move: self._turn(*move[0])
        ):
            self.order("move", squad.area, area, number, LOSS_ORDER[squad.kind], squad.name)

    def _turn(self, squad: Squad, area: str) -> tuple[bool, bool, bool, int]:
        at_sea = self._war.board.areas[area].is_sea
        return squad.kind not in SHIPS, squad.kind not in TROOPS, at_sea, squad.steps


def _cancel_swaps(moves: Counter[tuple[Squad, str]]) -> None:
    """Like units that would only change places stay where they are."""
    for squad, area in moves:
        back = (squad._replace(area=area, size=0), squad.area)
        for other, home in moves if squad.kind not in (*AIRCRAFT, ACC) else ():
            if (other._replace(size=0), home) == back:
                both = min(moves[squad, area], moves[other, home])
                moves[squad, area] -= both
                moves[other, home] -= both
