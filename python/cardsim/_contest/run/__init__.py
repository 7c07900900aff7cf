"""Build a program in any language, and run it within limits."""
