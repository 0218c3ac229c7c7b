"""The answers to `danger t1` and `odds t3`: what a unit risks, and what it takes to kill one."""

from instantwar.core.presenter import Answer
from instantwar.core.tones import Tone
from instantwar.core.words import listing
from instantwar.games.tank.state import Piece
from instantwar.games.tank.ui.preview import STOP
from instantwar.games.tank.ui.survey import Survey
from instantwar.games.tank.ui.volley import kill_chance, percent

_GRADES = ((0.5, Tone.DEADLY), (0.2, Tone.DANGER), (0.0, Tone.RISK))


def graded_danger(survey: Survey, piece: Piece, in_full: bool) -> Answer:
    """Each hex in a unit's reach, with the chance of losing it there. `in_full` lists them all."""
    cells = sorted([piece.at, *survey.reach(piece)])
    risks = {cell: survey.risk(piece, cell) for cell in cells if survey.answer(piece, cell)}
    safe, label = [cell for cell in cells if cell not in risks], survey.label(piece)
    lights = dict.fromkeys(safe, Tone.REACH) | {
        cell: next(tone for least, tone in _GRADES if round(risk, 9) >= least)
        for cell, risk in risks.items()
    }
    signs = {cell: str(min(9, int(risk * 10 + 1e-9))) for cell, risk in risks.items()}
    text = f"{label} is safe where it is."
    if piece.at in risks:
        text = f"{label} is lost {percent(risks[piece.at])} of the time where it is."
    if len(cells) > 1 and not risks:
        text = f"{label} is safe on every hex in its reach."
    elif len(cells) > 1:
        text += " On the map, 3 means a risk of 30-39%, and + is safe."
    if survey.rules.scenario.fog:
        text += " Only the enemies in sight are counted."
    if in_full and risks and len(cells) > 1:
        rows = {"safe": safe} if safe else {}
        for cell in sorted(risks, key=risks.__getitem__):
            rows.setdefault(percent(risks[cell]), []).append(cell)
        text += "".join(f"\n{grade}: {' '.join(hexes)}" for grade, hexes in rows.items())
    return Answer(text, lights=lights, signs=signs, cursor=piece.at)


def combined_odds(survey: Survey, target: Piece) -> Answer:
    """Who can strike an enemy in this turn, from where, in what order, and with what chance."""
    shots, label = survey.attack_on(target), survey.label(target)
    if not shots:
        return Answer(f"No unit can strike {label} this turn.", cursor=target.at)
    plan = listing(
        f"{survey.label(shot.piece)} from {shot.origin} at {shot.odds.column}" for shot in shots
    )
    chance = percent(kill_chance(shots))
    text = f"{len(shots)} units can strike {label}. Together they kill it {chance} of the time."
    text += f"\nIn order: {plan}."
    if len(shots) == 1:
        text = (
            f"On {label}, only {plan}: kill {chance}, disperse {percent(shots[0].odds.disperse)}."
        )
    firing, army = {shot.piece for shot in shots}, survey.army(survey.view.to_act)
    crowded = [survey.label(p) for p in army if p not in firing and target.at in survey.strikes(p)]
    if crowded:
        text += f" No hex is left for {listing(crowded)}."
    hexes = {shot.origin: STOP for shot in shots}
    lights = dict.fromkeys(hexes, Tone.TRAIL) | {shot.piece.at: Tone.REACH for shot in shots}
    return Answer(text, lights=lights | {target.at: Tone.TARGET}, signs=hexes, cursor=target.at)
