"""Fonts, icons, translations and help pages, installed as `riskeval_resources`."""
