"""The screen between battles: each phase's sheet, menu and prompt, over the battle's own map."""

from itertools import takewhile

from msgspec.structs import replace

from instantwar.core.board import PANEL_WIDTH
from instantwar.core.presenter import Viewer
from instantwar.core.rules import SETUP
from instantwar.core.scene import Choice, Menu, Scene
from instantwar.core.text import Line, Page, spread
from instantwar.core.tones import Tone
from instantwar.core.words import plural
from instantwar.games.tank.campaign.rules import CampaignRules
from instantwar.games.tank.campaign.state import (
    BRIEFING,
    DEBRIEF,
    END,
    FRONT,
    ROSTER,
    SUPPLY,
    CampaignState,
)
from instantwar.games.tank.campaign.ui import pages
from instantwar.games.tank.rules import signed
from instantwar.games.tank.ui.panel import CHEVRONS, factors

_PROMPTS = {
    DEBRIEF: "Type next to go on, score for the points, or roster for the whole army.",
    FRONT: "Type next for the briefing; auto goes straight to the battle.",
    BRIEFING: "Type next to go on. Type card for the forces and the scoring.",
    SUPPLY: 'Buy platoons, as in "buy tank", and then type next. Undo takes one back.',
    ROSTER: 'Type "choose NAME" to rest a platoon or to field it, and then next.',
    SETUP: "Choose a platoon and then a marked hex to place it. Type next to fight.",
    END: "The campaign is over.",
}
_SHEETS = {DEBRIEF: pages.debrief, FRONT: pages.front, SUPPLY: pages.supply, ROSTER: pages.line_up}
_ONWARD = {DEBRIEF: "On to the front", FRONT: "Read the briefing", BRIEFING: "Get ready"}
_ROSTER_FROM = 6  # the line of the panel, below what is under the cursor


def scene(rules: CampaignRules, view: CampaignState, viewer: Viewer, battle: Scene) -> Scene:
    """`battle` is the scene of the battle on the table, with nobody to act."""
    name = "Deployment" if view.phase == SETUP else view.phase.title()
    shown = replace(
        battle,
        headline=(name, f"Campaign total {signed(view.total)}"),
        prompt=_PROMPTS[view.phase] if viewer.active else "The Commons are between battles.",
        corner=f"Supply {view.supply}",
        home=None if view.fought else view.line_up[0].at,
    )
    if view.phase == END:
        return replace(shown, prompt=_PROMPTS[END], corner="")
    if view.phase == SETUP:
        return _deployment(rules, view, viewer, shown)
    menu = _menu(rules, view) if viewer.active else None
    return replace(shown, sheet=_sheet(rules, view), menu=menu, panel=())


def reminder(rules: CampaignRules, view: CampaignState) -> str:
    """Before leaving the depot with places empty that supply would fill."""
    empty = len(rules.mission(view).places) - len(view.living)
    if view.phase == SUPPLY and empty > 0 and rules.affordable(view):
        return f"You have {view.supply} supply, and room for {plural(empty, 'platoon')}. Go on?"
    return ""


def _sheet(rules: CampaignRules, view: CampaignState) -> Page:
    campaign = rules.campaign
    if view.phase == BRIEFING:
        return pages.briefing(campaign, rules.battle(view), view)
    return _SHEETS[view.phase](campaign, view)


def _menu(rules: CampaignRules, view: CampaignState) -> Menu:
    """Going on comes first, so that a second Enter never buys or rests anything."""
    if view.phase == SUPPLY:
        return Menu("Enter buys a platoon", _purchases(rules, view))
    if view.phase == ROSTER:
        return Menu("Enter rests a platoon, or fields it", _platoons(rules, view))
    return Menu("Backspace shows the battlefield", (Choice(_ONWARD[view.phase], "next"),))


def _purchases(rules: CampaignRules, view: CampaignState) -> tuple[Choice, ...]:
    rows = [Choice(f"Go on, and keep {view.supply}" if view.supply else "Go on", "next")]
    for name, price in rules.campaign.on_sale(len(view.results)).items():
        kind = rules.campaign.kinds[name]
        reach = f"{kind.min_range}-{kind.range}" if kind.min_range > 1 else str(kind.range)
        label = f"Buy {kind.name:10} {factors(kind):>7}  range {reach:3}  costs {price}"
        rows.append(Choice(label, f"buy {name}"))
    return (*rows, Choice("Let the staff spend it", "auto phase"), Choice("Take back", "undo"))


def _platoons(rules: CampaignRules, view: CampaignState) -> tuple[Choice, ...]:
    fighting = {post.platoon for post in view.line_up}
    width = max(len(platoon.name) for platoon in view.living)
    rows = [
        Choice(
            f"[{'x' if each in fighting else ' '}] {each.name:{width}} {each.kind:9} "
            f"{plural(each.kills, 'kill'):>8}",
            f"choose {each.id}",
            f"{each.name}: {pages.rank_name(each)}, after {plural(each.battles, 'battle')}",
        )
        for each in view.living
    ]
    return Choice("Go on", "next"), *rows


def _deployment(rules: CampaignRules, view: CampaignState, viewer: Viewer, shown: Scene) -> Scene:
    posts = {post.at: post.platoon for post in view.line_up}
    prompt = shown.prompt
    if viewer.active and viewer.cursor is None:
        prompt = 'Type board for the marked area, "move t1 HEX" to place, and next to fight.'
    elif viewer.picks and viewer.picks[0] in posts:
        prompt = f"{posts[viewer.picks[0]].name}: choose a marked hex, or a platoon to change with."
    # The console lights the hexes that are open to a chosen platoon.
    area = () if viewer.picks else rules.mission(view).area - posts.keys()
    under_cursor = tuple(takewhile(bool, shown.panel)) if viewer.cursor else ()
    gap: list[Line] = [()] * (_ROSTER_FROM - len(under_cursor) if viewer.cursor else 0)
    return replace(
        shown,
        prompt=prompt,
        lights={**shown.lights, **dict.fromkeys(sorted(area), Tone.REACH)},
        panel=(*under_cursor, *gap, *_line_up(rules, view)),
    )


def _line_up(rules: CampaignRules, view: CampaignState) -> list[Line]:
    units, most = rules.battle(view).units, len(rules.mission(view).places)
    lines = [spread("FIELDED", f"{len(view.line_up)}/{most}", PANEL_WIDTH, Tone.HEADING)]
    for unit, post in zip(units, view.line_up, strict=False):
        lines.append(spread(f"{unit.label} {post.platoon.name}", CHEVRONS[unit.rank], PANEL_WIDTH))
    return lines
