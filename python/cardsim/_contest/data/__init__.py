"""Making, reading and measuring test data, for any problem."""
