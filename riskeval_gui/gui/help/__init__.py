"""The guide inside the app."""
