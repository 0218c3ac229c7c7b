"""The network that turns a position's rows into the log-odds that the Allies win.

It is a sum over the territories, the fleets and the overview. In each, one hidden layer reads the
row and says what each of its sizes is worth: its income, the price of its garrison, and so on.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from instantwar.games.world.board import world_board
from instantwar.games.world.powers import MEMBERS

Matrix = NDArray[np.float64]

FILE = "network.json"
_PLACES = {
    place: number
    for areas in (world_board().territories, world_board().zones)
    for number, place in enumerate((area, side) for area in areas for side in MEMBERS)
}


class Inputs(NamedTuple):
    """Each has a line for each row."""

    numbers: Matrix
    places: NDArray[np.intp]
    sizes: Matrix  # negative for the Axis


class Layer(NamedTuple):
    hidden: Matrix  # from the numbers to the hidden units
    places: Matrix  # what each area, in each side's hands, adds to those
    output: Matrix  # from those to the worth of each size
    direct: Matrix  # from the numbers straight to the same

    def activations(self, inputs: Inputs) -> Matrix:
        return np.maximum(0.0, inputs.numbers @ self.hidden + self.places[inputs.places])

    def worths(self, inputs: Inputs) -> Matrix:
        """Of each row."""
        each = self.activations(inputs) @ self.output + inputs.numbers @ self.direct
        total: Matrix = (each * inputs.sizes).sum(axis=1)
        return total


Network = Mapping[str, Layer]  # for "territories", "fleets" and "overview"


def place_of(area: str, side: str) -> int:
    return _PLACES[area, side]


def log_odds(network: Network, inputs: Mapping[str, Inputs]) -> float:
    total = sum(float(network[name].worths(rows).sum()) for name, rows in inputs.items())
    return round(total, 6)  # processors differ in the last digits, and a seed's game must not


def encoded(network: Network) -> bytes:
    layers = {
        name: {part: matrix.round(4).tolist() for part, matrix in layer._asdict().items()}
        for name, layer in network.items()
    }
    return msgspec.json.encode(layers).replace(b"],", b"],\n") + b"\n"


def decoded(text: bytes) -> Network:
    layers = msgspec.json.decode(text, type=dict[str, dict[str, list[list[float]]]])
    return {
        name: Layer(**{part: np.array(numbers) for part, numbers in layer.items()})
        for name, layer in layers.items()
    }


@cache
def shipped() -> Network:
    return decoded(files(__package__).joinpath(FILE).read_bytes())
