"""The three modes and the fifteen options (J40)."""

from msgspec import Struct
from msgspec.structs import replace

from instantwar.core.fields import Fields
from instantwar.core.options import Option

DARK, OPEN, FLIP = MODES = ("dark", "open", "flip")

_OPTIONS = (
    Option(
        "mine_hit",
        "stays",
        "Whether a mine stays, or goes with the soldier that it kills",
        ("stays", "trades"),
    ),
    Option(
        "bomb_vs_mine",
        "trades",
        "Whether a bomb destroys a mine, or is lost for nothing",
        ("trades", "fails"),
    ),
    Option("bomb_vs_flag", "wins", "Whether a bomb may take the flag", ("wins", "barred")),
    Option("flag_needs_mines", "off", "A flag is safe until its three mines are gone"),
    Option(
        "flag_taker",
        "any",
        "Who may take the flag: any soldier, the lowest left, or an engineer",
        ("any", "smallest", "engineer"),
    ),
    Option("losing_attacks", "on", "A piece may attack one that will beat it"),
    Option("hq_lock", "on", "A piece on a headquarters never moves again"),
    Option("hq_safe", "off", "A soldier or bomb on a headquarters cannot be attacked"),
    Option("flag_reveal", "on", "A side's flag is shown when its Field Marshal falls"),
    Option(
        "colour_by",
        "first_flip",
        "Which flip gives the players their colours",
        ("first_flip", "first_engineer"),
    ),
    Option("first_mover", "human", "Who moves first", ("human", "computer", "random")),
    Option(
        "quiet_limit",
        "70",
        "A draw after this many plies in a row with no fight or flip",
        ("off",),
        range(20, 201),
        step=10,
    ),
    Option(
        "max_plies",
        "1000",
        "A draw after this many plies; a ply is one player's move",
        ("off",),
        range(200, 5001),
        step=100,
    ),
    Option("repetition_draw", "on", "A draw when a position arises for the third time"),
    Option("chase_ban", "on", "A chase may not bring a position about for the third time"),
)
_FLIP_DEFAULTS = {
    "bomb_vs_flag": "barred",
    "flag_needs_mines": "on",
    "flag_taker": "smallest",
    "losing_attacks": "off",
    "hq_lock": "off",
}
_FIXED_IN_DARK = ("bomb_vs_flag", "flag_needs_mines", "flag_taker", "losing_attacks", "hq_safe")
_ONLY_IN = {"flag_reveal": DARK, "colour_by": FLIP}


class Settings(Struct, frozen=True):
    """The mode and the options, as the rules ask for them."""

    mode: str
    mine_trades: bool
    bomb_clears_mine: bool
    bomb_takes_flag: bool
    flag_needs_mines: bool
    flag_taker: str
    losing_attacks: bool
    hq_lock: bool
    hq_safe: bool
    flag_reveal: bool
    colour_by: str
    first_mover: str
    quiet_limit: int | None
    max_plies: int | None
    repetition_draw: bool
    chase_ban: bool


def read_settings(fields: Fields, mode: str) -> Settings:
    options = [_in_mode(option, mode) for option in _OPTIONS]
    value = fields.options(options)
    for option in options:
        if not option.advanced or value[option.name] == option.default:
            continue
        if option.name in _ONLY_IN:
            only = _ONLY_IN[option.name]
            fields.table("options").warn(option.name, f"This has an effect in {only} mode only.")
        else:
            fields.table("options").fault(
                option.name,
                f"In dark mode {option.name} must be {option.default}: to refuse an attack would"
                " give a hidden piece away (J40).",
            )
    return Settings(
        mode=mode,
        mine_trades=value["mine_hit"] == "trades",
        bomb_clears_mine=value["bomb_vs_mine"] == "trades",
        bomb_takes_flag=value["bomb_vs_flag"] == "wins",
        flag_needs_mines=value["flag_needs_mines"] == "on",
        flag_taker=value["flag_taker"],
        losing_attacks=value["losing_attacks"] == "on",
        hq_lock=value["hq_lock"] == "on",
        hq_safe=value["hq_safe"] == "on",
        flag_reveal=value["flag_reveal"] == "on" and mode == DARK,
        colour_by=value["colour_by"],
        first_mover=value["first_mover"],
        quiet_limit=_limit(value["quiet_limit"]),
        max_plies=_limit(value["max_plies"]),
        repetition_draw=value["repetition_draw"] == "on",
        chase_ban=value["chase_ban"] == "on",
    )


def _in_mode(option: Option, mode: str) -> Option:
    """An option with the mode's default. One that the mode has no use for stays out of menus."""
    fixed = mode == DARK and option.name in _FIXED_IN_DARK
    defaults = _FLIP_DEFAULTS if mode == FLIP else {}
    return replace(
        option,
        default=defaults.get(option.name, option.default),
        advanced=fixed or _ONLY_IN.get(option.name, mode) != mode,
    )


def _limit(value: str) -> int | None:
    return None if value == "off" else int(value)
