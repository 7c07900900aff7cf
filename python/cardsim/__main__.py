"""`python -m cardsim`."""

import sys

from cardsim._cli import program

if __name__ == "__main__":
    sys.exit(program())
