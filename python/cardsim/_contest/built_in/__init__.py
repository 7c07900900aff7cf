"""What the problems of both built-in games share."""
