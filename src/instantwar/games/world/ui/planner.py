"""Planning by target: `attack`, `reinforce`, `cancel`, and the menu that `plan` keeps open."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from instantwar.core.bots import Budget
from instantwar.core.errors import Refusal
from instantwar.core.presenter import Answer, Query, Rank, Viewer
from instantwar.core.rules import Action, Order
from instantwar.core.scene import Choice, Menu
from instantwar.core.tones import Tone
from instantwar.core.words import listing
from instantwar.games.world.names import read_area, read_kind
from instantwar.games.world.odds import trial_odds
from instantwar.games.world.rules import forces
from instantwar.games.world.state import COMBAT_MOVE, NON_COMBAT_MOVE, State
from instantwar.games.world.ui import outlook, parse, revision
from instantwar.games.world.ui.muster import Muster, Source
from instantwar.games.world.ui.position import PositionCache, chance, success
from instantwar.games.world.units import BOMBER, INFANTRY, KINDS, TROOPS, counted, described

_PERCENT = re.compile(r"([0-9]{1,3})%")
_CHANCES = (50, 60, 70, 80, 85, 90, 95, 99)
_USUAL_CHANCE = 85
_MOST_STEPS = 200
_NONE, _DONE = "none", "done"


class Planner:
    def __init__(self, position: Callable[[State], PositionCache]) -> None:
        self._position = position
        self.by_name: dict[str, Query[State]] = {
            "attack": Query(
                "attack AREA [UNITS]",
                "Plan an attack from wherever is best: attack ukr, or attack ukr all,"
                " attack ukr 5 inf, 2 arm, or attack ukr 85%",
                self._attack,
                claims=self._is_by_target,
            ),
            "reinforce": Query(
                "reinforce AREA [UNITS]",
                "The same for a non-combat move: reinforce kar 6 inf",
                self._reinforce,
                Rank.ADDED,
            ),
            "cancel": Query(
                "cancel AREA", "Call off one attack, and leave the others", self._cancel, Rank.ADDED
            ),
            "plan": Query(
                "plan AREA FROM N KIND",
                "Send just so many from one place: plan ukr kar 2 inf",
                self._plan,
                Rank.ADDED,
            ),
        }

    def opens_at(self, view: State, cell: str, again: bool) -> bool:
        """Whether picking a cell opens the planner, and does not choose where to move from."""
        position = self._position(view)
        if position.decision == COMBAT_MOVE:
            if cell not in position.attacks:
                return cell in position.targets and not position.reach(cell)
            # What began its turn among the enemy may leave, and the planner has no row for that.
            own = (s for s in forces.everyone(view, cell) if s.power == view.power)
            return again or not (position.reach(cell) and any(not s.moved for s in own))
        if position.decision != NON_COMBAT_MOVE or (position.reach(cell) and not again):
            return False
        return bool(Muster(position, cell).available)

    def _is_by_target(self, view: State, words: Sequence[str]) -> bool:
        """`attack kar fin` and `attack kar`, from an area of one's own, are moves."""
        position = self._position(view)
        area = parse.names_one_area(position.war, words)
        return bool(area) and (not position.reach(area) or self._is_enemy(view, area))

    def _is_enemy(self, view: State, area: str) -> bool:
        return forces.is_enemy(view, area, view.power) or bool(forces.defenders(view, area))

    def _attack(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        if self._position(view).decision != COMBAT_MOVE:
            raise Refusal("Attacks are planned in the combat move, which follows the purchase.")
        return self._send(view, words, viewer)

    def _reinforce(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        if self._position(view).decision != NON_COMBAT_MOVE:
            raise Refusal("Reinforcements go in the non-combat move, which follows the battles.")
        return self._send(view, words, viewer)

    def _cancel(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        position = self._moving(view)
        if not (target := read_area(position.war, words) if words else viewer.cursor):
            raise Refusal("Name the attack, as in: cancel ukr")
        kept = revision.without_target(position, viewer.orders, target)
        if kept == list(viewer.orders):
            raise Refusal(f"Nothing that can be called off is sent to {position.war.name(target)}.")
        return Answer(f"{position.war.name(target)}: called off.", revised=kept, cursor=target)

    def _plan(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        position = self._moving(view)
        war, counted_at = position.war, next((n for n, w in enumerate(words) if w.isdecimal()), 0)
        if words[1:] == (_DONE,):
            return Answer(self._outlook(view, read_area(war, words[:1])))
        if words[1:] == (_NONE,):
            answer = self._cancel(view, words[:1], viewer)
            return self._reopened(answer, read_area(war, words[:1]), answer.revised or [])
        if counted_at not in (2, 3) or len(words) != counted_at + 2:
            return self._send(view, words, viewer)
        target, origin, *via = (read_area(war, [word]) for word in words[:counted_at])
        source = Source(origin, (*via, target)[0], read_kind(words[-1]))
        change = int(words[counted_at]) - revision.sent(viewer.orders)[source]
        if change < 0:
            kept = revision.with_fewer(viewer.orders, source, -change)
            return self._reopened(Answer(revised=kept), target, kept)
        order = Muster(position, target).one_source(source, change) if change else ()
        return self._reopened(Answer(actions=order), target, [*viewer.orders, order])

    def _moving(self, view: State) -> PositionCache:
        position = self._position(view)
        if position.decision not in (COMBAT_MOVE, NON_COMBAT_MOVE):
            raise Refusal("Plans are made and changed in the combat and non-combat moves.")
        return position

    def _send(self, view: State, words: Sequence[str], viewer: Viewer) -> Answer:
        position = self._position(view)
        percent = _PERCENT.fullmatch(words[-1]) if words else None
        target, groups = parse.target_and_units(position.war, words[:-1] if percent else words)
        muster, name = Muster(position, target), position.war.name(target)
        if not groups and not percent:
            return self._show(view, target, viewer.orders)
        if percent:
            if groups or not muster.attacking or not 0 < int(percent[1]) <= 100:
                raise Refusal("A chance is for an attack, and goes alone: attack ukr 85%")
            return Answer(work=partial(self._enough, view, target, int(percent[1])))
        if groups != [(parse.ALL,)]:
            return self._sent(target, muster.these(_wanted(groups)))
        if not (order := muster.everything()):
            raise Refusal(f"Nothing more can reach {name}.")
        return self._sent(target, order)

    def _sent(self, target: str, order: Order) -> Answer:
        moves = [action for action in order if action[2] == target]
        seas = dict.fromkeys(action[2].upper() for action in order if action[2] != target)
        support = f", with support in {listing(seas)}" if seas else ""
        origins = listing(dict.fromkeys(action[1].upper() for action in moves))
        units = described((action[4], int(action[3])) for action in moves)
        return Answer(
            f"Sent {units} from {origins}{support}." if moves else "Nothing more is needed.",
            actions=order,
            then=lambda after: Answer(self._outlook(after, target), cursor=target),
        )

    def _enough(self, view: State, target: str, percent: int, budget: Budget) -> Answer:
        position = self._position(view)
        war = position.war
        if (order := Muster(position, target).cheapest(percent / 100 - 1e-9, budget)) is None:
            if odds := trial_odds(war, view, view.units, target):
                raise Refusal(
                    f"All that can reach {war.name(target)} has only {chance(odds)}, so nothing is "
                    f"sent. To go anyway: attack {target} all"
                )
            raise Refusal(f"Nothing can attack {war.name(target)}.")
        return self._sent(target, order)

    def _reopened(self, answer: Answer, target: str, orders: Sequence[Order]) -> Answer:
        def show(after: State) -> Answer:
            return self._show(after, target, orders)

        return Answer(actions=answer.actions, revised=answer.revised, then=show)

    def _outlook(self, view: State, target: str) -> str:
        return outlook.of_plan(self._position(view), target)

    def _show(self, view: State, target: str, orders: Sequence[Order]) -> Answer:
        position = self._position(view)
        muster, name = Muster(position, target), position.war.name(target)
        attack = position.attacks.get(target)
        places = (target, *(attack.zones if attack else ()))
        sent = {s: n for s, n in revision.sent(orders).items() if s.to in places}
        sources = sorted(
            {*sent, *muster.available}, key=lambda s: (s.to != target, list(KINDS).index(s.kind), s)
        )
        specials = list(self._special_rows(position, target))
        if not sources and not specials and not attack:
            raise Refusal(f"Nothing can {'attack' if muster.attacking else 'reach'} {name} now.")
        rows = [
            *self._whole_rows(position, muster),
            *(
                _row(position, target, s, sent.get(s, 0), muster.available.get(s, 0))
                for s in sources
            ),
            *specials,
            Choice("Call it off", f"plan {target} {_NONE}"),
            Choice("Done", f"plan {target} {_DONE}"),
        ]
        lights = dict.fromkeys((source.origin for source in sources), Tone.REACH)
        return Answer(
            self._outlook(view, target),
            menu=Menu(
                f"{'Attack' if muster.attacking else 'Reinforce'} {target.upper()}",
                tuple(rows),
                on_map=True,
            ),
            lights=lights | {target: Tone.TARGET if muster.attacking else Tone.SELECTED},
            cursor=target,
        )

    def _whole_rows(self, position: PositionCache, muster: Muster) -> list[Choice]:
        target, state = muster.target, position.state
        if not muster.attacking:
            return [Choice("All", f"reinforce {target} all")]
        odds = trial_odds(position.war, state, state.units, target)
        rows = [Choice(f"All: {chance(odds)}" if odds else "All", f"attack {target} all")]
        if within := [n for n in _CHANCES if odds and n <= 100 * success(odds)]:
            values, usual = tuple(f"{n}%" for n in within), f"{min(_USUAL_CHANCE, within[-1])}%"
            rows.insert(0, Choice("Enough for {}", f"attack {target} {{}}", "", values, usual))
        return rows

    def _special_rows(self, position: PositionCache, target: str) -> list[Choice]:
        """Raids and paratroopers, which are orders of their own."""
        rows = []
        verbs = {"raid": BOMBER} if position.decision == COMBAT_MOVE else {}
        verbs |= {"drop": INFANTRY} if position.war.options.paratroopers else {}
        for origin in position.state.units:
            for verb, kind in verbs.items() if forces.own(position.state, origin, BOMBER) else ():
                if most := position.reach(origin, verb).get(target, {}).get(kind):
                    label = f"{origin.upper():<4} {verb}: {most} {KINDS[kind].code}"
                    rows.append(Choice(label, f"{verb} {origin} {target} {most} {kind}"))
        return rows


def _row(position: PositionCache, target: str, source: Source, sent: int, more: int) -> Choice:
    kind, most = KINDS[source.kind], sent + more
    at_sea = source.to != target
    shipped = (
        source.kind in TROOPS and more and not position.marches(source.origin, target, kind.id)
    )
    how = f" {source.to.upper()}" if at_sea else " sea" if shipped else ""
    words = f"plan {target} {source.origin}{f' {source.to}' if at_sea else ''} {{}} {kind.id}"
    counts = range(max(0, sent - _MOST_STEPS), min(most, sent + _MOST_STEPS) + 1)
    label = f"{source.origin.upper():<4} {kind.code} {{}} of {most}{how}"
    return Choice(
        label,
        words,
        values=tuple(map(str, counts)),
        value=str(sent),
        live=True,
        enter=str(most if more else 0),
    )


def _wanted(groups: Sequence[Action]) -> dict[str, int | None]:
    wanted: Counter[str] = Counter()
    for number, *kind in groups:
        if len(kind) != 1 or kind[0] not in KINDS or not (number == parse.ALL or int(number) > 0):
            raise Refusal(f"Give numbers and kinds, as in: {counted(5, INFANTRY)}, 2 armour")
        wanted[kind[0]] += 0 if number == parse.ALL else int(number)
    whole = {kind for number, kind in groups if number == parse.ALL}
    return {kind: None if kind in whole else number for kind, number in wanted.items()}
