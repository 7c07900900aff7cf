"""What a problem is, as test data, judging and exports see it."""
