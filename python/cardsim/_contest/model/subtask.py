"""Subtasks, their limits in words, and statements."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, is_dataclass
from typing import Any

from cardsim._arguments import expect, expect_fields, expect_text, shown, whole
from cardsim._source import plain_text
from cardsim._stored import Value

LANGUAGES = ("en", "zh")
MAX_CASES = 1000


class Worded(str):
    """A description that cardsim made from a subtask's limits, and makes again for new ones."""

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


@dataclass(frozen=True)
class Subtask(Value):
    """A group of cases with a score.

    Attributes:
        limits: The fields of the problem that are narrower here, such as
            ``{"commands": (0, 50)}``.
        description: The limits in words, for the statement. By default cardsim words them.
        cases: How many cases to generate for it. By default it gets a share of the suite's.
    """

    name: str
    score: int
    limits: Mapping[str, Any] = field(default_factory=dict, hash=False)
    description: str = ""
    cases: int | None = None

    def __post_init__(self) -> None:
        expect_text("a subtask's name", self.name)
        score = whole(f"the score of subtask {self.name!r}", self.score, 0, 10**6)
        if self.cases is not None:
            cases = whole(f"the cases of subtask {self.name!r}", self.cases, 1, MAX_CASES)
            vars(self).update(cases=cases)
        if self.name == "sample":
            raise ValueError("a subtask cannot be named 'sample', which marks the samples")
        expect_fields(self, limits=Mapping, description=str)
        vars(self).update(score=score, limits=dict(self.limits))
        words = limits_in_words(self.limits)
        if isinstance(self.description, Worded) or self.description in ("", words):
            vars(self).update(description=Worded(words))


def by_worth(subtasks: Sequence[Subtask]) -> tuple[list[Subtask], list[Subtask]]:
    """The subtasks with points, and those worth nothing, which some judges must get last."""
    return [each for each in subtasks if each.score], [each for each in subtasks if not each.score]


@dataclass(frozen=True)
class Statement(Value):
    """A problem's statement. Its three parts are text with a blank line between paragraphs.

    Attributes:
        language: ``"en"`` for English or ``"zh"`` for Chinese.
        markdown: Whether the text is Markdown, with formulas between dollar signs.
        explanations: One for each of the problem's first `samples`; it may be empty.
    """

    description: str
    input: str
    output: str
    _: KW_ONLY
    language: str = "en"
    markdown: bool = False
    explanations: Sequence[str] = ()

    def __post_init__(self) -> None:
        expect_fields(self, description=str, input=str, output=str, markdown=bool)
        expect("explanations", self.explanations, list | tuple, "list, with a text for each sample")
        for each in self.explanations:
            expect("an explanation", each, str)
        check_language(self.language)
        vars(self).update(
            description=plain_text(self.description),
            input=plain_text(self.input),
            output=plain_text(self.output),
            explanations=tuple(map(plain_text, self.explanations)),
        )


def check_language(language: str) -> None:
    if language not in LANGUAGES:
        raise ValueError(
            f"language must be 'en' (English) or 'zh' (Chinese), not {shown(language)}"
        )


_BOUNDS = {"max": "most", "most": "most", "min": "least", "least": "least"}
_SENTENCES = {
    "most": {"en": "{name}: at most {value}.", "zh": "{name} 至多为 {value}。"},
    "least": {"en": "{name}: at least {value}.", "zh": "{name} 至少为 {value}。"},
    "range": {
        "en": "{name}: from {value[0]} to {value[1]}.",
        "zh": "{name} 的范围是 {value[0]} 到 {value[1]}。",
    },
    "on": {"en": "{name}: yes.", "zh": "有 {name}。"},
    "off": {"en": "{name}: no.", "zh": "没有 {name}。"},
    "none": {"en": "{name}: no limit.", "zh": "{name} 不限。"},
    "value": {"en": "{name}: {value}.", "zh": "{name} 为 {value}。"},
}


def limits_in_words(limits: Mapping[str, Any], language: str = "en") -> str:
    """Return "Cards: at most 5." for ``{"max_cards": 5}``."""
    return " ".join(_sentence(str(field), value, language) for field, value in limits.items())


def _sentence(field: str, value: Any, language: str) -> str:
    words = field.split("_")
    bound = next((word for word in words if word in _BOUNDS and len(words) > 1), None)
    name = " ".join(word for word in words if word != bound)
    kind = _BOUNDS[bound] if bound else "value"
    if isinstance(value, range):
        value = value.start, value.stop - 1
    if value is None:
        kind = "none"
    elif isinstance(value, bool):
        kind = "on" if value else "off"
    elif isinstance(value, tuple | list):
        if len(value) == 2 and all(isinstance(end, int) for end in value):
            kind = "range"
        else:
            value = ", ".join(map(str, value))
    elif is_dataclass(value):
        value = ", ".join(f"{each.name} {getattr(value, each.name)}" for each in fields(value))
    if language == "en" and len(name) > 1:
        name = name.capitalize()
    return _SENTENCES[kind][language].format(name=name, value=value)


def bundled(package: str, file: str) -> str:
    """The text of a file in a package's materials/ folder."""
    from importlib.resources import files

    return (files(package) / "materials" / file.replace("-", "_")).read_text(encoding="utf-8")
