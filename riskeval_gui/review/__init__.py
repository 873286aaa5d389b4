"""From settings to a document: the list of analyses, the cache around them, and the sections that sum them up."""
