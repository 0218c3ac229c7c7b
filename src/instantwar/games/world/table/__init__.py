"""All that a player sees of World War 1942."""
