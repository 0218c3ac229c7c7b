"""Raising platoons, and the staff's way of lining them up (M18, M19)."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import chain, count

from instantwar.core.hexes import distance
from instantwar.core.words import fold
from instantwar.games.tank.campaign.state import Platoon, Post
from instantwar.games.tank.campaign.story import Campaign, Mission

MAX_ARMY = 99  # living platoons, beyond which none is sold


def recruit(names: Sequence[str], army: Sequence[Platoon], kind: str) -> Platoon:
    """A green platoon. No name is used twice, since the dead keep theirs."""
    taken = {platoon.id for platoon in army}
    numbered = (f"Platoon {number}" for number in count(len(army) + 1))
    return Platoon(next(name for name in chain(names, numbered) if fold(name) not in taken), kind)


def worth(campaign: Campaign, kinds: Iterable[str]) -> int:
    return sum(campaign.prices.get(kind, 0) for kind in kinds)


def wanting(mission: Mission, living: Iterable[Platoon]) -> list[str]:
    """The kinds of a mission's own force that an army lacks: one of each first, then the rest."""
    have = Counter(platoon.kind for platoon in living)
    wanted = Counter(place.kind.id for place in mission.places)
    gaps = [(n, kind) for kind in wanted for n in range(have[kind], wanted[kind])]
    return [kind for _, kind in sorted(gaps, key=lambda gap: gap[0] / wanted[gap[1]])]


def replacements(
    campaign: Campaign, mission: Mission, army: Sequence[Platoon], savings: int
) -> list[Platoon]:
    """M19: what makes a shattered army up. Savings count, so that hoarding earns nothing."""
    living = [platoon for platoon in army if not platoon.fell]
    full = worth(campaign, (place.kind.id for place in mission.places))
    strength = savings + worth(campaign, (platoon.kind for platoon in living))
    green: list[Platoon] = []
    for kind in wanting(mission, living):
        if kind in campaign.prices and 100 * strength < campaign.least_strength * full:
            green.append(recruit(campaign.names, [*army, *green], kind))
            strength += campaign.prices[kind]
    return green if green or living else [recruit(campaign.names, army, army[0].kind)]


def is_open(campaign: Campaign, mission: Mission, kind: str, cell: str) -> bool:
    return mission.scenario.ground.steps(campaign.kinds[kind].costs).is_open(cell)


def free_hex(campaign: Campaign, mission: Mission, kind: str, taken: Container[str]) -> str | None:
    """The place of a unit of this kind, or any other place, or else the nearest hex of the area."""
    places = sorted(mission.places, key=lambda place: place.kind.id != kind)
    others = sorted(mission.area, key=lambda cell: (distance(cell, places[0].start), cell))
    cells = chain((place.start for place in places), others)
    free = (cell for cell in cells if cell not in taken)
    return next((cell for cell in free if is_open(campaign, mission, kind, cell)), None)


def line_up(campaign: Campaign, mission: Mission, living: Sequence[Platoon]) -> tuple[Post, ...]:
    """The best platoon for each place of its kind, and then the dearest for those that are left."""
    best = sorted(living, key=lambda each: (-campaign.prices.get(each.kind, 0), -each.kills))
    places = Counter(place.kind.id for place in mission.places)
    suited, spare = list[Platoon](), list[Platoon]()
    for platoon in best:
        (suited if places[platoon.kind] > 0 else spare).append(platoon)
        places[platoon.kind] -= 1
    posts: dict[str, Platoon] = {}
    for platoon in (suited + spare)[: len(mission.places)]:
        if cell := free_hex(campaign, mission, platoon.kind, posts):
            posts[cell] = platoon
    return in_order(living, (Post(platoon, cell) for cell, platoon in posts.items()))


def in_order(army: Sequence[Platoon], posts: Iterable[Post]) -> tuple[Post, ...]:
    """By seniority, so that a platoon keeps its label until an older one falls or rests."""
    return tuple(sorted(posts, key=lambda post: army.index(post.platoon)))
