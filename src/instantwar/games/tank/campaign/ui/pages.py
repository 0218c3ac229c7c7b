"""The sheets of the pause, and the ending: debrief, front, briefing and roster."""

from collections import Counter
from collections.abc import Iterable, Sequence

from instantwar.core.text import Block, Line, Page, Prose, line, table
from instantwar.core.tones import Tone
from instantwar.core.words import listing, plural
from instantwar.games.tank.campaign.rules.battles import verdict
from instantwar.games.tank.campaign.state import END, CampaignState, Platoon
from instantwar.games.tank.campaign.story import Campaign
from instantwar.games.tank.campaign.ui.front import LEGEND, front_map
from instantwar.games.tank.rules import TankRules, signed
from instantwar.games.tank.units import COMMONS, GREEN, LIBERATION, rank

_TWO_COLUMNS_UP_TO = 24  # the longest title that lets the battles be listed side by side


def rank_name(platoon: Platoon) -> str:
    return rank(platoon.kills)


def _titled(platoon: Platoon) -> str:
    return platoon.name + ("" if rank_name(platoon) == GREEN else f" ({rank_name(platoon)})")


def counted(kinds: Iterable[str]) -> str:
    """ "2 tanks, 1 lorry and 3 infantry"."""
    plurals = {"infantry": "infantry", "lorry": "lorries"}
    return listing(plural(n, kind, plurals.get(kind, "")) for kind, n in Counter(kinds).items())


def _paragraphs(*texts: str, tone: Tone = Tone.PLAIN) -> list[Block]:
    parts = (" ".join(part.split()) for text in texts for part in text.split("\n\n"))
    return [block for part in parts if part for block in (Prose(part, tone), ())]


def debrief(campaign: Campaign, view: CampaignState) -> Page:
    """Of the last battle. What became of each platoon is known until the next is on the table."""
    number, result = len(view.results), view.results[-1]
    mission = campaign.missions[number - 1]
    outcome = verdict(mission, result.score).capitalize()
    heading = f"{outcome}. You broke off the battle." if result.retreated else f"{outcome}."
    story = " ".join(each.say for each in campaign.consequences(view.results))
    objectives = [objective.name for objective in mission.scenario.objectives]
    dead = [platoon for platoon in view.army if platoon.fell == number]
    green = [platoon for platoon in view.army if platoon.name in result.replacements]
    sides = {unit.name: unit.side for unit in mission.scenario.units}
    enemies = [name for name in result.withdrawn if sides.get(name) == LIBERATION]
    facts = {
        "Held": ", ".join(result.held),
        "Not held": ", ".join(name for name in objectives if name not in result.held),
        "Destroyed": f"{plural(result.kills, 'enemy unit')}{_credits(view)}"
        if result.kills
        else "",
        "Got through": ", ".join(name for name in result.withdrawn if name not in enemies),
        "Got away": ", ".join(enemies),
        "Fallen": _named(campaign, dead) or "Nobody.",
        "Also lost": ", ".join(name for name in result.killed if sides.get(name) == COMMONS),
        "Promoted": ", ".join(_promotions(view)),
        "Replacements": _named(campaign, green),
        "Supply": f"+{result.supply}" if number < len(campaign.missions) else "",
    }
    tones = {"Fallen": Tone.BAD if dead else Tone.PLAIN, "Promoted": Tone.GOOD}
    body: list[Block] = [
        line(heading, Tone.GOOD if result.score > 0 else Tone.BAD),
        (),
        *_paragraphs(story),
        *(Prose(v, tones.get(k, Tone.PLAIN), lead=f"{k:14}") for k, v in facts.items() if v),
    ]
    return Page(f"Debrief {number}: {mission.title}", tuple(body))


def _named(campaign: Campaign, platoons: Iterable[Platoon]) -> str:
    return ", ".join(f"{each.name} ({campaign.kinds[each.kind].name})" for each in platoons)


def _before_and_after(view: CampaignState) -> list[tuple[Platoon, Platoon]]:
    now = {platoon.id: platoon for platoon in view.army}
    return [(post.platoon, now[post.platoon.id]) for post in view.line_up if view.fought]


def _credits(view: CampaignState) -> str:
    kills = Counter({now.name: now.kills - then.kills for then, now in _before_and_after(view)})
    named = ", ".join(f"{name} {count}" for name, count in kills.most_common() if count)
    return f" ({named})" if named else ""


def _promotions(view: CampaignState) -> list[str]:
    return [
        f"{now.name} ({rank_name(now)}, {plural(now.kills, 'kill')})"
        for then, now in _before_and_after(view)
        if rank_name(now) != rank_name(then) and not now.fell
    ]


def front(campaign: Campaign, view: CampaignState) -> Page:
    """The prologue stands in for the list of battles until there is one to list."""
    body: list[Block] = []
    if campaign.front:
        body += *front_map(campaign.front, view.results, len(campaign.missions)), LEGEND
    told = _paragraphs(campaign.prologue)[:-1] if not view.results else []
    return Page("The front", (*body, *(told or _battles(campaign, view))))


def _battles(campaign: Campaign, view: CampaignState) -> list[Line]:
    rows: list[tuple[object, ...]] = []
    for number, mission in enumerate(campaign.missions):
        score = view.results[number].score if number < len(view.results) else None
        if score is None:
            state = "next" if number == len(view.results) else ""
        else:
            state = f"{'won' if score > 0 else 'lost'} {signed(score)}" if score else "drawn"
        rows.append((number + 1, mission.title[:50], state))
    if max(len(mission.title) for mission in campaign.missions) <= _TWO_COLUMNS_UP_TO:
        half = (len(rows) + 1) // 2
        right = [*rows[half:], ()]
        rows = [(*row, *other) for row, other in zip(rows[:half], right, strict=False)]
    return table([(), *rows], "><<><<")[1:]


def story(campaign: Campaign, view: CampaignState) -> list[Block]:
    """The briefing of the battle on the table, with what the last one has changed in it."""
    mission = campaign.missions[len(view.earlier)]
    news = " ".join(each.news for each in campaign.consequences(view.earlier))
    return [*_paragraphs(news, tone=Tone.HEADING), *_paragraphs(mission.briefing)]


def briefing(campaign: Campaign, battle: TankRules, view: CampaignState) -> Page:
    mission, scenario = campaign.missions[len(view.earlier)], battle.scenario
    enemy = (unit.kind.name for unit in scenario.units if unit.side == LIBERATION)
    facts = (
        f"{plural(scenario.turns, 'turn')}. You may field {len(mission.places)}. "
        f"The enemy has {counted(enemy)}."
    )
    if scenario.start_score:
        facts += f" The score starts at {signed(scenario.start_score)}."
    title = f"{mission.title} ({mission.place})" if mission.place else mission.title
    body = (*story(campaign, view), Prose(facts, Tone.QUIET))
    return Page(f"Battle {len(view.earlier) + 1}: {title}", body)


def roll(campaign: Campaign, platoons: Sequence[Platoon]) -> list[Line]:
    rows = [
        (
            each.name,
            campaign.kinds[each.kind].name,
            each.battles,
            each.kills,
            rank_name(each),
            f"fell at {campaign.missions[each.fell - 1].title[:24]}" if each.fell else "",
        )
        for each in platoons
    ]
    return table([("Platoon", "Kind", "Battles", "Kills", "Rank", ""), *rows], "<<>>")


def roster(campaign: Campaign, view: CampaignState) -> Page:
    """The living, and then the dead."""
    platoons = sorted(view.army, key=lambda platoon: (bool(platoon.fell), platoon.fell))
    dead = len(view.army) - len(view.living)
    return Page(f"The army: {len(view.living)} living, {dead} fallen", (*roll(campaign, platoons),))


def supply(campaign: Campaign, view: CampaignState) -> Page:
    """The army by kind, beside the force that the mission was planned for."""
    wanted = Counter(place.kind.id for place in campaign.missions[len(view.results)].places)
    prices = campaign.on_sale(len(view.results))
    body: list[Block] = [line(f"{'':10} Price Have Advised", Tone.QUIET)]
    for kind in dict.fromkeys([*prices, *(platoon.kind for platoon in view.living)]):
        own = [platoon for platoon in view.living if platoon.kind == kind]
        names = ", ".join(map(_titled, own))
        counts = f"{prices.get(kind, '-'):>5} {len(own):4} {wanted[kind]:7}"
        lead = f"{campaign.kinds[kind].name:10} {counts}  "
        tone = Tone.BAD if len(own) < wanted[kind] else Tone.PLAIN
        body.append(Prose(names, tone, lead) if own else line(lead, tone))
    note = f"You have {plural(len(view.living), 'platoon')}, and {wanted.total()} can fight here."
    return Page(f"{view.supply} supply to spend", (*body, (), Prose(note, Tone.QUIET)))


def line_up(campaign: Campaign, view: CampaignState) -> Page:
    fighting = [post.platoon for post in view.line_up]
    resting = [platoon for platoon in view.living if platoon not in fighting]
    groups = {"Fighting": fighting, "Resting": resting}
    body = (Prose(_named(campaign, group), lead=f"{name:10}") for name, group in groups.items())
    most = len(campaign.missions[len(view.results)].places)
    return Page(f"Who fights: {len(fighting)} of {most} places are filled", tuple(body))


def standing(campaign: Campaign, view: CampaignState) -> list[Block]:
    """M20: the total and each battle's result; at the end, with the story and the roll."""
    won = f"{view.victories} of {plural(len(view.results), 'battle')} won"
    total = line(f"Campaign total {signed(view.total)}, {won}.", Tone.HEADING)
    if view.phase != END:
        return [total, *_battles(campaign, view)]
    last = " ".join(each.say for each in campaign.consequences(view.results))
    told = _paragraphs(last, campaign.ending(view.results).say)
    army = roster(campaign, view)
    return [
        *told,
        *front(campaign, view).body,
        total,
        (),
        line(army.title, Tone.HEADING),
        *army.body,
    ]
