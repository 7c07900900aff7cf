"""A statement as contestants get it: with its title, its headings and its subtasks in words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from cardsim._contest.data.given import sample_text
from cardsim._contest.export import markup
from cardsim._contest.export.package import samples
from cardsim._contest.model.cases import Case, Cases
from cardsim._contest.model.problem import Model
from cardsim._contest.model.subtask import (
    Statement,
    Subtask,
    Worded,
    bundled,
    check_language,
    limits_in_words,
)

_STYLE = "<style>table { border-collapse: collapse } td, th { border: thin solid }</style>"
_HEADED = ("input", "output", "scoring", "notes")
_WORDS = {
    "en": {
        "description": "Description",
        "input": "Input",
        "output": "Output",
        "samples": "Samples",
        "scoring": "Scoring",
        "notes": "Notes",
        "sample": "**Sample {}**",
        "group": "Group {number} ({name}), score {score}.",
        "no limits": "No further limits.",
    },
    "zh": {
        "description": "题目描述",
        "input": "输入格式",
        "output": "输出格式",
        "samples": "样例",
        "scoring": "子任务",
        "notes": "样例解释",
        "sample": "**样例 {}**",
        "group": "子任务 {number}（{name}），{score} 分。",
        "no limits": "无额外限制。",
    },
}


def statement_in(problem: Model, language: str) -> Statement:
    """The problem's own statement, or else the built-in one."""
    check_language(language)
    own = problem.statement
    if own:
        if own.language != language:
            reason = f"is in {own.language!r}, not in {language!r}"
            raise ValueError(f"the statement of {problem.name} {reason}")
        return own
    materials = problem._materials_()
    if not materials.original:
        raise ValueError(f"{problem.name} has no statement; give it one with statement=...")
    text = bundled(f"cardsim.{materials.game}", f"{materials.layout}.{language}.txt")
    # A line that ends in "# only: NAME" is for that problem alone.
    text = re.sub(r".*  # only: .*\n", "", text.replace(f"  # only: {materials.original}\n", "\n"))
    description, given, wanted = map(str.strip, re.split(r"\n== (?:Input|Output)\n", text))
    return Statement(description, given, wanted, language=language)


@dataclass(frozen=True)
class FullStatement:
    """A title in plain text, and the other parts in Markdown."""

    title: str
    language: str
    parts: dict[str, str]

    @staticmethod
    def of(suite: Cases, statement: Statement, subtasks: Sequence[Subtask]) -> FullStatement:
        problem = suite.problem
        names = ("description", "input", "output")
        parts = {name: _markdown(getattr(statement, name), statement) for name in names}
        parts["scoring"] = "\n\n".join(
            _group(problem, number, each, statement) for number, each in enumerate(subtasks, 1)
        )
        if len(statement.explanations) > len(problem.samples):
            raise ValueError("the statement has more explanations than the problem has `samples`")
        explained = {
            sample_text(problem, sample): explanation
            for sample, explanation in zip(problem.samples, statement.explanations, strict=False)
        }
        parts["notes"] = "\n\n".join(
            f"{_WORDS[statement.language]['sample'].format(number)}\n\n"
            + _markdown(explained[case.input], statement)
            for number, case in enumerate(samples(suite), 1)
            if explained.get(case.input)
        )
        return FullStatement(markup.line(problem.title), statement.language, parts)

    def tex(self) -> str:
        """The statement in TeX, with no preamble and no samples, for an ICPC package."""
        title = f"\\problemname{{{markup.tex_text(self.title)}}}\n%% plainproblemname: {self.title}"
        sections = [title, markup.tex(self.parts["description"])]
        for heading, text in self._sections(*_HEADED):
            sections += [f"\\section*{{{heading}}}", markup.tex(text)]
        return "\n\n".join(sections) + "\n"

    def page(self) -> str:
        """The statement as a whole HTML page, which needs no script."""
        title = escape(self.title)
        lines = ["<!DOCTYPE html>", f'<html lang="{self.language}">', '<meta charset="utf-8">']
        lines += [f"<title>{title}</title>", _STYLE, f"<h1>{title}</h1>"]
        lines.append(markup.html(self.parts["description"], mathml=True))
        for heading, text in self._sections(*_HEADED):
            lines += [f"<h2>{heading}</h2>", markup.html(text, mathml=True)]
        return "\n".join(lines) + "\n"

    def markdown(self, shown_cases: Sequence[Case]) -> str:
        """The statement in Markdown, with samples in blocks that Hydro pairs: input1, output1."""
        shown = "\n\n".join(
            _fenced(f"{side}{number}", text)
            for number, case in enumerate(shown_cases, 1)
            for side, text in (("input", case.input), ("output", case.answer))
        )
        whole = FullStatement(self.title, self.language, self.parts | {"samples": shown})
        sections = whole._sections("description", "input", "output", "samples", "notes", "scoring")
        return "\n\n".join(f"## {heading}\n\n{text}" for heading, text in sections) + "\n"

    def _sections(self, *names: str) -> list[tuple[str, str]]:
        return [(_WORDS[self.language][n], self.parts[n]) for n in names if self.parts[n]]


def _markdown(text: str, statement: Statement) -> str:
    if statement.markdown:
        return markup.xml_safe(text).strip("\n").rstrip()
    return markup.escaped(text)


def _fenced(name: str, text: str) -> str:
    fence = max(["``", *re.findall("`+", text)], key=len) + "`"
    return f"{fence}{name}\n{markup.xml_safe(text).rstrip()}\n{fence}"


def _group(problem: Model, number: int, subtask: Subtask, statement: Statement) -> str:
    language = statement.language
    words = _WORDS[language]
    space = "" if language == "zh" else " "
    materials = problem._materials_()
    head = words["group"].format(number=number, name=subtask.name, score=subtask.score)
    head = markup.escaped(markup.line(head)) + space
    if not (
        isinstance(subtask.description, Worded) or subtask.description in materials.descriptions
    ):
        return head + _markdown(markup.line(subtask.description), statement)
    sentences = []
    for name in subtask.limits:
        value = getattr(problem._within_(subtask), name)
        if value != getattr(problem, name):
            known = materials.limit(name, value)
            sentences.append(known[language] if known else limits_in_words({name: value}, language))
    return head + markup.escaped(markup.line(space.join(sentences)) or words["no limits"])
