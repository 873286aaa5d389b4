"""Data and roles become cached rankings, groups and cut-offs, which the analyses and the window read."""
