"""Subtasks and statements."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from cardsim._arguments import expect, shown, whole
from cardsim._stored import Value

LANGUAGES = ("en", "zh")


@dataclass(frozen=True)
class Subtask(Value):
    """A group of cases with a score.

    Attributes:
        limits: The fields of the problem that are narrower here, such as
            ``{"commands": (0, 50)}``.
        description: The limits in words, for the statement. By default cardsim words them.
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
        vars(self).update(limits=dict(self.limits))
        if self.limits and not self.description:
            from cardsim._definition.limits import limits_in_words

            vars(self).update(description=limits_in_words(self.limits))

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An unversioned pickle has "name = value" in place of a missing description.
        listed = "; ".join(f"{name} = {shown(value)}" for name, value in state["limits"].items())
        vars(self).update(state)
        if self.description == listed:
            vars(self).update(description="")
            self.__post_init__()


@dataclass(frozen=True)
class Statement(Value):
    """A problem's statement. Its three parts are text with a blank line between paragraphs.

    Attributes:
        language: ``"en"`` for English or ``"zh"`` for Chinese.
        markdown: Whether the text is Markdown, with formulas between dollar signs.
    """

    description: str
    input: str
    output: str
    _: KW_ONLY
    language: str = "en"
    markdown: bool = False

    def __post_init__(self) -> None:
        for name in ("description", "input", "output"):
            expect(name, getattr(self, name), str)
        expect("markdown", self.markdown, bool)
        check_language(self.language)


def check_language(language: str) -> None:
    if language not in LANGUAGES:
        raise ValueError(
            f"language must be 'en' (English) or 'zh' (Chinese), not {shown(language)}"
        )
