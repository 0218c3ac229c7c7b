"""Why an order is not allowed between battles, in the player's words."""

from instantwar.core.rules import SETUP, Action
from instantwar.core.words import listing, plural, quoted
from instantwar.games.tank.board import TERRAIN_NAMES
from instantwar.games.tank.campaign.rules import army
from instantwar.games.tank.campaign.state import (
    BATTLE,
    END,
    ROSTER,
    SUPPLY,
    CampaignState,
)
from instantwar.games.tank.campaign.story import Campaign

OWN_VERBS = ("buy", "choose", "retreat")
NOT_BEGUN = "The battle has not begun. Type next to go on."


def why_not(campaign: Campaign, view: CampaignState, action: Action) -> str:
    verb, *words = action
    if view.phase == END:
        return "The campaign is over."
    if verb == "next" or (verb == "retreat" and words):
        return f"Type {verb} alone."
    if verb == "buy":
        return _why_not_buy(campaign, view, " ".join(words))
    if verb == "choose":
        return _why_not_choose(campaign, view, " ".join(words))
    if view.phase == BATTLE:
        return "Only the Commons can retreat."
    if verb == "move" and view.phase == SETUP:
        return _why_not_move(campaign, view, words)
    return no_battle(view)


def no_battle(view: CampaignState) -> str:
    return "That battle is over. Type next to go on." if view.fought else NOT_BEGUN


def _why_not_buy(campaign: Campaign, view: CampaignState, kind: str) -> str:
    if view.phase == BATTLE:
        return "Platoons are bought between battles."
    prices = campaign.on_sale(len(view.results))
    if kind not in prices:
        unknown = f"No {quoted(kind)} is to be had. " if kind else ""
        return f"{unknown}You can buy {listing(prices, 'or')}."
    if prices[kind] > view.supply:
        return f"That costs {prices[kind]} supply, and you have {view.supply}."
    if view.phase == SUPPLY:
        return f"The army is at its limit of {army.MAX_ARMY} platoons."
    if view.phase in (ROSTER, SETUP):
        return "The depot is behind you. Type undo to go back a step."
    return "Platoons are bought after the briefing. Type next to go on."


def _why_not_choose(campaign: Campaign, view: CampaignState, name: str) -> str:
    if view.phase not in (ROSTER, SETUP):
        return "Who fights is chosen just before a battle, once supply is spent."
    platoon = next((platoon for platoon in view.army if platoon.id == name), None)
    if platoon is None:
        return f"Name a platoon, as in: choose {view.living[0].id}"
    if platoon.fell:
        return f"{platoon.name} fell in battle {platoon.fell}."
    if any(post.platoon == platoon for post in view.line_up):
        return "One platoon at least must fight."
    most = len(campaign.missions[len(view.results)].places)
    if len(view.line_up) < most:
        return f"No free hex of the area is open to {platoon.name}."
    return f"Only {plural(most, 'platoon')} can fight here. Choose one of them first, to rest it."


def _why_not_move(campaign: Campaign, view: CampaignState, cells: list[str]) -> str:
    if len(cells) != 2:
        return "Name a platoon and a hex of the marked area, as in: move t1 0406"
    mission, (origin, cell) = campaign.missions[len(view.results)], cells
    platoons = {post.at: post.platoon for post in view.line_up}
    if origin not in platoons:
        return f"None of your own platoons is at {origin}, and only they can be placed."
    if cell == origin:
        return "That platoon is there already."
    if cell not in mission.area:
        return f"{cell} is outside the marked area."
    if army.is_open(campaign, mission, platoons[origin].kind, cell):
        origin, cell = cell, origin
    terrain = TERRAIN_NAMES[mission.scenario.ground.terrain[cell]]
    return f"{cell} is {terrain}, which is closed to {platoons[origin].name}."
