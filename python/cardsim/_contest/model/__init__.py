"""What the tools know: a problem, its cases, and the options of a run."""
