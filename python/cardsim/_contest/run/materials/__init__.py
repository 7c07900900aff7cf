"""Code that also runs where there is no cardsim."""
