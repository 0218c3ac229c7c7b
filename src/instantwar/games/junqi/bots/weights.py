"""The numbers by which a level judges, as `weights.toml` gives them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from msgspec import Struct, convert


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """Most are in points, of which a Field Marshal's rank alone is worth 48."""

    # The pieces
    soldier: float  # of any soldier, whatever its rank
    rank: float  # how many times the usual worth of its rank is added
    unbeaten: float  # of a soldier that nothing left can beat
    per_better: float  # the part of that which each better enemy leaves
    bomb_fear: float  # how many better enemies a bomb counts for
    scarcity: float  # shared among the pieces that can move, since the last is the game (J36)
    marshal: float  # for keeping the flag hidden (J30)
    sapper: float  # of an engineer, for each mine that is left to it
    mine: float
    bomb: float  # as a part of the best soldier that it might destroy
    flag: float  # while it is hidden; one that is certain is the game itself
    stakes: float  # the least that the game counts for, while it may hang on a chance
    greed: float  # of an enemy piece, against one of its own
    # The flags
    guard: float  # of a mine beside its flag
    in_the_way: float  # of any enemy piece beside its flag
    breach: float  # of winning a point beside a flag, in the dark
    menace: float  # how much an enemy's worth grows for standing near our flag
    nearing: float  # how much it minds an enemy's steps toward our flag
    duty: float  # a keeper's pull to its post; doubled if a point beside the flag has no mine
    alarm: float  # the same, once that flag is raided too
    thrift: float  # how loath it is to make a keeper of a valuable piece
    # Secrets
    curiosity: float  # of any fight, for what it shows
    learning: float  # of losing to an untried piece, for each rank of the loser
    exposure: float  # the part of its worth that a piece loses by its first win, to the bombs
    mask: float  # of leaving a piece where it may be taken for a mine
    nerve: float  # the chance that an enemy makes an attack that looks even to it
    doubt: float  # the expected gain that adds a whole certainty to that
    rashness: float  # the chance that it makes one however bad it looks
    # Where to go
    camp: float
    appetite: float  # the pull of the best prize
    bomb_appetite: float  # how many times that pulls a bomb
    decay: float  # the part of a pull that is left one move further off
    haste: float  # what a good step counts for more now than later, or it would be put off
    # The draw
    contempt: float  # it plays for a win until it is this far behind
    tedium: float  # what it will pay to keep a position from coming again
    impatience: float  # how much its appetite has grown when the quiet limit comes
    zeal: float  # the most that it will then pay for a fight
    ambition: float  # how far behind it can be and still pay anything
    # The set-up: each is the logarithm of a liking, beyond that of people
    wings: float  # for high ranks on a6 and e6
    centre: float  # for one on c6
    bombs_forward: float
    bombs_behind_wings: float


def weights_of(level: str, changes: Mapping[str, float] | None = None) -> Weights:
    return convert({**_levels()[level], **(changes or {})}, Weights)


@cache
def _levels() -> dict[str, dict[str, float]]:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))
