"""A setter's own game as a problem."""
