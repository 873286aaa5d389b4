"""Settings as files: projects and house policies. Nothing here needs Qt, and only `saving` needs numpy."""
