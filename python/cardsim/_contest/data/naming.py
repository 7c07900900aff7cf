"""Tell inputs from answers by their names, pair them, and name new cases in the same way."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from posixpath import split, splitext
from typing import NamedTuple

_INPUT_WORDS = ("in", "inp", "input", "inputs")
# If a case has several answers, the earlier word wins.
_ANSWER_WORDS = ("ans", "out", "answer", "answers", "output", "outputs", "expected")
# These are too common to mean anything elsewhere in a name.
_INPUT_SUFFIXES = ("dat",)
_ANSWER_SUFFIXES = ("a", "sol", "ok", "res", "exp")
_INPUTS = _INPUT_WORDS + _INPUT_SUFFIXES
_ANSWERS = _ANSWER_WORDS + _ANSWER_SUFFIXES

# A short word must stand alone; a long one may be run together, as in testInput1.txt.
_WORD = "|".join(
    word if len(word) > 3 else f"(?<![a-z]){word}(?![a-z])"
    for word in sorted(_INPUT_WORDS + _ANSWER_WORDS, reverse=True)
)
_ROLE = re.compile(rf"{_WORD}|(?<=\.)(?:{'|'.join(_INPUTS + _ANSWERS)})$", re.IGNORECASE)
# A file with any other suffix is a program, a statement or a setting.
_DATA_SUFFIX = re.compile(rf"|\.(txt|[0-9]+[a-z]?|{'|'.join(_INPUTS + _ANSWERS)})", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"[0-9]+(?=[^0-9]*$)")
_SAMPLE = re.compile(r"sample|example|dummy|(^|/)ex_", re.IGNORECASE)


class Pair(NamedTuple):
    """The name of a case, and the names of its files, with forward slashes."""

    name: str
    input: str
    answer: str | None

    @property
    def is_guess(self) -> bool:
        """Whether the file may be no input at all, as with a lone ``input_format.txt``."""
        return self.answer is None and not self.input.lower().endswith(".in")

    @property
    def is_sample(self) -> bool:
        """Whether the input is in a folder of samples."""
        return bool(re.search(r"(?i)(^|/)(samples?|examples?|样例)/", self.input))


def pair(names: Iterable[str]) -> list[Pair]:
    """Find the cases among some files, with 2 before 10."""
    files = [name for name in in_order(names) if _DATA_SUFFIX.fullmatch(splitext(name)[1])]
    inputs = [name for name in files if _role(name) in _INPUTS]
    answers = [name for name in files if _role(name) in _ANSWERS]
    answers.sort(key=lambda name: _ANSWERS.index(_role(name)))
    paired = _match(inputs, answers)
    # A name such as 01 or 01.txt is an input too, unless it belongs to a case already.
    taken = set(map(_key, inputs))
    unmarked = [name for name in files if not _role(name) and _key(name) not in taken]
    paired |= _match(unmarked, _without(answers, set(paired.values())))
    inputs += (name for name in unmarked if name in paired or _stem(split(name)[1]).isdecimal())
    stems = Counter(map(_stem, inputs))
    return [
        Pair(_stem(name) if stems[_stem(name)] == 1 else name, name, paired.get(name))
        for name in in_order(inputs)
    ]


def in_order(names: Iterable[str]) -> list[str]:
    """Sort names as people do, with 2 before 10."""

    def pieces(name: str) -> list[str | int]:
        return [int(each) if i % 2 else each for i, each in enumerate(re.split("([0-9]+)", name))]

    return sorted(sorted(names), key=pieces)


def next_pair(pairs: Sequence[Pair], alike: Sequence[Pair], names: Iterable[str]) -> Pair:
    """Name a new case like the last of those `alike`, or else of all `pairs`. `names` are taken."""
    models = _scoring(alike) or _scoring(pairs) or pairs
    models = [each for each in models if each.answer] or models
    series = Counter(_LAST_NUMBER.sub("", each.input) for each in pairs)
    model = max(reversed(models), key=lambda each: series[_LAST_NUMBER.sub("", each.input)])
    files = [model.input, model.answer or f"{_stem(model.input)}.ans"]
    # Words that describe one case, as in 07-full-row.in, would not be true of a new one.
    file = split(model.input)[1]
    is_alone = series[_LAST_NUMBER.sub("", model.input)] == 1
    is_described = is_alone and re.match(r"[0-9]+[-_][^0-9.]+\.", file)
    is_only_words = _key(file) and not _LAST_NUMBER.search(file)
    if is_described or is_only_words or not all(map(_LAST_NUMBER.search, files)):
        files = [_undescribed(name) for name in files]
    [digits] = _LAST_NUMBER.findall(files[0])
    taken = set(map(_key, names))
    number = int(digits)
    while True:
        number += 1
        input, answer = (_LAST_NUMBER.sub(f"{number:0{len(digits)}}", name) for name in files)
        if _key(input) not in taken:
            return Pair(_stem(input), input, answer)


def _scoring(pairs: Sequence[Pair]) -> list[Pair]:
    return [each for each in pairs if not _SAMPLE.search(each.input)]


def _undescribed(name: str) -> str:
    """Make ``07-hardened.in`` of ``07-full-row.in``, and ``hardened0.in`` of ``big.in``."""
    folder, slash, file = name.rpartition("/")
    stem, suffix = splitext(file)
    number = re.match(r"[0-9]+", stem)
    words = [f"{number[0]}-hardened" if number else "hardened0", *_ROLE.findall(stem)]
    return folder + slash + ".".join(words) + suffix


def _match(inputs: Sequence[str], answers: Sequence[str]) -> dict[str, str]:
    """Give each input the answer with its stem, or else the one whose name is alike."""
    paired: dict[str, str] = {}
    for likeness in (lambda name: splitext(name)[0], _key):
        waiting = defaultdict(list)
        for name in _without(inputs, paired):
            waiting[likeness(name)].append(name)
        for answer in _without(answers, set(paired.values())):
            alike = waiting[likeness(answer)]
            if len(alike) == 1:
                paired[alike.pop()] = answer
    return paired


def _without(names: Iterable[str], unwanted: Collection[str]) -> list[str]:
    return [name for name in names if name not in unwanted]


def _role(name: str) -> str:
    """The last word of a name that says what the file is; empty if there is none."""
    return str(["", *_ROLE.findall(name)][-1]).lower()


def _key(name: str) -> tuple[str, ...]:
    """What an input's name and its answer's have in common: ``in/t01.txt`` gives ("t", "1")."""
    rest = _ROLE.sub(" ", name.lower()).removesuffix(".txt")
    return tuple(word.lstrip("0") for word in re.findall(r"\d+|[^\W\d_]+", rest))


def _stem(name: str) -> str:
    stem, suffix = splitext(name)
    return stem if suffix[1:].isalpha() else name
