"""Projects in the window: opening, saving, next month's data, and work that a crash left unsaved."""
