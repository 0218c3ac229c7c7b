"""The position that a set of attacks is expected to leave."""

from instantwar.games.world.bots.forecast import ARM, BAT, NOBODY, TRN
from instantwar.games.world.bots.position import AIRCRAFT, Position, Squad, has_ships
from instantwar.games.world.bots.sizing import Attack, survivors


def aftermath(position: Position, attacks: list[Attack]) -> Position:
    after = position.copy()
    for attack in attacks:
        target = attack.target
        lost = sum(attack.army) if attack.wears else round(attack.outlook.hits)
        for pick in sorted(attack.picks, key=lambda pick: pick.kind):
            if pick.squad >= 0:
                after.spend(pick.squad, pick.number)
            if pick.voyage:
                after.spend(pick.ship, 1)
                after.post(pick.voyage.course[-1], TRN, 1)
            elif pick.kind == BAT and pick.way != target and pick.way:
                after.post(pick.way, BAT, pick.number)
            elif pick.kind in AIRCRAFT and lost <= 0:
                squad = position.squads[pick.squad]
                after.squads.append(
                    squad._replace(area=target, size=1, steps=squad.steps - pick.steps)
                )
            elif pick.kind == ARM and position.is_enemy(pick.way):
                after.capture(pick.way)
            lost -= pick.number
        if attack.back:
            after.capture(target)
            after.post(attack.back, ARM, 1)
        if attack.wears or attack.back:
            continue
        held = survivors(attack.army, attack.outlook)
        after.win(target, NOBODY if attack.outlook.take < 0.4 and not has_ships(held) else held)
    after.squads = _regrouped(after)
    return after


def _regrouped(position: Position) -> list[Squad]:
    sizes: dict[Squad, int] = {}
    for squad in position.squads:
        alike = squad._replace(size=0)
        sizes[alike] = sizes.get(alike, 0) + squad.size
    return [squad._replace(size=size) for squad, size in sizes.items() if size > 0]
