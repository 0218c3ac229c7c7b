"""How Tank Battles is shown to a player, and how a player speaks to it."""
