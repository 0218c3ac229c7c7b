"""Who wins a fight (J25), and which attacks may not be made (J22, J26, J27)."""

from instantwar.games.junqi.board import HQS
from instantwar.games.junqi.options import Settings
from instantwar.games.junqi.pieces import (
    ARMY,
    BOMB,
    COLOUR,
    ENGINEER,
    FLAG,
    KIND,
    LABELS,
    MINE,
    MOVERS,
    SOLDIERS,
    UNKNOWN,
    a,
)
from instantwar.games.junqi.state import Result, State


def outcome(attacker: int, defender: int, settings: Settings) -> Result:
    if attacker == BOMB:
        return "LOSS" if defender == MINE and not settings.bomb_clears_mine else "BOTH"
    if defender == MINE:
        return "WIN" if attacker == ENGINEER else "BOTH" if settings.mine_trades else "LOSS"
    if defender in (BOMB, attacker):
        return "BOTH"
    return "WIN" if attacker > defender else "LOSS"


def locked(point: int, settings: Settings) -> bool:
    """J19"""
    return settings.hq_lock and bool(HQS >> point & 1)


def forbidden(view: State, attacker: int, point: int, settings: Settings) -> str:
    """Why a kind may not attack the face-up enemy on a point; empty if it may.

    Dark mode fixes every option that is read here, so a hidden piece may always be attacked.
    """
    label = view.label_at(point)
    defender = KIND[label]
    if defender == UNKNOWN:
        return ""
    if settings.hq_safe and HQS >> point & 1 and defender in MOVERS:
        return "A soldier or bomb on a headquarters cannot be attacked (J22)."
    if defender == FLAG:
        return flag_protection(view, attacker, COLOUR[label], settings)
    if not settings.losing_attacks and outcome(attacker, defender, settings) == "LOSS":
        name = ARMY[attacker].name
        return f"The {name} would lose to {a(defender)}, and losing attacks are off (J27)."
    return ""


def flag_protection(view: State, attacker: int, colour: int, settings: Settings) -> str:
    """Why a kind may not take the flag of `colour` as things stand; empty if it may (J26)."""
    if settings.flag_needs_mines:
        gone = [view.pieces[piece] for piece in view.removed()].count(LABELS[colour][MINE])
        if left := ARMY[MINE].number - gone:
            return f"The flag is safe until all its mines are gone: {left} to go (J26)."
    if attacker == BOMB:
        return "" if settings.bomb_takes_flag else "A bomb may not take the flag (J26)."
    if settings.flag_taker == "engineer" and attacker != ENGINEER:
        return "Only an engineer may take the flag (J26)."
    if settings.flag_taker == "smallest":
        lowest = _lowest_rank(view, 1 - colour, settings)
        if lowest < attacker:
            return f"Only the lowest rank left may take the flag, which is {a(lowest)} (J26)."
    return ""


def free_pieces(view: State, settings: Settings) -> list[str]:
    """The labels of the pieces that are face down, or are face up and not locked."""
    down = view.face_down
    up = [label for at, label in view.standing() if at not in down and not locked(at, settings)]
    return up + view.unturned() if down else up


def _lowest_rank(view: State, colour: int, settings: Settings) -> int:
    kinds = [KIND[label] for label in free_pieces(view, settings) if COLOUR[label] == colour]
    return min((kind for kind in kinds if kind in SOLDIERS), default=SOLDIERS[-1])
