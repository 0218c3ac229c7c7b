"""How military chess is shown to a player, and how a player speaks to it."""
