"""Draw the world war's theatre map from its standard one: `make theatre`.

Shrinking alone would lose borders and leave no room for labels. So characters are then given to a
neighbour, one at a time, by simulated annealing, until every border is true and the labels fit.
"""

import math
import sys
from collections import Counter, deque
from itertools import pairwise
from pathlib import Path
from random import Random

from instantwar.games.world.board import PANAMA, SUEZ, world_board
from instantwar.games.world.ui.mask import ICE, LAKE, WASTE, world_mask

OUTPUT = Path(__file__).resolve().parent.parent / "src/instantwar/games/world/ui/theatre.txt"
# Rows and columns of the standard map, and where they fall. The fronts keep most of their size.
ROWS = ((1, 0), (4, 1), (46, 19), (66, 28), (76, 31))
COLUMNS = ((0, 0), (88, 62), (170, 127), (215, 158), (290, 218))
WIDTH, HEIGHT = COLUMNS[-1][1], ROWS[-1][1]
LOWEST = {
    "alg": 17,
    "lib": 17,
    "egy": 17,
}  # so that North Africa's labels are in view with Europe's
SCENERY = (ICE, WASTE, LAKE)
STEPS = 4_000_000
# What each fault costs: per character, per side of a character, and per border.
STRAYED, DROWNED, CROWDED, RAGGED, FALSE_BORDER, LOST_BORDER = 1.0, 0.5, 7.0, 0.7, 14.0, 60.0


def source(position, stops):
    (a, p), (b, q) = next(pair for pair in pairwise(stops) if position <= pair[1][1])
    return a + (position - p) * (b - a) / (q - p)


class Layout:
    def __init__(self):
        self.board, self.mask = world_board(), world_mask()
        canals = {way for canal in (SUEZ, PANAMA) for way in (canal.between, canal.between[::-1])}
        pairs = {(a.id, b) for a in self.board.areas.values() for b in a.neighbours}
        self.borders = pairs - canals
        self.allowed = pairs | {(a, b) for a in SCENERY for b in (*self.board.areas, *SCENERY)}
        self.allowed |= {(b, a) for a, b in self.allowed}
        self.dry = {*self.board.territories, WASTE}
        self.shares = {(x, y): self._share(x, y) for x in range(WIDTH) for y in range(HEIGHT)}
        self.at = {point: max(share, key=share.get) for point, share in self.shares.items()}
        self.boxes, self.claims = {}, {point: set() for point in self.at}
        for area, (x, y) in self.mask.anchors.items():
            point = min(self.at, key=lambda p: self._away(p, x, y))
            self.at[point] = area
            self._place_box(area, (point[0] - 3, min(point[1], LOWEST.get(area, HEIGHT - 2))))
        for point, claims in self.claims.items():
            self.at[point] = min(claims, default=self.at[point])
        self.sides = Counter((self.at[p], self.at[q]) for p in self.at for q in around(p))

    def _away(self, point, x, y):
        return abs(source(point[0] + 0.5, COLUMNS) - x - 1.5) + abs(
            source(point[1] + 0.5, ROWS) - y - 0.5
        )

    def _share(self, x, y):
        steps = (1 / 6, 1 / 2, 5 / 6)
        samples = [
            self.mask.rows[int(source(y + down, ROWS))][int(source(x + across, COLUMNS))]
            for across in steps
            for down in steps
        ]
        return {area: count / len(samples) for area, count in Counter(samples).items()}

    def box(self, area, corner):
        """Room for a code and a row of forces; a neutral needs only its code."""
        facts = self.board.areas[area]
        width, height = (7, 2) if facts.is_sea else (8, 2) if facts.owner else (5, 1)
        return [(corner[0] + x, corner[1] + y) for x in range(width) for y in range(height)]

    def _place_box(self, area, corner):
        for point in self.box(area, self.boxes[area]) if area in self.boxes else ():
            self.claims[point].discard(area)
        self.boxes[area] = corner = (max(1, min(corner[0], WIDTH - 9)), corner[1])
        for point in self.box(area, corner):
            self.claims[point].add(area)

    def move_box(self, area, rng, heat):
        x, y = self.boxes[area]
        corner = x + rng.choice((-2, -1, 0, 1, 2)), y + rng.choice((-1, 0, 0, 1))
        if 1 <= corner[0] <= WIDTH - 9 and 0 <= corner[1] <= LOWEST.get(area, HEIGHT - 2):
            old, new = (
                sum(self.at[p] != area for p in self.box(area, c)) for c in ((x, y), corner)
            )
            if accepts(CROWDED * (new - old), rng, heat):
                self._place_box(area, corner)

    def cost_at(self, point, area):
        share = self.shares[point]
        wrong_ground = sum(
            part for a, part in share.items() if (a in self.dry) != (area in self.dry)
        )
        cost = STRAYED * (1 - share.get(area, 0)) + DROWNED * wrong_ground
        cost += CROWDED * len(self.claims[point] - {area})
        cost += CROWDED * (area in (ICE, WASTE) and area not in share)
        for other in around(point):
            if (neighbour := self.at[other]) != area:
                cost += RAGGED * (0.5 if other[0] == point[0] else 1)
                cost += FALSE_BORDER * ((area, neighbour) not in self.allowed)
        return cost

    def flip(self, point, rng, heat):
        old, beside = self.at[point], [self.at[other] for other in around(point)]
        new = rng.choice(beside)
        if new == old or not self._can_spare(point):
            return
        change = self.cost_at(point, new) - self.cost_at(point, old)
        for other, count in Counter(beside).items():
            lost = other != new and self.sides[old, other] == count
            change += LOST_BORDER * (lost and (old, other) in self.borders)
            change -= LOST_BORDER * (not self.sides[new, other] and (new, other) in self.borders)
        if old not in beside and (old, new) in self.borders:
            change += LOST_BORDER * (self.sides[old, new] == beside.count(new))
        if accepts(change, rng, heat):
            self.at[point] = new
            for other in beside:
                self.sides.subtract([(old, other), (other, old)])
                self.sides.update([(new, other), (other, new)])

    def _can_spare(self, point):
        """Whether its area would stay in one piece without it."""
        (x, y), area = point, self.at[point]
        ring = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
        same = [self.at.get(((x + dx) % WIDTH, y + dy)) == area for dx, dy in ring]
        runs = sum(same[n] and not (same[n - 1] and same[n - 2]) for n in range(0, 8, 2))
        return area in SCENERY or runs == 1 or (runs == 0 and area not in self.claims[point])

    def drop_islets(self):
        """Give each piece that is cut off from its label to a neighbour."""
        for area in self.boxes:
            edge = [p for p in self.box(area, self.boxes[area]) if self.at[p] == area][-1:]
            joined = set(edge)
            while edge:
                onward = [q for q in around(edge.pop()) if self.at[q] == area and q not in joined]
                joined.update(onward)
                edge += onward
            for point in [p for p, a in self.at.items() if a == area and p not in joined]:
                self.at[point] = WASTE if area in self.dry else LAKE
        self.sides = Counter((self.at[p], self.at[q]) for p in self.at for q in around(p))

    def bridge_lost_borders(self):
        """Annealing has no slope to lead it to a border, so one area is stretched to the other."""
        for one, other in sorted(self.borders):
            if one < other and not self.sides[one, other]:
                paths = deque([p] for p, area in self.at.items() if area == one)
                seen = {path[0] for path in paths}
                while self.at[(path := paths.popleft())[-1]] != other:
                    onward = [q for q in around(path[-1]) if q not in seen]
                    seen.update(onward)
                    paths += ([*path, q] for q in onward)
                self.at |= dict.fromkeys(path[:-1], one)
                self.drop_islets()

    def faults(self):
        touching = {pair for pair, count in self.sides.items() if count and pair[0] != pair[1]}
        crowded = [a for a, c in self.boxes.items() if any(self.at[p] != a for p in self.box(a, c))]
        wrong = (touching - self.allowed) | (self.borders - touching)
        return sorted("-".join(pair) for pair in wrong if pair[0] < pair[1]), crowded

    def text(self):
        fills = {**self.mask.fills, **{mark: mark for mark in SCENERY}}
        rows = [[fills[self.at[x, y]] for x in range(WIDTH)] for y in range(HEIGHT)]
        for area, (x, y) in self.boxes.items():
            wanted = x + (3 if self.board.areas[area].owner else 1)
            # The reader takes an area's character from just before its code.
            fits = [
                (left, row)
                for left, row in self.at
                if all(self.at.get((n, row)) == area for n in range(left - 1, left + len(area)))
            ]
            left, row = min(fits, key=lambda at: abs(at[0] - wanted) + 4 * abs(at[1] - y))
            rows[row][left : left + len(area)] = area.upper()
        return "".join("".join(row) + "\n" for row in rows)


def around(point):
    x, y = point
    across = ((x - 1) % WIDTH, y), ((x + 1) % WIDTH, y)
    return (*across, *((x, row) for row in (y - 1, y + 1) if 0 <= row < HEIGHT))


def accepts(change, rng, heat):
    return change <= 0 or rng.random() < math.exp(-change / heat)


def main():
    layout, rng = Layout(), Random(1)
    points, areas = list(layout.at), list(layout.boxes)
    for step in range(STEPS):
        heat = 1.6 * (0.08 / 1.6) ** (step / STEPS)
        if step in (0, STEPS // 3, 2 * STEPS // 3):
            layout.drop_islets()
        if step % (STEPS // 20) == 0 and step < STEPS * 3 // 4:
            layout.bridge_lost_borders()
        if step % 40:
            layout.flip(rng.choice(points), rng, heat)
        else:
            layout.move_box(rng.choice(areas), rng, heat)
    borders, crowded = layout.faults()
    print(f"wrong borders: {borders}; labels that are short of room: {crowded}")
    OUTPUT.write_text(layout.text())
    return int(bool(borders))


if __name__ == "__main__":
    sys.exit(main())
