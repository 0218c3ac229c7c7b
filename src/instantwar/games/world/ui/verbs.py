"""The first words of the orders, for help and completion."""

from instantwar.core.presenter import Rank, Verb
from instantwar.core.tones import Tone


def _plain(usage: str, text: str) -> Verb:
    return Verb(usage, text, from_cell=False)


VERBS = {
    "research": _plain("research N", "buy and roll research dice at 5 IPC: research 2"),
    "buy": _plain("buy N KIND", "buy units: buy 6 inf, 1 arm"),
    "refund": _plain("refund N KIND", "put back what was bought: refund 1 inf"),
    "move": Verb("move FROM TO N KIND", "by land, sea or air: move kar fin 3 inf, 1 ftr"),
    "attack": Verb("attack FROM TO N KIND", "the same as move: attack kar fin all"),
    "via": _plain("via AREA", "after a move, its route: move rus ukr 2 arm via cau"),
    "raid": Verb("raid FROM TO N", "bomb an industry: raid gbr ger 1", Tone.TARGET),
    "drop": Verb("drop FROM TO N", "carry infantry in bombers: drop gbr weu 1", Tone.TARGET),
    "keep": _plain("keep", "lose one land unit last, in this turn's battles"),
    "rocket": Verb("rocket FROM TO", "strike an industry: rocket weu gbr", Tone.TARGET),
    "fight": Verb("fight [AREA]", "fight one round of a battle: fight fin", Tone.TARGET),
    "storm": Verb("storm [AREA|all]", "fight to the end, with the usual losses", Tone.TARGET),
    "bombard": Verb("bombard ZONE AREA N", "choose between two beaches", Tone.TARGET),
    "hold": Verb("hold ZONE N", "save battleships from bombarding, to move them later"),
    "lose": _plain("lose N KIND", "pick casualties: lose 1 inf"),
    "damage": _plain("damage N", "take the first hit on two-hit battleships"),
    "submerge": _plain("submerge [N]", "take submarines out of the battle"),
    "withdraw": Verb("withdraw ZONE [N]", "send submarines out of the battle: withdraw zbal"),
    "retreat": Verb("retreat [AREA]", "give up the attack: retreat kar"),
    "scorch": Verb(
        "scorch N KIND",
        "destroy an installation as its territory falls",
        from_cell=False,
        rank=Rank.RARE,
    ),
    "land": _plain("land", "fly every aircraft that needs it to a safe landing place"),
    "place": _plain("place N KIND AREA", "place new units: place 3 inf kar, or place all"),
    "surrender": _plain("surrender", "propose that a hopeless side give up"),
    "accept": Verb("accept", "agree to a surrender; next fights on", from_cell=False, grave=True),
    "next": _plain("next", "end the phase; in combat, take the suggestion"),
}
