"""War: play one game round by round, or millions at once, and find the rare ones."""

from cardsim import _public

# This gives the engine its classes, also in a worker that only unpickles a task.
from cardsim.war import _values as _values

_public.publish(__name__)
