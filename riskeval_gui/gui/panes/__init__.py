"""The pages and the panels around them."""
