"""The opponent itself: it sees what there is to decide, and answers with a whole phase."""

from random import Random
from typing import TYPE_CHECKING

from instantwar.core.bots import Budget, Plan
from instantwar.core.dice import FixedDice
from instantwar.core.rules import NEXT, SETUP
from instantwar.games.world.bots import guns, openings, riders, tactics
from instantwar.games.world.bots.attacks import Offensive
from instantwar.games.world.bots.campaign import Campaign
from instantwar.games.world.bots.clerk import Clerk
from instantwar.games.world.bots.deployment import Deployment
from instantwar.games.world.bots.doctrine import Doctrine, Weights, doctrines
from instantwar.games.world.bots.drops import send_drops
from instantwar.games.world.bots.forecast import ACC, FTR
from instantwar.games.world.bots.goals import Goals
from instantwar.games.world.bots.neutrals import best_entry
from instantwar.games.world.bots.position import AIRCRAFT, SHIPS, Position
from instantwar.games.world.bots.purchase import Quartermaster
from instantwar.games.world.bots.raids import send_raids
from instantwar.games.world.bots.requests import obliging
from instantwar.games.world.bots.sizing import Attack
from instantwar.games.world.bots.threats import Threats
from instantwar.games.world.powers import POWERS, SIDE
from instantwar.games.world.rules import WorldRules, bids, forces, landing, placement, turn, victory
from instantwar.games.world.rules.land import NEUTRAL_FEE
from instantwar.games.world.rules.play import Play
from instantwar.games.world.state import (
    ATTACKER_SUBS,
    COMBAT_MOVE,
    DEFENDER_SUBS,
    LOSS_STAGES,
    NON_COMBAT_MOVE,
    PLACE,
    PURCHASE,
    RETREAT,
    State,
)
from instantwar.games.world.units import AA_GUN, INDUSTRY, INFANTRY, LOSS_ORDER
from instantwar.games.world.war import War

if TYPE_CHECKING:
    from instantwar.games.world.bots.lookahead import Lookahead


def reason_for(war: War, attack: Attack) -> str:
    name = war.name(attack.target)
    if attack.wears:
        return f"An attack on {name} will wear it down for an ally to take."
    if not war.board.areas[attack.target].owner and attack.gain == -NEUTRAL_FEE:
        return f"{name} is neutral, and the way through it is worth the fee."
    return f"{name} is worth attacking." if attack.outlook.damage else f"{name} is undefended."


class Commander:
    def __init__(
        self,
        rules: WorldRules,
        level: str,
        weights: Weights | None = None,
        lookahead: "Lookahead | None" = None,
    ) -> None:
        self._rules, self._war, self._lookahead = rules, rules.war, lookahead
        self._doctrines = doctrines(level, weights or {})

    def _doctrine(self, view: State) -> Doctrine:
        goal = self._war.goal
        doctrine, side = self._doctrines[view.power], SIDE[view.power]
        doctrine = obliging(doctrine, view)
        last_round = goal and view.round == goal.last_round
        if doctrine.wary and (last_round or view.power == self._war.members(side)[-1]):
            # This is its side's last turn before victory is checked (W72).
            verdict = victory.would_win(self._war, view)
            if verdict and verdict.winner != side:
                return doctrine.desperate()
        return doctrine

    def plan(self, view: State, seat: str, rng: Random, budget: Budget) -> Plan:
        war, decision = self._war, turn.decision(self._war, view)
        doctrine = self._doctrine(view)
        budget.grant(doctrine.nodes)
        budget.spend(0)
        may_yield = doctrine.wary and decision in (PURCHASE, COMBAT_MOVE)
        if may_yield and victory.may_surrender(war, view):
            return Plan((("surrender",),), "The enemy has twice the income and twice the forces.")
        if decision == PURCHASE:
            return self._purchase(view, doctrine, rng, budget)
        if decision == COMBAT_MOVE:
            return self._combat_move(view, doctrine, rng, budget)
        if decision == NON_COMBAT_MOVE:
            return self._non_combat_move(view, doctrine, budget)
        if decision == PLACE:
            return self._place(view, doctrine, budget)
        if decision == turn.BATTLES:
            return tactics.next_battle(war, view)
        if decision in LOSS_STAGES:
            return tactics.losses(war, view)
        if decision == DEFENDER_SUBS:
            return tactics.defending_submarines(war, view)
        if decision in (ATTACKER_SUBS, RETREAT):
            return tactics.press_or_retreat(war, view, doctrine)
        return self._aside(view, seat, decision)

    def _aside(self, view: State, seat: str, decision: str) -> Plan:
        if decision == turn.SURRENDER:
            losing = SIDE[seat] == SIDE[view.power]
            return Plan((("accept",),), "The war is lost." if losing else "It wins the war.")
        if decision == SETUP:
            orders = tuple(bids.suggestions(Play(self._war, view, FixedDice())))
            reason = "Infantry does most good at the front." if orders else "The bid is spent."
            return Plan((*orders, NEXT), reason)
        if decision == turn.SCORCH:
            scorchings = [action for action in self._rules.actions(view) if action[0] == "scorch"]
            area = view.falling[0]
            if area not in view.home_industries:
                return Plan((scorchings[-1],), "What is destroyed cannot serve the enemy.")
            return Plan((NEXT,), "An industry with no limit is worth more if it can be won back.")
        rocket = decision == turn.ROCKET
        reason = "A rocket costs nothing." if rocket else "That is the safest place in reach."
        return Plan((self._rules.default(view),), reason)

    def _purchase(self, view: State, doctrine: Doctrine, rng: Random, budget: Budget) -> Plan:
        if not forces.has_capital(view, view.power):
            return Plan((NEXT,), "Nothing can be bought without a capital.")
        position = Position(self._war, view, doctrine)
        goals = Goals(position)
        entry = best_entry(Offensive(position, goals, doctrine), position, goals)
        quartermaster = Quartermaster(position, goals, NEUTRAL_FEE * bool(entry))
        clerk = Clerk(self._war, view)
        lookahead = self._lookahead
        gambles = bool(
            lookahead
            and quartermaster.may_gamble()
            and lookahead.prospects(position) < doctrine.despair
        )
        if (dice := quartermaster.research(gambles)) and clerk.order("research", dice):
            reason = "A new weapon could turn the war." if gambles else ""
            return Plan(tuple(clerk.actions), reason or "There is money to spare for research.")
        if doctrine.wary and not doctrine.looks_ahead:
            quartermaster.open_with(openings.basket(position, rng))
        quartermaster.shop()
        basket, reason = quartermaster.basket, quartermaster.reason
        if lookahead and not quartermaster.in_danger:
            basket = lookahead.best_purchase(quartermaster, position, goals, budget)
        if basket != quartermaster.basket:
            reason = "Of the purchases tried, this leaves the best position."
        for kind, count in basket.items():
            clerk.order("buy", count, kind)
        return Plan(clerk.closed(), reason or "Nothing more is worth buying.")

    def _combat_move(self, view: State, doctrine: Doctrine, rng: Random, budget: Budget) -> Plan:
        clerk = Clerk(self._war, view)
        position, reason = Position(self._war, view, doctrine), ""
        campaign = Campaign(position, rng, budget, self._lookahead)
        campaign.explore()
        if doctrine.lunge:
            campaign.lunge()
        campaign.prune()
        if doctrine.wary and (thrusts := openings.thrusts(position, rng)):
            campaign.open_with(thrusts)
        if doctrine.looks_ahead:
            campaign.wear_down()
        if view.treasury[view.power] >= NEUTRAL_FEE:
            campaign.enter_neutral()
        for attack in campaign.attacks:
            clerk.attack(position, attack)
            reason = reason or reason_for(self._war, attack) * bool(clerk.actions)
        riders.land_riders(clerk, position, campaign.goals, [a.target for a in campaign.attacks])
        if clerk.actions and not reason:
            reason = "Troops can land from an ally's transport."
        dropped = self._war.options.paratroopers and send_drops(clerk, position, campaign.goals)
        if dropped and not reason:
            reason = f"Paratroopers can take {self._war.name(dropped)}, which is undefended."
        if doctrine.wary and (raided := send_raids(clerk, self._war, doctrine)):
            reason = reason or f"Idle bombers can raid the industry in {self._war.name(raided)}."
        self._leave_hostile_zones(clerk, position, campaign.attacks)
        return Plan(clerk.closed(), reason or "No further attack is worth its cost.")

    def _leave_hostile_zones(self, clerk: Clerk, position: Position, attacks: list[Attack]) -> None:
        """Ships that start among the enemy's must fight or go (W22)."""
        fought = {attack.target for attack in attacks}
        standing = position.standing()
        for ship in position.squads:
            if ship.kind in SHIPS and ship.area in position.hostile and ship.area not in fought:
                ends = [c[-1] for c in position.courses(ship) if c[-1] not in position.hostile]
                if ends and tactics.odds_in(self._war, position.state, ship.area) < 0.7:
                    haven = max(ends, key=lambda zone: sum(standing.get(zone, ())))
                    clerk.order(
                        "move", ship.area, haven, ship.size, LOSS_ORDER[ship.kind], ship.name
                    )

    def _deployment(self, position: Position, goals: Goals, budget: Budget) -> Deployment:
        if self._lookahead:
            return self._lookahead.best_deployment(position, goals, budget)
        return Deployment(position, goals, position.doctrine)

    def _non_combat_move(self, view: State, doctrine: Doctrine, budget: Budget) -> Plan:
        war, position = self._war, Position(self._war, view, doctrine)
        clerk, goals = Clerk(war, view), Goals(position)
        deployment = self._deployment(position, goals, budget)
        clerk.deploy(deployment.postings)
        clerk.order("land")
        if landing.astray(war, clerk.state):
            # The fleet's own wishes left a fighter without a deck, so the aircraft choose first.
            clerk = Clerk(war, view)
            clerk.order("land")
            position = Position(war, clerk.state, doctrine)
            position.freeze(
                lambda squad: (
                    squad.kind == ACC or (squad.kind == FTR and squad.area in war.board.zones)
                )
            )
            deployment = self._deployment(position, Goals(position), budget)
            clerk.deploy(deployment.postings)
        riders.land_riders(clerk, position, goals, None)
        riders.board_allies(clerk, position, goals)
        guns.move_guns(clerk, deployment.position, Threats(deployment.position, goals))
        return Plan(clerk.closed(), self._why_posted(clerk, deployment))

    def _why_posted(self, clerk: Clerk, deployment: Deployment) -> str:
        if not clerk.actions:
            return "Every unit is where it does most good."
        first = clerk.actions[0]
        if first == ("land",):
            return "Aircraft that do not land are lost."
        target = first[3] if first[0] == "place" else first[2]
        name = self._war.name(target)
        if AA_GUN in first:
            return f"An AA gun will meet more of the enemy's aircraft in {name}."
        if first[0] == "move" and LOSS_ORDER.index(first[4]) in AIRCRAFT:
            return f"{name} is the best place in range for these aircraft."
        if self._war.board.areas[target].is_sea:
            return f"In {name} the fleet can best keep troops moving, and itself afloat."
        if target in deployment.contested:
            return f"{name} is within the enemy's reach, and worth holding."
        return f"{name} is on the way to the front."

    def _place(self, view: State, doctrine: Doctrine, budget: Budget) -> Plan:
        war, clerk = self._war, Clerk(self._war, view)
        position = Position(war, view, doctrine)
        position.freeze(lambda squad: True)
        goals = Goals(position)
        if AA_GUN in view.bought:
            clerk.order("place", 1, AA_GUN, guns.best_site(position, Threats(position, goals))[1])
        capital = POWERS[view.power].capital
        if doctrine.looks_ahead and not any(position.fixed.get(capital, ())):
            clerk.order("place", 1, INFANTRY, capital)
        if clerk.actions:
            position = Position(war, clerk.state, doctrine)
            position.freeze(lambda squad: True)
        deployment = self._deployment(position, goals, budget)
        for squad, number, area, _ in deployment.postings:
            clerk.order("place", number, LOSS_ORDER[squad.kind], area)
        if INDUSTRY in view.bought:
            sites = Quartermaster(position, goals).sites()
            for site in sites[: view.bought[INDUSTRY]]:
                clerk.order("place", 1, INDUSTRY, site)
        while (rest := placement.suggested(war, clerk.state)) and clerk.order(*rest):
            pass
        return Plan(clerk.closed(), self._why_posted(clerk, deployment))
