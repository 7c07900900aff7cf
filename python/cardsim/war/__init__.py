"""War: play one game round by round, or millions at once, and find the rare ones."""

from cardsim import _public

_public.publish(__name__)
