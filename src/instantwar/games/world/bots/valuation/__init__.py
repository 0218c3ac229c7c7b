"""The chance that each side wins from a position, as a small network reads it.

`snapshot` holds the position, `waves` finds what can reach each area, `areas` and `overview` turn
that into numbers, and `network` weighs them.
"""
