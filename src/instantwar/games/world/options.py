"""Editions, options, victory conditions and the price handicap (W73 to W91)."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from instantwar.core.fields import Fields
from instantwar.core.options import Option
from instantwar.games.world.powers import ALLIES, AXIS, POWERS, SIDE_NAMES
from instantwar.games.world.units import KINDS

CAPITALS_VICTORY: Final = "capitals"
TOTAL_VICTORY: Final = "total"
DOMINATION: Final = "domination"
NO_VICTORY: Final = "none"

_WORLD_INCOME: Final = 147
_PERCENTAGES: Final = range(1, 1001)

_EDITION = Option("edition", "3", "Presets the next four options", (), range(2, 4))
# What each does, and the edition in which it is on.
_PRESETS: Final = {
    "east_west_canada": ("Western Canada also borders the Labrador Sea", "2"),
    "submerge": ("Defending submarines may submerge", "3"),
    "naval_occupation": ("New ships may be placed in a hostile zone", "3"),
    "aerial_retreat": ("Aircraft may retreat from an amphibious assault", "3"),
}
_VARIATIONS: Final = {
    "paratroopers": "A bomber may carry one infantry",
    "scorched_earth": "Installations may be destroyed as their territory falls",
    "no_research": "Research dice cannot be bought",
    "no_new_industry": "Industries cannot be bought",
    "kamikazes": "Aircraft may attack with no prospect of landing",
    "one_panama_zone": "The Caribbean Sea and the Gulf of Panama are one zone",
    "axis_advantage": "Germany starts with Jet Power, Japan with Super Submarines",
    "ussr_restricted": "The USSR may not attack in round 1",
    "always_active_aa": "AA guns also fire on non-combat flights",
    "two_hit_battleships": "A battleship takes two hits to sink",
    "strict_retreat": "Land units retreat only to where one of them came from",
    "low_luck": "A volley hits once for every 6 of strength, and rolls for the rest",
    "long_submerge": "A submerged submarine stays down until its owner's next turn",
}
# How a side's options begin, its income at the start, and its usual target.
_GOALS: Final = {ALLIES: ("allied", 90, 110), AXIS: ("axis", 57, 84)}


class Options(Struct, frozen=True, kw_only=True):
    east_west_canada: bool
    submerge: bool
    naval_occupation: bool
    aerial_retreat: bool
    paratroopers: bool
    scorched_earth: bool
    no_research: bool
    no_new_industry: bool
    kamikazes: bool
    one_panama_zone: bool
    axis_advantage: bool
    ussr_restricted: bool
    always_active_aa: bool
    two_hit_battleships: bool
    strict_retreat: bool
    low_luck: bool
    long_submerge: bool
    bids: Mapping[str, int]  # by side
    bonuses: Mapping[str, int]
    victory: Mapping[str, str]  # each side's military condition
    income_target: Mapping[str, int | None]  # by side
    prices: Mapping[str, Mapping[str, int]]  # by power and kind, before technology


def read_options(fields: Fields) -> Options:
    edition = _ask(fields, _EDITION)
    switches = fields.options(
        [
            Option(name, "on" if edition == on_in else "off", text)
            for name, (text, on_in) in _PRESETS.items()
        ]
        + [Option(name, "off", text) for name, text in _VARIATIONS.items()]
    )
    # A short war has its own way to win (W99).
    goals = {s: (NO_VICTORY, None) if "goal" in fields else _read_goal(fields, s) for s in _GOALS}
    return Options(
        **{name: value == "on" for name, value in switches.items()},
        victory={side: condition for side, (condition, _) in goals.items()},
        income_target={side: target for side, (_, target) in goals.items()},
        bids=_read_sums(fields, "bid", "IPC that the {} spend on units before round 1"),
        bonuses=_read_sums(fields, "bonus", "IPC added to each income of each of the {}"),
        prices=_read_prices(fields),
    )


def _ask(fields: Fields, option: Option) -> str:
    return fields.options([option])[option.name]


def _read_sums(fields: Fields, name: str, text: str) -> dict[str, int]:
    """W96, W97."""
    sums = {}
    for side, (word, *_) in _GOALS.items():
        option = Option(f"{word}_{name}", "0", text.format(SIDE_NAMES[side]), (), range(1000))
        sums[side] = int(_ask(fields, option))
    return sums


def _read_goal(fields: Fields, side: str) -> tuple[str, int | None]:
    word, start, usual = _GOALS[side]
    name = SIDE_NAMES[side]
    conditions = (CAPITALS_VICTORY, TOTAL_VICTORY, DOMINATION, NO_VICTORY)
    text = f"How the {name} win by arms"
    condition = _ask(fields, Option(f"{word}_victory", CAPITALS_VICTORY, text, conditions))
    default = "off" if condition in (TOTAL_VICTORY, DOMINATION) else str(usual)
    text = f"The income with which the {name} win; they start with {start}"
    targets = range(start + 1, _WORLD_INCOME + 1)
    target = _ask(fields, Option(f"{word}_income", default, text, ("off",), targets))
    return condition, None if target == "off" else int(target)


def _read_prices(fields: Fields) -> dict[str, dict[str, int]]:
    """A unit's own price outranks its power's percentage, and that outranks its side's (W91)."""

    def percentage(name: str, default: str, whose: str, advanced: bool) -> str:
        text = f"Handicap: {whose} prices, as a percentage"
        return _ask(fields, Option(f"{name}_prices", default, text, (), _PERCENTAGES, 5, advanced))

    sides = {s: percentage(word, "100", word.title(), False) for s, (word, *_) in _GOALS.items()}
    prices: dict[str, dict[str, int]] = {}
    for power in POWERS.values():
        share = int(percentage(power.id, sides[power.side], power.adjective, True))
        prices[power.id] = {}
        for kind in KINDS.values():
            usual = str(max(1, (kind.cost * share + 50) // 100))
            text = f"Handicap: the price of {power.adjective} {kind.plural}"
            name = f"{power.id}_{kind.id}_price"
            option = Option(name, usual, text, (), range(1, 10_000), advanced=True)
            prices[power.id][kind.id] = int(_ask(fields, option))
    return prices
