"""Counts the lines that a Python program runs, and reports them as counter.c does its blocks."""

import atexit
import os
import sys
import threading
from types import FrameType
from typing import Any

BLOCKS_A_LINE = 50
MOST = int(os.environ["CARDSIM_MOST_BLOCKS"])
blocks = 0


@atexit.register
def report() -> None:
    os.write(2, b"\ncardsim-counted %d" % blocks)


def count(frame: FrameType, *_: object) -> Any:
    global blocks
    if frame.f_globals.get("__name__") != "__main__":
        return None
    blocks += BLOCKS_A_LINE
    if blocks > MOST:
        report()
        os._exit(0)
    return count


sys.settrace(count)
threading.settrace(count)
