"""Subtasks and statements."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cardsim._arguments import expect, shown, whole
from cardsim._stored import Value


@dataclass(frozen=True)
class Subtask(Value):
    """A group of cases with a score.

    Attributes:
        limits: The fields of the problem that are narrower here, such as
            ``{"commands": (0, 50)}``.
        description: The limits in words, for the statement. By default they are just listed.
    """

    name: str
    score: int
    limits: Mapping[str, Any] = field(default_factory=dict, hash=False)
    description: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise ValueError(f"a subtask's name must be some text, not {shown(self.name)}")
        whole(f"the score of subtask {self.name!r}", self.score, 1, 10**6)
        if self.name == "sample":
            raise ValueError("a subtask cannot be named 'sample', which marks the samples")
        expect("limits", self.limits, Mapping)
        expect("description", self.description, str)
        listed = "; ".join(f"{name} = {shown(value)}" for name, value in self.limits.items())
        vars(self).update(limits=dict(self.limits), description=self.description or listed)


@dataclass(frozen=True)
class Statement(Value):
    """A problem's statement, in plain text with a blank line between paragraphs."""

    description: str
    input: str
    output: str

    def __post_init__(self) -> None:
        for name, text in vars(self).items():
            expect(name, text, str)
