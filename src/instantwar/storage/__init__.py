"""What is kept on disk: saves, autosaves, preferences and records."""
