"""The rules of a campaign: the pause between battles, and what each battle leaves (M16-M21)."""

from collections.abc import Iterator
from copy import copy
from functools import lru_cache, partial
from typing import Self

from msgspec.structs import replace

from instantwar.core.dice import Dice, FixedDice
from instantwar.core.rules import NEXT, SETUP, Action, Event, Outcome, Rules, Status, Step
from instantwar.core.words import plural
from instantwar.games.tank.campaign.rules import army, battles, refusals, validate
from instantwar.games.tank.campaign.state import (
    BATTLE,
    BRIEFING,
    DEBRIEF,
    END,
    FRONT,
    ROSTER,
    SUPPLY,
    CampaignState,
    Platoon,
    Post,
    Result,
)
from instantwar.games.tank.campaign.story import Campaign, Mission
from instantwar.games.tank.rules import TankRules, signed
from instantwar.games.tank.units import COMMONS

RETREAT = ("retreat",)


class CampaignRules(Rules[CampaignState]):
    state_type = CampaignState
    seats = TankRules.seats

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._build = lru_cache(maxsize=4)(partial(battles.build, campaign))

    def public(self) -> Self:
        rules, build = copy(self), self._build
        rules._build = lru_cache(maxsize=4)(lambda *facts: build(*facts).public())
        return rules

    def mission(self, view: CampaignState) -> Mission:
        return self.campaign.missions[len(view.earlier)]

    def battle(self, view: CampaignState) -> TankRules:
        """The rules of the battle on the table: the same object while it is the same battle."""
        return self._build(view.earlier, view.line_up)

    def affordable(self, view: CampaignState) -> list[str]:
        prices = self.campaign.on_sale(len(view.earlier))
        has_room = len(view.living) < army.MAX_ARMY
        return [kind for kind, price in prices.items() if has_room and price <= view.supply]

    def start(self, dice: Dice) -> Step[CampaignState]:
        return Step(self._lined_up(FRONT, self.campaign.supply, self.campaign.army, ()))

    def status(self, view: CampaignState) -> Status:
        number = len(view.results) + (view.phase != END)
        if view.phase == BATTLE:
            return replace(self.battle(view).status(view.fight), battle=number)
        if view.phase == END:
            outcome = self._outcome(view)
            return Status(None, view.fight.turn, COMMONS, END, outcome, view.total, battle=number)
        return Status(COMMONS, 0, COMMONS, view.phase, score=view.total, battle=number)

    def _outcome(self, view: CampaignState) -> Outcome:
        ending = self.campaign.ending(view.results)
        won = f"{view.victories} of {plural(len(view.results), 'battle')}"
        reason = f"{ending.title}. The Commons won {won}, with a total of {signed(view.total)}."
        return Outcome(ending.winner, reason)

    def observe(self, state: CampaignState, seat: str | None) -> CampaignState:
        battle = self.battle(state)
        if state.phase == BATTLE or state.fought:
            seen = battle.observe(state.fight, seat)
        else:
            seen = battles.before_the_first_move(battle, state.fight, seat)
        if seen is state.fight:
            return state
        posts = (post if seat == COMMONS else replace(post, at="") for post in state.line_up)
        return replace(state, line_up=tuple(posts), fight=seen)

    def has_secrets(self, state: CampaignState) -> bool:
        return self.battle(state).has_secrets(state.fight)

    def actions(self, view: CampaignState, prefix: Action = ()) -> Iterator[Action]:
        if view.phase == BATTLE:
            yield from self.battle(view).actions(view.fight, prefix)
            if view.fight.to_act == COMMONS:
                yield RETREAT
        elif view.phase != END:
            if view.phase == SUPPLY:
                yield from (("buy", kind) for kind in self.affordable(view))
            if view.phase in (ROSTER, SETUP):
                yield from self._choices(view)
            if view.phase == SETUP:
                yield from self._moves(view, prefix)
            yield NEXT

    def allows(self, view: CampaignState, action: Action) -> bool:
        if view.phase == BATTLE and action != RETREAT:
            return self.battle(view).allows(view.fight, action)
        return super().allows(view, action)

    def _choices(self, view: CampaignState) -> Iterator[Action]:
        mission, taken = self.mission(view), {post.at for post in view.line_up}
        fighting = {post.platoon for post in view.line_up}
        has_room = len(fighting) < len(mission.places)
        for platoon in view.living:
            if platoon in fighting:
                if len(fighting) > 1:
                    yield "choose", platoon.id
            elif has_room and army.free_hex(self.campaign, mission, platoon.kind, taken):
                yield "choose", platoon.id

    def _moves(self, view: CampaignState, prefix: Action) -> Iterator[Action]:
        """To any hex of the area that is open to it. A platoon that is there changes places."""
        mission = self.mission(view)
        kinds = {post.at: post.platoon.kind for post in view.line_up}
        is_open = partial(army.is_open, self.campaign, mission)
        for origin, kind in kinds.items():
            if prefix[:2] in ((), ("move",), ("move", origin)):
                for cell in sorted(mission.area - {origin}):
                    if is_open(kind, cell) and is_open(kinds.get(cell, kind), origin):
                        yield "move", origin, cell

    def default(self, view: CampaignState) -> Action:
        return NEXT

    def why_not(self, view: CampaignState, action: Action) -> str:
        if view.phase == BATTLE and action[0] not in refusals.OWN_VERBS:
            return self.battle(view).why_not(view.fight, action)
        return refusals.why_not(self.campaign, view, action)

    def check(self, state: CampaignState) -> None:
        validate.check(self.campaign, state)
        self.battle(state).check(state.fight)

    def apply(self, state: CampaignState, action: Action, dice: Dice) -> Step[CampaignState]:
        if action == RETREAT:
            return self._conclude(state, (Event("The Commons break off the battle."),))
        if state.phase == BATTLE:
            step = self.battle(state).apply(state.fight, action, dice)
            after = replace(state, fight=step.state)
            if step.state.to_act is None:
                return self._conclude(after, step.events)
            return Step(after, step.events, step.reveals)
        if action == NEXT:
            return self._go_on(state)
        own = {"buy": self._buy, "choose": self._choose, "move": self._move}
        return own[action[0]](state, *action[1:])

    def _conclude(self, state: CampaignState, events: tuple[Event, ...]) -> Step[CampaignState]:
        after = battles.conclude(self.campaign, self.battle(state), state)
        mission, score = self.mission(state), after.results[-1].score
        verdict = battles.verdict(mission, score)
        told = Event(f"Battle {len(after.results)}, {mission.title}, is over: {verdict}.")
        return Step(after, (*events, told), reveals=True)

    def _go_on(self, state: CampaignState) -> Step[CampaignState]:
        """To the next phase that has something to show or to decide."""
        mission = self.mission(state)
        if state.phase == DEBRIEF:
            return Step(self._lined_up(FRONT, state.supply, state.army, state.results))
        if state.phase == SETUP:
            battle = self.battle(state)
            opening = Event(f"Battle {len(state.results) + 1} begins: {mission.title}.")
            events = (opening, *battle.start(FixedDice()).events)
            return Step(replace(state, phase=BATTLE), events, battle.has_secrets(state.fight))
        if state.phase == FRONT:
            phase = BRIEFING
        elif state.phase == BRIEFING and self.affordable(state):
            phase = SUPPLY
        elif state.phase != ROSTER and len(state.living) > len(mission.places):
            phase = ROSTER
        else:
            phase = SETUP
        return Step(replace(state, phase=phase))

    def _buy(self, state: CampaignState, *words: str) -> Step[CampaignState]:
        (kind,) = words
        platoon = army.recruit(self.campaign.names, state.army, kind)
        left = state.supply - self.campaign.prices[kind]
        after = self._lined_up(SUPPLY, left, (*state.army, platoon), state.results)
        name = self.campaign.kinds[kind].name
        return Step(after, (Event(f"New {name} platoon: {platoon.name}. Supply: {left}."),))

    def _choose(self, state: CampaignState, *words: str) -> Step[CampaignState]:
        platoon = next(platoon for platoon in state.army if (platoon.id,) == words)
        posts = [post for post in state.line_up if post.platoon != platoon]
        fights = len(posts) == len(state.line_up)
        if fights:
            taken = {post.at for post in posts}
            cell = army.free_hex(self.campaign, self.mission(state), platoon.kind, taken)
            posts.append(Post(platoon, cell or ""))
        after = self._deployed(state, army.in_order(state.army, posts))
        return Step(after, (Event(f"{platoon.name} will {'fight' if fights else 'rest'}."),))

    def _move(self, state: CampaignState, *cells: str) -> Step[CampaignState]:
        origin, cell = cells
        swap = {origin: cell, cell: origin}
        posts = tuple(replace(post, at=swap.get(post.at, post.at)) for post in state.line_up)
        names = {post.at: post.platoon.name for post in state.line_up}
        text = f"{names[origin]} will start at {cell}"
        text += f", and {names[cell]} at {origin}." if cell in names else "."
        return Step(self._deployed(state, posts), (Event(text, cells, audience=(COMMONS,)),))

    def _deployed(self, state: CampaignState, posts: tuple[Post, ...]) -> CampaignState:
        fight = self._build(state.results, posts).start(FixedDice()).state
        return replace(state, line_up=posts, fight=fight)

    def _lined_up(
        self, phase: str, supply: int, platoons: tuple[Platoon, ...], results: tuple[Result, ...]
    ) -> CampaignState:
        """Before the next battle, with the army as the staff would field it."""
        living = [platoon for platoon in platoons if not platoon.fell]
        posts = army.line_up(self.campaign, self.campaign.missions[len(results)], living)
        fight = self._build(results, posts).start(FixedDice()).state
        return CampaignState(phase, supply, platoons, results, posts, fight)
