"""A game in progress: its state, its past, its dice and its opponents."""
