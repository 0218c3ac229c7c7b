"""The questions that a player can ask: look, units, odds, danger, newspaper; and the basket."""

from collections.abc import Sequence

from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Viewer
from instantwar.core.text import Block, Page, Prose, line
from instantwar.core.tones import Tone
from instantwar.core.words import listing, resolve, whole_number
from instantwar.games.world.names import areas_named, read_area, read_kind, read_power
from instantwar.games.world.odds import Odds, battle_odds, trial_odds
from instantwar.games.world.powers import CAPITALS, POWERS
from instantwar.games.world.rules import forces
from instantwar.games.world.state import COMBAT_MOVE, PURCHASE, State
from instantwar.games.world.ui.insignia import by_power, named
from instantwar.games.world.ui.newspaper import MEASURES, front_page
from instantwar.games.world.ui.panel import roster
from instantwar.games.world.ui.position import PositionCache, chance, success
from instantwar.games.world.ui.threats import Threats, on_the_move
from instantwar.games.world.units import TRANSPORT, counted
from instantwar.games.world.war import War

_LONGEST_NAME = 4  # words
_WORST = 4  # areas that `danger` names


class Queries:
    def __init__(self, war: War) -> None:
        self._war = war
        self.by_name: dict[str, Query[State]] = {
            "look": Query("look AREA", "An area's owner, forces and borders: look kar", self._look),
            "odds": Query(
                "odds [FROM...] [TO]",
                "The planned attacks, or a trial: odds kar rus fin",
                self._odds,
            ),
            "danger": Query(
                "danger [AREA]", "Where the enemy can strike, or how hard: danger kar", self._danger
            ),
            "units": Query("units [POWER]", "Where a power's units are: units uk", self._units),
            "newspaper": Query(
                "newspaper [CHART]", "The last round's front page: newspaper army", self._newspaper
            ),
            "basket": Query(
                "basket N KIND", "Buy or refund until there are N: basket 8 infantry", self._basket
            ),
        }

    def _areas(self, words: Sequence[str]) -> list[str]:
        """Each name is as many words long as can be."""
        left, found = [word for word in words if word not in (",", "to", "from")], []
        while left:
            lengths = range(min(_LONGEST_NAME, len(left)), 0, -1)
            length = next((n for n in lengths if areas_named(self._war, left[:n])), 1)
            found.append(read_area(self._war, left[:length]))
            left = left[length:]
        return found

    def _look(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        war = self._war
        if not (code := read_area(war, words) if words else viewer.cursor):
            raise Refusal("Name an area, as in: look karelia")
        area, owner = war.board.areas[code], state.owners.get(code)
        capital = f", capital of {named(CAPITALS[code])}" if code in CAPITALS else ""
        status = "sea" if area.is_sea else "neutral"
        status = f"held by {named(owner)}, income {area.income}{capital}" if owner else status
        stacks = state.units.get(code, ())
        parts = [
            f"{area.name} ({code.upper()}): {status}",
            *(
                f"{POWERS[p].name}: {', '.join(roster(s))}"
                for p, s in by_power(stacks, owner).items()
            ),
            *(
                f"{POWERS[ship.power].adjective} {ship.name} "
                + (f"carries {forces.in_words(ship.cargo)}" if ship.cargo else "is empty")
                for ship in stacks
                if ship.kind == TRANSPORT or (ship.name and ship.cargo)
            ),
            f"Next to {' '.join(other.upper() for other in area.neighbours)}",
            *(
                f"The {canal.name} needs {listing(map(war.name, canal.banks))}"
                for way, canal in war.board.canals.items()
                if way[0] == code
            ),
        ]
        return Answer(". ".join(parts) + ".", cursor=code)

    def _units(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        power = read_power("".join(words)) if words else viewer.seat or state.power
        body = []
        for code, area in self._war.board.areas.items():
            ours = [stack for stack in forces.everyone(state, code) if stack.power == power]
            if ours:
                lead = f"{code.upper():<5}{area.name:<25}"
                body.append(Prose(forces.in_words(ours), lead=lead))
        title = f"{POWERS[power].adjective} units"
        return Answer(page=Page(title, tuple(body) or (Prose("There are none."),)))

    def _odds(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        war, position = self._war, PositionCache(self._war, state)
        *origins, target = self._areas(words) or [""]
        if state.battle and target in ("", state.battle.area):
            if odds := battle_odds(war, state):
                return self._forecast(state.battle.area, "from here", odds)
            raise Refusal("There are odds again once this round's casualties are chosen.")
        if not target:
            return Answer(page=self._plans(position))
        if not origins and target in position.attacks and (odds := position.odds(target)):
            return self._forecast(target, "as planned", odds)
        planning = state.phase == COMBAT_MOVE and viewer.seat in (None, state.power)
        trial = state if planning else on_the_move(state, viewer.seat or state.power)
        if odds := trial_odds(war, trial, origins or sorted(state.units), target):
            source = f" from {listing(map(str.upper, origins))}" if origins else ""
            return self._forecast(target, f"with all that can come{source}", odds)
        source = f" in {listing(map(war.name, origins), 'or')}" if origins else ""
        whose = POWERS[trial.power].adjective
        raise Refusal(f"No {whose} unit{source} can attack {war.name(target)}.")

    def _forecast(self, area: str, how: str, odds: Odds) -> Answer:
        return Answer(f"{self._war.name(area)}, {how}: {' '.join(odds.describe())}", cursor=area)

    def _plans(self, position: PositionCache) -> Page:
        if not position.attacks:
            raise Refusal("No attack is planned. To try one out, type odds FROM TO: odds kar fin")
        body: list[Block] = []
        for area, attack in position.attacks.items():
            body.append(line(f"{self._war.name(area)} ({area.upper()})", Tone.HEADING))
            if odds := position.odds(area):
                support = f", with {counted(attack.bombarding, 'battleship')} bombarding"
                attackers = forces.in_words(attack.attackers) + support * bool(attack.bombarding)
                defenders = forces.in_words(attack.defenders) + ", and an AA gun" * attack.gun
                body += (Prose(f"{attackers} against {defenders}."), *map(Prose, odds.describe()))
            if attack.raiders:
                body.append(
                    Prose(f"A raid on its industry by {counted(attack.raiders, 'bomber')}.")
                )
            body.append(())
        return Page("Attacks planned", tuple(body[:-1]))

    def _danger(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        war = self._war
        area = read_area(war, words) if words else None
        threats = Threats(war, state, viewer.seat or state.power)
        if area:
            found = threats.against(area)
            text = " ".join(
                f"{POWERS[enemy].name} can attack {war.name(area)} from"
                f" {listing(map(str.upper, origins))}: {odds.brief()}."
                for enemy, origins, odds in found
            )
            lights = {origin: Tone.DANGER for _, origins, _ in found for origin in origins}
            text = text or f"The enemy can take or destroy nothing of yours in {war.name(area)}."
            return Answer(text, lights=lights, cursor=area)
        if not threats.areas:
            return Answer("The enemy can attack nothing next turn.")

        def stake(code: str) -> int:
            income = war.board.areas[code].income
            return forces.value(state.units.get(code, ())) + 3 * income + 100 * (code in CAPITALS)

        worst = []
        for code in sorted(threats.areas, key=stake, reverse=True)[:_WORST]:
            if risks := [odds for _, _, odds in threats.against(code)]:
                worst.append(f"{code.upper()} {chance(max(risks, key=success))}")
        text = f"The enemy can attack each *. Its odds where most is at stake: {', '.join(worst)}."
        return Answer(text, lights=dict.fromkeys(threats.areas, Tone.DANGER))

    def _newspaper(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        measure = resolve(" ".join(words), MEASURES, "chart") if words else MEASURES[0]
        return Answer(page=front_page(self._war, state, measure))

    def _basket(self, state: State, words: Sequence[str], viewer: Viewer) -> Answer:
        wanted = whole_number(words[0]) if len(words) > 1 else None
        if wanted is None or wanted < 0:
            raise Refusal("Give a number and a kind of unit, as in: basket 8 infantry")
        if state.phase != PURCHASE:
            raise Refusal("Units are bought in the purchase phase, as a turn begins.")
        kind = read_kind(" ".join(words[1:]))
        change = wanted - state.bought.get(kind, 0)
        if not change:
            return Answer("Right adds one, and Left takes one back. Choose Done to go on.")
        return Answer(actions=(("buy" if change > 0 else "refund", str(abs(change)), kind),))
