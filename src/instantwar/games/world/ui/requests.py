"""`ask`: a standing request to an ally that the computer leads, and its answer."""

from collections.abc import Sequence

from msgspec.structs import replace

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Rank, Viewer
from instantwar.core.words import resolve
from instantwar.games.world.board import squeezed
from instantwar.games.world.names import POWER_WORDS, read_area, read_power
from instantwar.games.world.odds import trial_odds
from instantwar.games.world.powers import FRIENDS, POWERS
from instantwar.games.world.rules import forces, placement, requests
from instantwar.games.world.rules.requests import AIMS, HOLD, NOTHING, TAKE, THEATRES
from instantwar.games.world.rules.turn import as_found_by
from instantwar.games.world.state import Request, State
from instantwar.games.world.units import LOSS_ORDER, described
from instantwar.games.world.war import War

_FILLERS = ("to", "for", "in", "the", "please", ",")
_OTHER_WORDS = {"defend": HOLD, "attack": TAKE, "capture": TAKE, "asia": requests.PACIFIC}
_AIMS = {aim: aim for aim in AIMS} | _OTHER_WORDS
_FAIR = 0.5  # the odds that an ally calls worth having


class Requests:
    def __init__(self, war: War) -> None:
        self._war = war
        self.query: Query[State] = Query(
            "ask [ALLY REQUEST]",
            "Ask a computer ally to help: ask uk hold kar, ask usa take weu, ask usa pacific",
            self._ask,
            Rank.ADDED,
        )

    def _ask(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        asker = viewer.seat or state.power
        allies = [p for p in FRIENDS[asker] if p != asker and p in viewer.computers]
        words = [word for word in words if word not in _FILLERS]
        if not words:
            return Answer(self._listing(state, allies))
        length = 2 if squeezed("".join(words[:2])) in POWER_WORDS else 1
        ally, words = read_power("".join(words[:length])), words[length:]
        if ally not in FRIENDS[asker]:
            raise Refusal(f"{POWERS[ally].name} is the enemy, and only an ally can be asked.")
        if ally not in allies:
            raise Refusal(f"{POWERS[ally].name} is not the computer's, so it takes no requests.")
        if not words:
            return Answer(self._listing(state, [ally]))
        if asker != state.power:
            raise Refusal("A request is made in your own turn.")
        aim = _AIMS[resolve(words[0], _AIMS, "request")]
        if (aim in (HOLD, TAKE)) != bool(words[1:]):
            example = f"ask {ally} {aim}" + " kar" * (aim in (HOLD, TAKE))
            raise Refusal(f"That request is written like this: {example}")
        area = read_area(self._war, words[1:]) if words[1:] else ""
        action = ("ask", ally, aim, area) if area else ("ask", ally, aim)
        if aim == NOTHING:
            return Answer(f'{POWERS[ally].name}: "We will fight as we see fit."', actions=(action,))
        # The rules refuse a zone or a neutral, and say why.
        sound = not area or area in state.owners
        reply = self._reply(state, ally, Request(aim, area)) if sound else ""
        return Answer(reply, cursor=area or None, actions=(action,))

    def _listing(self, state: State, allies: Sequence[str]) -> str:
        if not allies:
            return "The computer leads none of your allies, so there is nobody to ask."
        lines = [
            f"{POWERS[ally].name} is asked to {requests.in_words(self._war, request)}."
            if (request := state.requests.get(ally))
            else f"{POWERS[ally].name} is asked nothing."
            for ally in allies
        ]
        usage = f"Type ask {allies[0]}, then hold AREA, take AREA, europe, pacific or nothing."
        return " ".join([*lines, usage])

    def _reply(self, state: State, ally: str, request: Request) -> str:
        found = replace(as_found_by(self._war, state, ally), requests={ally: request})
        found = replace(found, industries=placement.usable_industries(self._war, found))
        return f'{POWERS[ally].name}: "{self._promise(found, request)}"'

    def _promise(self, state: State, request: Request) -> str:
        """What the power to move would say, as the board stands."""
        from instantwar.games.world.bots.requests import prospect  # few players need the planners

        war, outlook = self._war, prospect(self._war, state)
        name, capital = war.name(outlook.objective), war.name(POWERS[state.power].capital)
        if request.aim in THEATRES:
            theatre = THEATRES[request.aim]
            if requests.theatre_of(war.board.areas[outlook.objective]) != request.aim:
                return f"The enemy holds nothing in {theatre}, so we will make for {name}."
            return f"Our effort goes to {theatre}: we will make for {name}."
        if forces.is_enemy(state, request.area, state.power):
            odds = trial_odds(war, state, sorted(state.units), request.area)
            if outlook.attacks:
                return f"We will attack {name} in our next turn, if the odds hold."
            if not (odds and odds.capture):
                return f"We cannot yet: no troops of ours could take {name}. We will move up."
            if odds.capture < _FAIR:
                return f"We cannot yet: all we have gives {odds.capture:.0%}. We will build up."
            need = f"{capital} needs the troops" if outlook.besieged else "it would cost too much"
            return f"We could take {name}, but not yet: {need}. We will build up."
        if request.aim == TAKE:
            return f"{name} is ours already. If it falls, we will try to take it back."
        if not any(outlook.force):
            return f"We cannot yet: nothing of ours can reach {name}. We will move up."
        force = described(zip(LOSS_ORDER, outlook.force, strict=True))
        first = f", though {capital} comes first" if outlook.besieged else ""
        return f"We can have {force} in {name}, and will send what can hold it{first}."
