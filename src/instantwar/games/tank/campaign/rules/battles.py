"""A battle made from a mission and the army, and what it leaves of the army (M17-M19)."""

from msgspec.structs import replace

from instantwar.games.tank.campaign.rules import army
from instantwar.games.tank.campaign.state import (
    BATTLE,
    DEBRIEF,
    END,
    CampaignState,
    Platoon,
    Post,
    Result,
)
from instantwar.games.tank.campaign.story import Campaign, Mission
from instantwar.games.tank.rules import TankRules, signed
from instantwar.games.tank.state import State
from instantwar.games.tank.units import COMMONS, LIBERATION, Unit, labelled


def build(campaign: Campaign, earlier: tuple[Result, ...], posts: tuple[Post, ...]) -> TankRules:
    """The mission that follows some results, as the last of them has changed it."""
    scenario, changes = campaign.missions[len(earlier)].scenario, campaign.consequences(earlier)
    removed = {name for change in changes for name in change.remove}
    others = tuple(unit for unit in scenario.units if unit.name not in removed)
    if not any(unit.side == LIBERATION and unit.awaits is None for unit in others):
        others = scenario.units  # there must be somebody to fight
    platoons = (_unit(campaign, post) for post in posts)
    turns = scenario.turns + sum(change.turns for change in changes)
    return TankRules(
        replace(
            scenario,
            units=labelled((*platoons, *others)),
            turns=max(1, turns, *(unit.arrives for unit in others)),
            start_score=scenario.start_score + sum(change.score for change in changes),
        )
    )


def _unit(campaign: Campaign, post: Post) -> Unit:
    kind, name, kills = campaign.kinds[post.platoon.kind], post.platoon.name, post.platoon.kills
    return Unit("", COMMONS, kind, post.at, name=name, kills=kills)


def before_the_first_move(battle: TankRules, fight: State, seat: str | None) -> State:
    """In fog no enemy is seen yet, or trying one hex after another would scout for nothing."""
    if not battle.has_secrets(fight):
        return fight
    seen = battle.observe(fight, seat)
    own = tuple(piece for piece in seen.pieces if battle.side(piece) == seat)
    return replace(seen, pieces=own, sightings=())


def army_now(view: CampaignState) -> tuple[Platoon, ...]:
    """With the kills and the deaths of a battle in progress."""
    if view.phase != BATTLE:
        return view.army
    dead = {loss.unit for loss in view.fight.losses}
    changed = {
        post.platoon: replace(
            post.platoon,
            kills=post.platoon.kills + view.fight.kills(unit),
            battles=post.platoon.battles + 1,
            fell=len(view.results) + 1 if unit in dead else 0,
        )
        for unit, post in enumerate(view.line_up)
    }
    return tuple(changed.get(platoon, platoon) for platoon in view.army)


def conclude(campaign: Campaign, battle: TankRules, state: CampaignState) -> CampaignState:
    """After a battle's last order, or a retreat: the result, the supply and any replacements."""
    result, platoons = _result(battle, state.fight), army_now(state)
    results = (*state.results, result)
    if len(results) == len(campaign.missions):
        return replace(state, phase=END, army=platoons, results=results)
    fought, coming = campaign.missions[len(state.results) : len(results) + 1]
    extra = sum(change.supply for change in campaign.consequences(results))
    earned = max(0, campaign.earnings[fought.grade(result.score)] + extra)
    green = army.replacements(campaign, coming, platoons, state.supply)
    result = replace(result, supply=earned, replacements=tuple(each.name for each in green))
    return replace(
        state,
        phase=DEBRIEF,
        supply=state.supply + earned,
        army=(*platoons, *green),
        results=(*state.results, result),
    )


def _result(battle: TankRules, fight: State) -> Result:
    """A retreat leaves every objective to the enemy, and is never less than a clear defeat."""
    scenario, retreated = battle.scenario, fight.to_act is not None
    if retreated:
        fight = replace(fight, holders=(LIBERATION,) * len(fight.holders))
    holders = zip(scenario.objectives, fight.holders, strict=True)
    dead = [battle.units[loss.unit] for loss in fight.losses]
    gone = [battle.units[each.unit] for each in fight.withdrawn]
    return Result(
        score=min(battle.projected(fight), -scenario.clear) if retreated else battle.score(fight),
        kills=sum(unit.side == LIBERATION for unit in dead),
        held=tuple(objective.name for objective, holder in holders if holder == COMMONS),
        killed=tuple(unit.name for unit in dead if unit.name),
        withdrawn=tuple(unit.name for unit in gone if unit.name),
        retreated=retreated,
    )


def verdict(mission: Mission, score: int) -> str:
    grade = mission.grade(score)
    return f"{grade}{' victory' if score > 0 else ''} ({signed(score)})"
