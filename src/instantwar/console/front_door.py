"""The title's words and the menu of games: how a player finds something to play."""

from collections.abc import Sequence

from instantwar.console.services import Services
from instantwar.core.scene import Choice, Menu
from instantwar.core.text import Block, Page, Prose
from instantwar.core.tones import Tone
from instantwar.games.registry import GAMES
from instantwar.scenarios.generated import RANDOM
from instantwar.scenarios.library import CAMPAIGN
from instantwar.scenarios.scenario import Scenario
from instantwar.storage.catalogue import Listed, catalogue

LIST = "list"  # `scenario list tank`

_MOST_UNFINISHED = 4
_WAYS_IN = {
    CAMPAIGN: "leads one army through ten missions",
    "scenario": "lists all five games",
    "help": "teaches the game in front of you",
}


def offer(services: Services) -> str:
    """A sentence on the tables where one is awaited, and one on the newest unfinished game."""
    newest = services.games.summaries(most=1)
    offers = [f'Type "continue" to go on with {game.describe()}.' for game in newest]
    if services.launcher.launch.lobby:
        from instantwar.console import tables  # solo play never loads it

        offers.insert(0, tables.your_moves(services))
    return " ".join(offers).strip()


def title_page(services: Services, scenario: Scenario) -> Page:
    body: list[Block] = [Prose(f"{scenario.name}: {scenario.title}", Tone.HEADING), ()]
    if unfinished := offer(services):
        body += Prose(unfinished, Tone.GOOD), ()
    elif not scenario.lessons and not services.games.files(finished=True):
        body += Prose('New here? Type "tutorial": five minutes, and you can play.', Tone.GOOD), ()
    body += (Prose(text, lead=f"{word:10}") for word, text in _WAYS_IN.items())
    return Page(scenario.game_name, tuple(body))


def games_menu(services: Services) -> Menu:
    """The unfinished games, the campaign, and then game by game.

    A window shows a row for each game, which opens it. Line mode has room for every scenario.
    """
    listed = catalogue(services.paths)
    choices = [
        Choice(
            f"{'Continue':15} {game.describe()}",
            f"continue {game.name}",
            'Type "games" to list every unfinished game',
        )
        for game in services.games.summaries(_MOST_UNFINISHED)
    ]
    if services.window:
        choices += (
            Choice(f"{'Campaign':15} {item.title[:34]:42} {_best(item)}", f"setup {item.name}")
            for item in listed
            if item.name == CAMPAIGN
        )
    for game in dict.fromkeys(item.game for item in listed):
        own = [item for item in listed if item.game == game]
        name, kind, length = GAMES.get(game, ("Damaged files", "check FILE says why", ""))
        progress = f"{sum(item.won for item in own)} of {len(own)} won" if game else ""
        heading = f"{name:15} {kind:34} {length:7} {progress}".rstrip()
        if services.window:
            names = ", ".join(item.name for item in own[:16]) + ", ..." * (len(own) > 16)
            choices.append(Choice(heading, f"scenario {LIST} {game or 'damaged'}", names))
        else:
            choices += Choice(heading, ""), *_rows(game, own)
    return Menu("Games", tuple(choices))


def scenarios_menu(services: Services, game: str) -> Menu:
    own = [item for item in catalogue(services.paths) if item.game == game]
    title = GAMES[game].name if game else "Damaged files"
    return Menu(title, (*_rows(game, own), Choice("All games", "scenario")))


def _rows(game: str, listed: Sequence[Listed]) -> list[Choice]:
    width = min(16, max([len(RANDOM), *(len(item.name) for item in listed)]))
    rows = [
        Choice(
            f"{item.name:{width}}  {_shortened(item.title, 28):28}  {_best(item)}".rstrip(),
            f"setup {item.name}",
            "; ".join(record.describe() for record in item.records[1:]),
        )
        for item in listed
    ]
    if game == next(iter(GAMES)):
        rows.append(Choice(f"{RANDOM:{width}}  A new battle on a new map", f"setup {RANDOM}"))
    return rows


def _best(item: Listed) -> str:
    return "".join(record.describe() for record in item.records[:1])


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
