"""Boards, panels and pages as rows of styled characters."""
