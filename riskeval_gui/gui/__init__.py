"""The window. It draws documents and edits settings; every number comes from the pipeline."""
