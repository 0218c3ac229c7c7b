"""How World War 1942 is shown to a player, and how a player speaks to it."""
