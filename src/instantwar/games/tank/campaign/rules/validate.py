"""Whether a campaign read from a save can be played on. Its battle is checked by its own rules."""

from instantwar.core.errors import Refusal
from instantwar.core.words import printable, quoted
from instantwar.games.tank.campaign.state import BATTLE, END, PHASES, CampaignState
from instantwar.games.tank.campaign.story import Campaign


def check(campaign: Campaign, state: CampaignState) -> None:
    if state.phase not in PHASES:
        raise Refusal(f"There is no phase {quoted(state.phase)}.")
    fought, battles = len(state.results), len(campaign.missions)
    if not state.fought <= fought <= battles or (fought == battles) != (state.phase == END):
        raise Refusal(f"It cannot be in its {state.phase} after {fought} of {battles} battles.")
    if state.supply < 0:
        raise Refusal("Its supply is below 0.")
    if state.fight.to_act is None and not state.fought:
        raise Refusal("Its battle is over, and has no result.")
    if state.phase != BATTLE and not state.fought and state.fight.losses:
        raise Refusal("Its battle has losses before it has begun.")
    _check_army(campaign, state)
    _check_line_up(campaign, state)


def _check_army(campaign: Campaign, state: CampaignState) -> None:
    if len({platoon.id for platoon in state.army}) < len(state.army):
        raise Refusal("Two platoons have one name.")
    if not state.living and state.phase != END:
        raise Refusal("No platoon is left to go on with.")
    for platoon in (*state.army, *(post.platoon for post in state.line_up)):
        name = quoted(platoon.name)
        if not platoon.id or printable(platoon.name) != platoon.name:
            raise Refusal(f"{name} cannot be a platoon's name.")
        if platoon.kind not in campaign.kinds:
            raise Refusal(f"{name} is of no kind that the campaign has.")
        if min(platoon.kills, platoon.battles, platoon.fell) < 0:
            raise Refusal(f"{name} has a count below 0.")
        if platoon.fell > len(state.results):
            raise Refusal(f"{name} fell in a battle that has not been fought.")


def _check_line_up(campaign: Campaign, state: CampaignState) -> None:
    mission, posts = campaign.missions[len(state.earlier)], state.line_up
    ids = {post.platoon.id for post in posts}
    if not 0 < len(posts) == len(ids) <= len(mission.places):
        raise Refusal("Its line-up is empty, too long, or has a platoon twice.")
    if not ids <= {platoon.id for platoon in state.army} or not (
        state.fought or {post.platoon for post in posts} <= set(state.living)
    ):
        raise Refusal("Its line-up has a platoon that is not in the army.")
    if len({post.at for post in posts} & mission.area) < len(posts):
        raise Refusal("Its platoons do not start on separate hexes of the marked area.")
