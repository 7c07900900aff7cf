"""`python -m cardsim`."""

import sys

from cardsim._cli import main

if __name__ == "__main__":
    sys.exit(main())
