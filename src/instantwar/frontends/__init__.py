"""The screen, line mode and JSON mode. They speak to the console and know no game."""
