"""Run solutions, judge them on data, and stress-test them."""
