"""The games, one folder each, and the table that lists them."""
