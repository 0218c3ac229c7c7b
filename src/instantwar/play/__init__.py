"""A game in progress: the referee, the console, saves and scenario files."""
