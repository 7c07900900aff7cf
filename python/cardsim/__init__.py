"""Simulators, test data and stress testing for the card games of programming contests.

`cardsim.war` and `cardsim.hearthstone` play the games; `cardsim.problem` gives a contest
problem to solve, validate, generate, judge and stress-test.
"""

from cardsim import _errors, _migrations, _public
from cardsim._core import VERSION as _VERSION

__version__ = _VERSION

_errors.register()
_public.publish(__name__)
_migrations.keep_old_modules()
