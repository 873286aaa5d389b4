"""The vocabulary that analyses speak and that the window and the exports draw."""
