"""What sets the three levels apart."""

from typing import NamedTuple


class Doctrine(NamedTuple):
    wary: bool = True  # if not, it fears for its capital alone and has no long-term plans
    least_odds: float = 0.5  # at which it attacks
    sure_odds: float = 0.82  # and at which it stakes an army
    thrift: float = 1.3  # how dear a unit's time is
    fear: float = 0.5  # how much of a counter-attack's gain it counts, away from the capitals
    muster: float = 0.95  # how much of what could attack it expects to, away from the capitals
    nodes: int = 12  # the sets of attacks that it may weigh, at full effort
    doubts: int = 1  # how many of its largest attacks it tries to do without
    explores: bool = False  # whether it tries other whole plans, or only prunes its first
    polish: int = 1  # passes that improve a deployment
    stands: int = 1  # other places that it tries holding first


DOCTRINES = {
    "recruit": Doctrine(
        wary=False,
        muster=1.0,
        thrift=1.0,
        least_odds=0.75,
        sure_odds=0.75,
        nodes=3,
        doubts=0,
        polish=0,
        stands=0,
    ),
    "veteran": Doctrine(),
    "general": Doctrine(nodes=80, doubts=2, explores=True, polish=3, stands=4),
}
