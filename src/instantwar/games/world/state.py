"""All that changes in a game, as frozen records. The names of their fields are the save format."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from instantwar.core.rules import SETUP, Outcome

# The phases in which there can be something to decide (W7).
PURCHASE: Final = "purchase"
COMBAT_MOVE: Final = "combat_move"
COMBAT: Final = "combat"
NON_COMBAT_MOVE: Final = "non_combat_move"
PLACE: Final = "place"
PHASES: Final = {
    SETUP: "Bid",
    PURCHASE: "Purchase",
    COMBAT_MOVE: "Combat Move",
    COMBAT: "Combat",
    NON_COMBAT_MOVE: "Non-combat Move",
    PLACE: "Place Units",
}

# `Stack.status`
READY: Final = ""
HIT: Final = "hit"  # a casualty that has yet to be removed, and still fires (W38)
FOUGHT: Final = "fought"  # aircraft may yet fly home, and a transport unload (W28)
SUBMERGED: Final = "submerged"
DONE: Final = "done"

# `Stack.task`, of aircraft that were given an order in phase 2
ATTACK: Final = "attack"
RAID: Final = "raid"
CARRY: Final = "carry"

# `Battle.stage`. A battle waits at those that are decisions.
SURPRISE: Final = "surprise"  # the defender picks the victims of attacking submarines
DEFENDER_LOSSES: Final = "defender_losses"
ATTACKER_LOSSES: Final = "attacker_losses"
ATTACKER_SUBS: Final = "attacker_subs"  # they may break off (W48)
DEFENDER_SUBS: Final = "defender_subs"
RETREAT: Final = "retreat"  # the attacker fights on, or retreats
LOSS_STAGES: Final = (SURPRISE, DEFENDER_LOSSES, ATTACKER_LOSSES)
STAGES: Final = (*LOSS_STAGES, ATTACKER_SUBS, DEFENDER_SUBS, RETREAT)
FIGHT_ON: Final = "fight"

# `Battle.result`
CAPTURED: Final = "captured"
CLEARED: Final = "cleared"  # won at sea, or on land by aircraft alone
REPULSED: Final = "repulsed"
RETREATED: Final = "retreated"
BOTH_DESTROYED: Final = "both_destroyed"
RESULTS: Final = (CAPTURED, CLEARED, REPULSED, RETREATED, BOTH_DESTROYED)

# `State.surrender`
PROPOSED: Final = "proposed"  # by one power to its side
OFFERED: Final = "offered"  # by that side to the other


class Stack(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Like units in one area. A stack that has a name or cargo is one unit."""

    power: str
    kind: str
    count: int = 1
    name: str = ""  # of a transport (t1) or a carrier (c1)
    # Land units in a transport, a paratrooper in a bomber, or, in its owner's turn alone, an ally's
    # fighters on a carrier (W35). Any other fighter at sea is a stack of its zone.
    cargo: tuple["Stack", ...] = ()

    # The rest is wiped as each turn ends.
    moved: int = 0  # steps spent
    route: tuple[str, ...] = ()  # the areas that a land unit or a ship has left, in order
    flak: tuple[str, ...] = ()  # the guns that aircraft flew over, and which have yet to fire
    task: str = ""
    target: str = ""  # where cargo is to land, or a battleship to bombard
    unloaded: tuple[str, ...] = ()  # of a transport: a territory for each space emptied into it
    status: str = READY
    damaged: bool = False  # W89


class Volley(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The dice of one power's units of one kind. An AA gun's are listed by the kind fired at."""

    power: str
    kind: str
    needs: int
    dice: tuple[int, ...]
    at: str = ""  # for an AA gun
    sure: int = 0  # with low luck: the hits that need no die. It then stands for a whole side
    vain: bool = False  # of submarines that face aircraft alone (W47)

    @property
    def hits(self) -> int:
        return 0 if self.vain else self.sure + sum(face <= self.needs for face in self.dice)


class Battle(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A battle's progress. Its units stay on the board: see `attackers` and `defenders`."""

    area: str
    defender: str = ""  # the territory's controller or, at sea, the power with the most there
    stage: str = RETREAT
    round: int = 0
    amphibious: bool = False
    storm: bool = False  # the attacker fights to the end, and takes the suggested losses
    # What the attacker will do if no defending submarine breaks off: `FIGHT_ON`, or retreat here
    intent: str = ""
    hits: int = 0  # still to be assigned at this stage
    submarine_hits: int = 0  # likewise; they come first, and fall on ships (W40)
    volleys: tuple[Volley, ...] = ()  # of this round. A battleship's on land is a bombardment
    lost: tuple[Stack, ...] = ()  # by both sides so far, cargo included
    result: str = ""  # once it is over


class Headline(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something for the newspaper (W92).

    | kind         | other                | value             | detail         |
    |--------------|----------------------|-------------------|----------------|
    | capital      | who lost it          | IPC seized        |                |
    | capture      | who lost it, if any  | its income        |                |
    | liberation   | who has it back      | its income        |                |
    | battle       | the chief defender   | IPC lost by both  | its result     |
    | raid, rocket | who paid             | IPC paid          |                |
    | breakthrough |                      |                   | the technology |
    """

    kind: str
    power: str  # who did it
    area: str = ""
    other: str = ""
    value: int = 0
    detail: str = ""


class Standing(Struct, frozen=True, array_like=True):
    income: int
    treasury: int
    territories: int
    army: int  # the standard cost of its combat units
    losses: int  # the same of all that it has lost since the game began


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """The powers' standing after a round. That before the first is the set-up's."""

    round: int
    powers: Mapping[str, Standing]


class Request(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an ally has asked of a power: to hold or take an area, or to fight in one theatre."""

    aim: str
    area: str = ""


class State(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    round: int
    power: str  # whose turn it is
    phase: str
    owners: Mapping[str, str]  # by territory; a neutral is absent
    units: Mapping[str, tuple[Stack, ...]]  # by area; an empty one is absent
    treasury: Mapping[str, int]
    technologies: Mapping[str, tuple[str, ...]]
    losses: Mapping[str, int]  # in IPC at standard cost, since the game began
    home_industries: tuple[str, ...]  # those of the set-up that still stand (W68)
    history: tuple[Record, ...] = ()  # the latest rounds, oldest first
    news: tuple[Headline, ...] = ()  # of this round so far
    front_page: tuple[Headline, ...] = ()  # of the last whole round
    surrender: str = ""
    surrender_round: int = 0  # the first in which one may be proposed again
    outcome: Outcome | None = None
    requests: Mapping[str, Request] = {}  # by the power that is asked
    # Since their holders' last turns ended (W69). None in a game begun before that was tracked.
    changed_hands: tuple[str, ...] | None = None
    bids: Mapping[str, int] = {}  # by side, still to be spent (W96)
    opener: str = ""  # while they are: the power whose turn comes first

    # The rest belongs to this turn.
    industries: Mapping[str, int] = {}  # the usable ones, and how many units each may place (W66)
    researched: bool = False
    bought: Mapping[str, int] = {}  # by kind, and not yet placed
    placed: Mapping[str, int] = {}  # by area
    fees: tuple[str, ...] = ()  # the neutrals paid for (W19)
    blitzed: tuple[str, ...] = ()
    falling: tuple[str, ...] = ()  # territories won, and about to change hands (W81)
    taken: tuple[str, ...] = ()  # so not held all turn
    rocket: bool = False  # the strike is still to be made or declined
    keep_land: bool = False  # the attacker loses one land unit last (W41)
    storm: bool = False  # every battle left is fought to the end
    battles: tuple[str, ...] = ()  # still to be fought
    fought: tuple[str, ...] = ()
    battle: Battle | None = None
    last_battle: Battle | None = None  # the latest to end
    turn_losses: Mapping[str, int] = {}
