"""Columns, charts and wording that several analyses, and the window, have in common."""
