"""Warnings about a campaign that can be played, but perhaps not as its author meant."""

from instantwar.games.tank.campaign.rules import CampaignRules
from instantwar.games.tank.review import review as review_battle
from instantwar.games.tank.rules import TankRules


def review(rules: CampaignRules) -> list[str]:
    campaign, warnings = rules.campaign, list[str]()
    for number, mission in enumerate(campaign.missions, 1):
        warnings += (
            f"battles[{number}].{text}" for text in review_battle(TankRules(mission.alone))
        )
        if campaign.front and not any(f"({number})" in row for row in campaign.front):
            warnings.append(f"front: The map has no ({number}), so that battle is not shown.")
    for number, ending in enumerate(campaign.endings, 1):
        if ending.condition.victories > len(campaign.missions):
            warnings.append(f"endings[{number}]: It needs more victories than there are battles.")
    return warnings
