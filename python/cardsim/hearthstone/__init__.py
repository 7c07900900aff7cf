"""Hearthstone as CCF CSP 201609-3 has it: play it command by command, or generate whole games."""

from cardsim import _public

_public.publish(__name__)
