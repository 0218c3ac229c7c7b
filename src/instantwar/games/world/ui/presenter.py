"""How World War 1942 looks and speaks."""

from collections.abc import Mapping, Sequence
from functools import partial

from instantwar.core.board import THEATRE, DrawnBoard
from instantwar.core.options import Option
from instantwar.core.presenter import (
    REMINDERS,
    Presenter,
    Script,
    Verdict,
    Viewer,
    per_view,
    piece_json,
)
from instantwar.core.rules import NEXT, SETUP, Action, Event, Outcome
from instantwar.core.scene import Menu, Scene
from instantwar.core.text import Block, Page
from instantwar.core.tones import Tone
from instantwar.games.world.powers import ENEMIES, POWERS, SIDE, SIDE_NAMES
from instantwar.games.world.rules import WorldRules, forces, placement, turn
from instantwar.games.world.state import (
    COMBAT_MOVE,
    DEFENDER_LOSSES,
    DEFENDER_SUBS,
    NON_COMBAT_MOVE,
    PHASES,
    PLACE,
    PURCHASE,
    SURPRISE,
    Battle,
    State,
)
from instantwar.games.world.ui import (
    book,
    cinematics,
    endings,
    expansion,
    fronts,
    hints,
    labels,
    menus,
    pages,
    parse,
    prompts,
    storm,
    threats,
    warnings,
)
from instantwar.games.world.ui.atlas import drawn_board, front_of
from instantwar.games.world.ui.battle_board import battle_board, rolling
from instantwar.games.world.ui.battle_menus import battle_menu
from instantwar.games.world.ui.insignia import by_power, tally
from instantwar.games.world.ui.newspaper import front_page
from instantwar.games.world.ui.panel import Panel
from instantwar.games.world.ui.planner import Planner
from instantwar.games.world.ui.position import PositionCache, success
from instantwar.games.world.ui.queries import Queries
from instantwar.games.world.ui.requests import Requests
from instantwar.games.world.ui.verbs import VERBS
from instantwar.games.world.units import AIRCRAFT, INDUSTRY

_DEFENDING = (SURPRISE, DEFENDER_LOSSES, DEFENDER_SUBS, turn.DIVERT, turn.SCORCH)
_LONGEST_WAR = 1000  # rounds, so that a quicker victory ranks higher


class WorldPresenter(Presenter[State]):
    verbs = VERBS
    marks_every_move = False
    losses = "hits"
    preferences = (
        Option("quick_ai", "off", "Show only the results of the computer's turn"),
        Option("newspaper", "on", "Show a front page after each round"),
        Option("text_on_map", "on", "Label the map with names, codes and incomes"),
        Option("quick_roll", "off", "Show the dice at once, without rolling them"),
        Option("cinematics", "on", "Show a short scene for a raid, a bombardment and the like"),
        Option("defence", "ask", "Who makes your choices when you are attacked", ("ask", "auto")),
        Option("keep", "off", "Say keep in each of your turns: one land unit is lost last"),
        REMINDERS,
    )
    primer = (
        "The Allies (RU, UK, US) fight the Axis (GE, JP) for capitals and income: card says how to "
        "win. An area shows its owner, code and income, then its units: 3i 1a is 3 infantry and 1 "
        "armour. See help legend, or learn by playing: scenario world-tutorial.",
        "A turn has five phases, and next ends each: buy units; plan attacks; fight; move what did "
        "not fight, and land aircraft; place what you bought. To attack, choose the target with a "
        "click, or Tab and Enter. Or type: attack fin 85%, or move kar fin 3 inf, 2 arm",
        "Planned attacks show their odds, and undo takes back anything until dice are rolled. To "
        "ship troops, just name both shores. F2 zooms out, and F3 shows where the enemy can "
        "strike. For advice, type hint, or help strategy ussr.",
    )

    def __init__(self, rules: WorldRules) -> None:
        self._war = rules.war
        self._position = per_view(partial(PositionCache, rules.war))
        self._planner = Planner(self._position)
        self.queries = {
            **self._planner.by_name,
            "book": book.query(self._position),
            "storm": storm.query(rules.war),
            "fronts": fronts.query(rules.war),
            "ask": Requests(rules.war).query,
            **Queries(rules.war).by_name,
        }

    def board(self, seat: str | None) -> DrawnBoard:
        return drawn_board(self._war.board)

    def scene(self, view: State, viewer: Viewer) -> Scene:
        war, position = self._war, self._position(view)
        # The computer's plans are marked, but their odds are not worth the wait.
        notices = (
            position.prospects
            if viewer.active
            else dict.fromkeys(position.attacks, labels.ATTACKED)
        )
        text = viewer.preferences["text_on_map"] == "on"
        phase = "War over" if view.outcome else f"{POWERS[view.power].name}: {PHASES[view.phase]}"
        phase = f"{SIDE_NAMES[SIDE[view.power]]}: Bid" if view.phase == SETUP else phase
        watching = viewer.active or viewer.preferences["quick_ai"] == "off"
        return Scene(
            headline=(f"Round {view.round}", phase),
            prompt=prompts.prompt(position, viewer),
            corner=pages.race(war, view),
            stamps=labels.stamps(war.board, view, viewer.zoom, text, notices),
            grounds=labels.grounds(war.board, view, viewer.zoom),
            lights=self._lights(position, viewer) if viewer.active else {},
            panel=Panel(position, viewer).lines(),
            sheet=battle_board(war, view, view.battle) if view.battle and watching else None,
            menu=self._menu(position, viewer) if viewer.active else None,
            home=position.focus if viewer.active else None,
            front=front_of(view.power, viewer.cursor) if viewer.zoom == THEATRE else (),
        )

    def _lights(self, position: PositionCache, viewer: Viewer) -> Mapping[str, Tone]:
        view = position.state
        if len(viewer.picks) == 1 and position.decision == COMBAT_MOVE:
            return {
                area: Tone.TARGET
                for area in position.reach(viewer.picks[0])
                if forces.is_enemy(view, area, view.power) or forces.defenders(view, area)
            }
        if position.decision == PLACE and list(view.bought) == [INDUSTRY]:
            return dict.fromkeys(placement.sites(self._war, view, INDUSTRY), Tone.REACH)
        return {area: Tone.DANGER for area, _ in position.astray}

    def _menu(self, position: PositionCache, viewer: Viewer) -> Menu | None:
        if position.decision in (COMBAT_MOVE, NON_COMBAT_MOVE):
            return menus.dispatch(position, *viewer.picks) if len(viewer.picks) == 2 else None
        if position.decision == PURCHASE:
            return menus.purchase_table(position)
        return menus.placing(position) if position.decision == PLACE else battle_menu(position)

    def query_at(self, view: State, cell: str, again: bool) -> str:
        return "plan" if self._planner.opens_at(view, cell, again) else ""

    def tab_stops(self, view: State) -> Sequence[str]:
        return self._position(view).best_targets

    def has_menu(self, view: State, picks: Sequence[str]) -> bool:
        position = self._position(view)
        moving = position.decision in (COMBAT_MOVE, NON_COMBAT_MOVE) and len(picks) == 2
        return moving and menus.dispatch(position, *picks) is not None

    def card(self, view: State, viewer: Viewer) -> Sequence[Block]:
        return pages.card(self._war, view, viewer.seat or view.power)

    def score(self, view: State, viewer: Viewer) -> Sequence[Block]:
        return pages.score(self._war, view)

    def verdict(self, view: State, outcome: Outcome, team: str) -> Verdict:
        if outcome.winner == team:
            return Verdict(
                _LONGEST_WAR + 1 - min(view.round, _LONGEST_WAR), f"victory in round {view.round}"
            )
        return super().verdict(view, outcome, team)

    def report(self, view: State, viewer: Viewer) -> dict[str, object]:
        return {
            "pieces": [
                piece_json(power, kind, area, count)
                for area in sorted(view.units)
                for power, stacks in by_power(forces.everyone(view, area)).items()
                for kind, count in tally(stacks).items()
            ],
            "treasury": dict(view.treasury),
            "owners": {
                area: view.owners.get(area, "neutral") for area in self._war.board.territories
            },
            "technologies": {power: list(found) for power, found in view.technologies.items()},
            "bought": dict(view.bought),
        }

    def spell(self, view: State, words: Sequence[str]) -> Action:
        return parse.spell(self._war, view, words)

    def expand(self, view: State, order: Action) -> Sequence[Action]:
        return expansion.expand(self._war, view, order)

    def vocabulary(self, view: State) -> Sequence[str]:
        return parse.vocabulary(self._war, view)

    def warning(self, view: State, action: Action) -> str:
        return warnings.warning(self._war, view, action)

    def reminder(self, view: State, action: Action, viewer: Viewer) -> str:
        return threats.capital_reminder(self._war, view) if action == NEXT else ""

    def script(self, view: State, order: Action, viewer: Viewer) -> Script[State] | None:
        return endings.script(self._war, view, viewer) if order == NEXT else None

    def hint(self, view: State, plan: Sequence[Action], reason: str) -> tuple[Action, str]:
        return hints.hint(self._war, view, plan, reason)

    def rank_target(self, view: State, action: Action) -> float:
        """Planned attacks come first, then the best odds; in phase 4, the largest stacks."""
        if action[0] != "move":
            return 0.0
        position, (origin, target) = self._position(view), action[1:3]
        if view.phase != COMBAT_MOVE:
            return forces.value(view.units.get(target, ()))
        if target in position.attacks:
            return 2.0
        grounded = any(kind not in AIRCRAFT for kind in position.reach(origin).get(target, {}))
        odds = position.trial(origin, target) if grounded else None
        return success(odds) if odds else -1.0

    def standing_order(self, view: State, viewer: Viewer) -> Action | None:
        delegated = viewer.preferences["defence"] == "auto"
        if delegated and self._is_defence(view):
            return NEXT
        return storm.standing_order(self._war, view, viewer)

    def linger(self, events: Sequence[Event], viewer: Viewer) -> float:
        if viewer.preferences["quick_ai"] == "on":
            return 0.0
        return 3.0 if any(event.luck for event in events) else super().linger(events, viewer)

    def tumble(self, before: State, after: State, viewer: Viewer) -> Sequence[Page]:
        """Dice roll in the player's own attacks, and in a defence that comes to a choice."""
        battle = after.battle or _ended(before, after)
        if not (battle and viewer.seat) or viewer.preferences["quick_roll"] == "on":
            return ()
        defending = after.battle and viewer.seat in ENEMIES[after.power]
        asked = defending and viewer.preferences["defence"] == "ask" and self._is_defence(after)
        return rolling(self._war, before, battle) if asked or before.power == viewer.seat else ()

    def cinematics(
        self, before: State, after: State, viewer: Viewer
    ) -> Mapping[str, Sequence[Page]]:
        hurried = viewer.preferences["quick_ai"] == "on" and before.power != viewer.seat
        if hurried or viewer.preferences["cinematics"] == "off":
            return {}
        return cinematics.scenes(self._war, before, after)

    def bulletin(self, before: State, after: State, viewer: Viewer) -> Page | None:
        if after.history[-1].round > before.history[-1].round:
            return front_page(self._war, after) if viewer.preferences["newspaper"] == "on" else None
        ended = _ended(before, after)
        if ended and after.power == viewer.seat and not after.battle:
            return battle_board(self._war, after, ended)
        return None

    def _is_defence(self, view: State) -> bool:
        return turn.decision(self._war, view) in _DEFENDING


def _ended(before: State, after: State) -> Battle | None:
    return after.last_battle if after.last_battle != before.last_battle else None
