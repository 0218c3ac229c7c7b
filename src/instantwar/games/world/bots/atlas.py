"""Distances on the board. Each table is worked out once and kept."""

from collections.abc import Container, Mapping
from functools import lru_cache
from heapq import heappop, heappush

from instantwar.games.world.board import WorldBoard

FAR = 99
EMBARKING = 2.5  # in turns of marching
SEA_STEP = 1.2  # transports must come back empty, so a march is better than a longer voyage

Steps = Mapping[str, int]
Course = tuple[str, ...]  # the zones that a ship is in during its turn, from the first
Canals = frozenset[tuple[str, str]]  # the crossings that are shut


def shut_canals(board: WorldBoard, held: Container[str]) -> Canals:
    """To a side that has held some territories all turn (W23)."""
    return frozenset(
        crossing
        for crossing, canal in board.canals.items()
        if any(bank not in held for bank in canal.banks)
    )


@lru_cache(maxsize=1024)
def by_land(board: WorldBoard, neutrals: frozenset[str], origin: str) -> Steps:
    """The steps overland to each territory of a land mass, the nearest first."""
    steps, queue = {origin: 0}, [origin]
    for area in queue:
        for other in board.areas[area].land:
            if other not in steps and other not in neutrals:
                steps[other] = steps[area] + 1
                queue.append(other)
    return steps


@lru_cache(maxsize=1024)
def by_sea(board: WorldBoard, shut: Canals, origin: str) -> Steps:
    """The steps to each zone from a zone, or from the coast of a territory."""
    queue = [origin] if board.areas[origin].is_sea else list(board.areas[origin].sea)
    steps = dict.fromkeys(queue, 0)
    for zone in queue:
        for other in board.areas[zone].sea:
            if other not in steps and (zone, other) not in shut:
                steps[other] = steps[zone] + 1
                queue.append(other)
    return steps


@lru_cache(maxsize=128)
def coasts(board: WorldBoard, zone: str) -> tuple[str, ...]:
    """The territories off which a ship could end its turn, if nothing barred the way."""
    zones = (other for other, steps in by_sea(board, frozenset(), zone).items() if steps <= 2)
    return tuple(dict.fromkeys(coast for other in zones for coast in board.areas[other].land))


@lru_cache(maxsize=1024)
def by_air(
    board: WorldBoard, neutrals: frozenset[str], guns: frozenset[str], origin: str, limit: int
) -> Steps:
    """The steps to each area in range, by ways that pass over none of the guns (W46)."""
    steps, queue = {origin: 0}, [origin]
    for area in queue:
        if steps[area] < limit and (area == origin or area not in guns):
            for other in board.areas[area].neighbours:
                if other not in steps and other not in neutrals:
                    steps[other] = steps[area] + 1
                    queue.append(other)
    return steps


@lru_cache(maxsize=128)
def by_convoy(board: WorldBoard, neutrals: frozenset[str], goal: str) -> Mapping[str, float]:
    """The turns that troops need to reach `goal` from each area, with ships where need be."""
    turns: dict[str, float] = {}
    queue = [(0.0, goal)]
    while queue:
        cost, code = heappop(queue)
        if code not in turns and code not in neutrals:
            turns[code], area = cost, board.areas[code]
            for other in area.land:
                heappush(queue, (cost + (EMBARKING if area.is_sea else 1), other))
            for other in area.sea:
                heappush(queue, (cost + (SEA_STEP if area.is_sea else 0), other))
    return turns


def courses(
    board: WorldBoard, shut: Canals, hostile: Container[str], origin: str, steps: int
) -> list[Course]:
    """Every way to sail, and to stay, the shortest first. A hostile zone ends one (W21)."""
    found: list[Course] = [(origin,)]
    for course in found:
        zone = course[-1]
        if len(course) <= steps and (len(course) == 1 or zone not in hostile):
            found += [(*course, to) for to in board.areas[zone].sea if (zone, to) not in shut]
    return found
