"""A campaign's presenter: its own words in the pause, and that of Tank Battles for each battle."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from instantwar.core.board import Board
from instantwar.core.errors import Refusal
from instantwar.core.presenter import (
    Answer,
    Presenter,
    Query,
    Rank,
    Script,
    Verb,
    Verdict,
    Viewer,
)
from instantwar.core.rules import DRAW, NEXT, Action, Outcome
from instantwar.core.scene import Choice, Scene
from instantwar.core.text import Block, line
from instantwar.core.tones import Tone
from instantwar.core.words import fold, resolve, whole_number
from instantwar.games.tank.campaign.rules import RETREAT, CampaignRules
from instantwar.games.tank.campaign.rules.army import MAX_ARMY
from instantwar.games.tank.campaign.rules.battles import army_now
from instantwar.games.tank.campaign.rules.refusals import no_battle
from instantwar.games.tank.campaign.state import BATTLE, DEBRIEF, CampaignState
from instantwar.games.tank.campaign.ui import pages, pause
from instantwar.games.tank.rules import TankRules, signed
from instantwar.games.tank.state import State
from instantwar.games.tank.ui.presenter import TankPresenter
from instantwar.games.tank.units import COMMONS

_VERBS = {
    "buy": Verb("buy KIND", "Between battles: buy tank, or buy 2 infantry", from_cell=False),
    "choose": Verb("choose NAME", "Before a battle: rest a platoon, or field it", from_cell=False),
    "retreat": Verb("retreat", "Give up this battle, and keep the army", from_cell=False),
}
_PRIMER = (
    "In a campaign your platoons go on from battle to battle, with their kills. Between battles "
    '"next" goes on and "auto" does it all; "help campaign" tells the rest.'
)
# A record's rank: by the ending, then by battles won, then by the total. Above 0 is a win.
_PER_ENDING, _PER_VICTORY = 200_000, 1000


class CampaignPresenter(Presenter[CampaignState]):
    def __init__(self, rules: CampaignRules) -> None:
        self._rules = rules
        self._campaign = campaign = rules.campaign
        self._presenter = lru_cache(maxsize=2)(TankPresenter)
        self._boards: dict[int, Board] = {}
        verbs: dict[str, Verb] = {}
        queries: dict[str, Query[CampaignState]] = {}
        for mission in campaign.missions:
            usual = TankPresenter(TankRules(mission.alone))
            verbs |= usual.verbs
            for name, query in usual.queries.items():
                queries[name] = Query(query.usage, query.help, partial(self._ask, name), query.rank)
        self.verbs = verbs | {name: replace(v, rank=Rank.ADDED) for name, v in _VERBS.items()}
        self.queries = queries | {
            name: Query(name, what, answer, Rank.ADDED)
            for name, what, answer in (
                ("roster", "Your platoons, living and dead, with their kills", self._roster),
                ("front", "The map of the front, and the battles fought", self._front),
                ("debrief", "How the last battle went", self._debrief),
            )
        }
        self.preferences = usual.preferences
        self.primer = (_PRIMER, *usual.primer[1:])

    def _battle(self, view: CampaignState) -> TankPresenter:
        return self._presenter(self._rules.battle(view))

    def board(self, seat: str | None) -> Board:
        raise NotImplementedError  # every view has one of its own

    def board_in(self, view: CampaignState) -> Board:
        number = len(view.earlier)
        if number not in self._boards:
            self._boards[number] = self._battle(view).board(None)
        return self._boards[number]

    def scene(self, view: CampaignState, viewer: Viewer) -> Scene:
        battle, inner = self._battle(view), _in_battle(view, viewer)
        if view.phase == BATTLE:
            scene = battle.scene(view.fight, inner)
        else:
            resting = battle.scene(view.fight, replace(inner, active=False, picks=()))
            scene = pause.scene(self._rules, view, viewer, resting)
        number = f"{len(view.earlier) + 1}/{len(self._campaign.missions)}"
        return replace(scene, title=f"{number} {self._rules.mission(view).title}")

    def card(self, view: CampaignState, viewer: Viewer) -> Sequence[Block]:
        title = f"Battle {len(view.earlier) + 1}: {self._rules.mission(view).title}"
        forces = self._battle(view).card(view.fight, _in_battle(view, viewer))
        return [line(title, Tone.HEADING), *pages.story(self._campaign, view), *forces]

    def score(self, view: CampaignState, viewer: Viewer) -> Sequence[Block]:
        standing = pages.standing(self._campaign, view)
        if view.phase == BATTLE or (view.phase == DEBRIEF and not view.results[-1].retreated):
            return [*self._battle(view).score(view.fight, _in_battle(view, viewer)), (), *standing]
        return standing

    def verdict(self, view: CampaignState, outcome: Outcome, team: str) -> Verdict:
        sign = 1 if team == COMMONS else -1
        won = sum(sign * result.score > 0 for result in view.results)
        total = sign * view.total
        name, level = {team: ("victory", 1), DRAW: ("draw", -1)}.get(outcome.winner, ("defeat", -2))
        margin = max(-_PER_VICTORY // 2, min(_PER_VICTORY // 2 - 1, total))
        rank = level * _PER_ENDING + won * _PER_VICTORY + margin
        return Verdict(rank, f"{name}, {won} of {len(view.results)} ({signed(total)})")

    def report(self, view: CampaignState, viewer: Viewer) -> dict[str, object]:
        status, fighting = self._rules.status(view), {post.platoon.id for post in view.line_up}
        roster = [
            {
                "name": platoon.name,
                "kind": platoon.kind,
                "kills": platoon.kills,
                "rank": pages.rank_name(platoon),
                "fights": platoon.id in fighting,
            }
            for platoon in army_now(view)
            if not platoon.fell
        ]
        campaign = {
            "battle": status.battle,
            "supply": view.supply,
            "prices": self._campaign.on_sale(len(view.results)),
            "roster": roster,
            "results": [result.score for result in view.results],
        }
        battle = self._battle(view).report(view.fight, _in_battle(view, viewer))
        return battle | {"score": status.score, "campaign": campaign}

    def spell(self, view: CampaignState, words: Sequence[str]) -> Action:
        verb, *rest = words
        if verb == "buy" and rest:
            count = [word for word in rest if whole_number(word) is not None][:1]
            kind = fold(" ".join(word for word in rest if word not in count))
            return (verb, self._kind(kind), *count) if kind else (verb,)
        if verb == "choose" and rest:
            return verb, self._platoon(view, fold(" ".join(rest)))
        return tuple(words) if verb in _VERBS else self._battle(view).spell(view.fight, words)

    def _kind(self, word: str) -> str:
        kinds = self._campaign.kinds
        return word if word in kinds else resolve(word.removesuffix("s"), kinds, "kind of platoon")

    def _platoon(self, view: CampaignState, word: str) -> str:
        """By its name, the start of that, or its label on the map."""
        posts = zip(self._rules.battle(view).units, view.line_up, strict=False)
        labels = {unit.label.lower(): post.platoon.id for unit, post in posts}
        if word in (platoon.id for platoon in view.army):
            return word
        return labels.get(word) or resolve(word, [each.id for each in view.living], "platoon")

    def expand(self, view: CampaignState, order: Action) -> Sequence[Action]:
        if order[0] == "buy" and len(order) == 3:
            if not 1 <= (count := whole_number(order[2]) or 0) <= MAX_ARMY:
                raise Refusal(f"Buy from 1 to {MAX_ARMY} platoons at a time.")
            cost = count * self._campaign.prices.get(order[1], 0)
            if cost > view.supply and self._rules.allows(view, order[:2]):
                raise Refusal(f"Those cost {cost} supply, and you have {view.supply}.")
            return [order[:2]] * count
        return self._battle(view).expand(view.fight, order) if _fights(view, order) else (order,)

    def script(
        self, view: CampaignState, order: Action, viewer: Viewer
    ) -> Script[CampaignState] | None:
        if _fights(view, order):
            script = self._battle(view).script(view.fight, order, _in_battle(view, viewer))
            return _within_campaign(view, script) if script else None
        if order[0] in self.verbs and self.verbs[order[0]].scripted:
            raise Refusal(no_battle(view))
        return None

    def offers(self, view: CampaignState, picks: Sequence[str]) -> Sequence[Action]:
        return self._battle(view).offers(view.fight, picks) if view.phase == BATTLE else ()

    def choices(self, view: CampaignState, viewer: Viewer) -> Sequence[Choice]:
        own = [Choice(name, name, self.queries[name].help) for name in ("roster", "front")]
        if view.phase != BATTLE:
            return own
        return [*self._battle(view).choices(view.fight, _in_battle(view, viewer)), *own]

    def rank_start(self, view: CampaignState, viewer: Viewer, cell: str) -> int | None:
        if view.phase != BATTLE:
            return 0
        return self._battle(view).rank_start(view.fight, _in_battle(view, viewer), cell)

    def reminder(self, view: CampaignState, action: Action, viewer: Viewer) -> str:
        if _fights(view, action):
            return self._battle(view).reminder(view.fight, action, _in_battle(view, viewer))
        return pause.reminder(self._rules, view) if action == NEXT else ""

    def vocabulary(self, view: CampaignState) -> Sequence[str]:
        return self._battle(view).vocabulary(view.fight)

    def rank_target(self, view: CampaignState, action: Action) -> float:
        return self._battle(view).rank_target(view.fight, action) if _fights(view, action) else 0.0

    def warning(self, view: CampaignState, action: Action) -> str:
        if action == RETREAT:
            return "Give up this battle as a heavy defeat? The platoons that live will go on."
        return self._battle(view).warning(view.fight, action) if _fights(view, action) else ""

    def _ask(self, name: str, view: CampaignState, words: Sequence[str], viewer: Viewer) -> Answer:
        query = self._battle(view).queries.get(name)
        if query is None:
            raise Refusal(f"This battle has no use for {name}.")
        return _kept_apart(view, query.answer(view.fight, words, _in_battle(view, viewer)))

    def _roster(self, view: CampaignState, words: Sequence[str], viewer: Viewer) -> Answer:
        now = replace(view, army=army_now(view))
        return Answer(page=pages.roster(self._campaign, now))

    def _front(self, view: CampaignState, words: Sequence[str], viewer: Viewer) -> Answer:
        return Answer(page=pages.front(self._campaign, view))

    def _debrief(self, view: CampaignState, words: Sequence[str], viewer: Viewer) -> Answer:
        if not view.results:
            raise Refusal("No battle has been fought yet.")
        return Answer(page=pages.debrief(self._campaign, view))


def _fights(view: CampaignState, action: Action) -> bool:
    """Whether an action is the battle's business."""
    return view.phase == BATTLE and action[0] not in _VERBS


def _in_battle(view: CampaignState, viewer: Viewer) -> Viewer:
    """With the notes of this battle alone, so that no standing order outlives its map."""
    stem = _stem(view)
    own = {key.removeprefix(stem): v for key, v in viewer.notes.items() if key.startswith(stem)}
    return replace(viewer, notes=own)


def _kept_apart(view: CampaignState, answer: Answer) -> Answer:
    notes: Mapping[str, str] = {_stem(view) + key: note for key, note in answer.notes.items()}
    return replace(answer, notes=notes)


def _within_campaign(view: CampaignState, script: Script[State]) -> Script[CampaignState]:
    """A battle's script, which stops when the battle does."""
    try:
        action = next(script)
        while (after := (yield action)).phase == BATTLE:
            action = script.send(after.fight)
    except StopIteration as finished:
        return _kept_apart(view, finished.value)
    return Answer()


def _stem(view: CampaignState) -> str:
    return f"battle {len(view.earlier) + 1}/"
