"""A person's window on a game: the lines they type, and what they are shown."""
