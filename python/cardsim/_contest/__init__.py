"""The toolkit for contests. Playing a game never loads it."""
