"""The verdicts that a judge gives."""

from cardsim._stored import Stored


class Status(Stored):
    """A judge's verdict. The value is the verdict in words."""

    AC = "accepted"
    WA = "wrong answer"
    TLE = "time limit exceeded"
    MLE = "memory limit exceeded"
    RE = "runtime error"
    OLE = "output limit exceeded"
    CE = "compile error"
