"""`instantwar odds`: the chances of a world-war battle."""

import json

import click

from instantwar.cli.shared import Subcommand, saves_option


@click.command(cls=Subcommand)
@click.argument("attacker")
@click.argument("defender")
@click.option(
    "--bombard", type=click.IntRange(0, 5000), default=0, help="Battleships that bombard."
)
@click.option("--keep-land", is_flag=True, help="The attacker loses one land unit last.")
@click.option("--two-hit", is_flag=True, help="Battleships take two hits.")
@click.option("--low-luck", is_flag=True, help="Each 6 of strength is a sure hit.")
@click.option("--attacker-tech", multiple=True, metavar="T", help="A technology; repeatable.")
@click.option("--defender-tech", multiple=True, metavar="T", help="A technology; repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print the result for a program.")
@saves_option
def odds(
    attacker: str,
    defender: str,
    bombard: int,
    keep_land: bool,
    two_hit: bool,
    low_luck: bool,
    attacker_tech: tuple[str, ...],
    defender_tech: tuple[str, ...],
    as_json: bool,
    saves: object,
) -> None:
    """Work out the odds of a world-war battle.

    As in: odds "3 infantry, 2 armour" "4 infantry, 1 aa_gun"
    """
    from instantwar.games.world.odds import calculate

    found = calculate(
        attacker,
        defender,
        bombard=bombard,
        keep_land=keep_land,
        two_hit=two_hit,
        low_luck=low_luck,
        attacker_tech=_each(attacker_tech),
        defender_tech=_each(defender_tech),
    )
    chances = {"win": found.win, "draw": found.draw, "loss": found.loss, "capture": found.capture}
    click.echo(json.dumps(chances) if as_json else "\n".join(found.describe()))


def _each(given: tuple[str, ...]) -> list[str]:
    return [name for names in given for name in names.split(",") if name.strip()]
