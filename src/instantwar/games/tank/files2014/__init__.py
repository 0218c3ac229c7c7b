"""Scenario files of Matthew Wells's Instant War (2014), turned into our own (T28-T32)."""
