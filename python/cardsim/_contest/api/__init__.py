"""`Problem` and `Suite`, whose methods call the tools."""
