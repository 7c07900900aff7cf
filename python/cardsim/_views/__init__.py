"""Results and replays as text and HTML, for any game."""
