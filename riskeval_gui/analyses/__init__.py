"""One file per section, each with a function `section(scope)`. None imports another; they share `parts`."""
