"""Make test data stronger: find the wrong solutions that it lets through, and break them."""
