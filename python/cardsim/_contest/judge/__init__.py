"""Give solutions their verdicts, on data or under stress, and shrink their failures."""
