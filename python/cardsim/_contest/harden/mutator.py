"""Find the slips that a person could make in a Python, C or C++ source.

The source is parsed, so nothing inside a comment or a string is ever changed. The two grammars
name most things alike, and one set of rules serves both.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import tree_sitter_cpp
import tree_sitter_python
from tree_sitter import Language, Node, Parser

from cardsim._contest.harden.mutation import CUTOFFS, PASSES_MARK, Mutation, Role

_OPERATORS = {
    "<": ("<=", ">", "!="),
    "<=": ("<", ">=", "=="),
    ">": (">=", "<", "!="),
    ">=": (">", "<=", "=="),
    "==": ("!=", "<=", ">="),
    "!=": ("==", "<", ">"),
    "+": ("-",),
    "-": ("+",),
    "*": ("+",),
    "/": ("*",),
    "//": ("*",),
    "+=": ("-=", "="),
    "-=": ("+=", "="),
    "*=": ("=",),
    "|=": ("=",),
    "&=": ("=",),
    "++": ("--",),
    "--": ("++",),
    "&&": ("||",),
    "||": ("&&",),
    "and": ("or",),
    "or": ("and",),
    "in": ("not in",),
    "not in": ("in",),
    "is": ("is not",),
    "is not": ("is",),
}
_LOGICAL = ("&&", "||", "and", "or")
_OPPOSITES = [
    ("min", "max"),
    ("any", "all"),
    ("front", "back"),
    ("push_front", "push_back"),
    ("pop_front", "pop_back"),
    ("appendleft", "append"),
    ("popleft", "pop"),
    ("break", "continue"),
    ("True", "False"),
    ("true", "false"),
    ("TRUE", "FALSE"),
]
_OPPOSITE = dict(_OPPOSITES) | {second: first for first, second in _OPPOSITES}

# Text, and the places where C and C++ need a value before the program runs.
_LEFT_ALONE = re.compile(
    r"comment|.*string|.*(string|char)_literal|type|decorator|assert_statement|case_pattern"
    r"|array_declarator|template_(argument|parameter)_list|enum_specifier|bitfield_clause"
    r"|sizeof_expression|decltype|static_assert_declaration|preproc_(def|function_def|call|include)"
)
_LEFT_ALONE_IF = {
    # A named number may be an array's size, so it is changed where it is used.
    "declaration": r"[\w ]*\b(constexpr\b|const [\w ]+= *[0-9])",
    "function_definition": r"[\w ]*\bconst(expr|eval)\b",
    # These change no answer, and their mutants would only crowd the list of survivors.
    "comparison_operator": r"(?s).*__name__",
    "expression_statement": (
        r"[\w:.>-]*\b(assert\b|sync_with_stdio|tie\((0|NULL|nullptr)\)|setrecursionlimit)"
    ),
}
_OPERATIONS = re.compile(
    r"(binary|comparison|boolean)_operator|(binary|update)_expression|.*assign.*"
)
_DROPPED = re.compile(r"(expression|delete|break|continue)_statement")
_CONDITIONALS = re.compile(r"(if|while)_statement|elif_clause|conditional_expression|if_clause")
_LOOPS = re.compile(r"(for|while)_statement|for_range_loop")
_PAIRS = re.compile(r"tuple|list|expression_list|argument_list|initializer_list")
_NAMED_NUMBER = re.compile(rb"\b([A-Z][A-Z0-9_]*|(?<=const int )\w+)[ \t]*[ \t=][ \t]*[0-9]+\b")
_MACRO = re.compile(rb"#[ \t]*define[ \t]+(\w+)\([^)]*\)[\s\\]*(\w+)")


def mutations(source: bytes, *, is_python: bool) -> list[Mutation]:
    """Every change that the rules allow, in the order of the source. Some may not compile."""
    root = _parsed(source, is_python)
    mutator = _Mutator(source, is_python, {name.decode() for name in _NAMED_NUMBER.findall(source)})
    distinct = {(each.start, each.end, each.text): each for each in mutator.walk(root)}
    changes = (m for m in distinct.values() if m.text != mutator.between(m.start, m.end))
    return sorted(changes, key=lambda each: each.start)


def unparsed_lines(source: bytes, is_python: bool) -> list[int]:
    """The lines at which the parser lost its way, as it does at some macros."""
    broken = [_parsed(source, is_python)]
    for node in broken:
        broken += (child for child in node.children if child.has_error)
    starts = (node.start_byte for node in broken if node.is_error or node.is_missing)
    return [source.count(b"\n", 0, start) + 1 for start in starts]


def _parsed(source: bytes, is_python: bool) -> Node:
    parser = Parser(Language((tree_sitter_python if is_python else tree_sitter_cpp).language()))
    return parser.parse(source if is_python else _without_loop_macros(source)).root_node


def _without_loop_macros(source: bytes) -> bytes:
    """Make each ``rep(i, n)`` a label of the same length, which may precede any statement."""
    loops = [b"for", b"while"]
    macros = dict(_MACRO.findall(source))
    for loop in loops:  # One macro may stand for another.
        loops += (name for name in macros if macros[name] == loop and name not in loops)
    for name in loops[2:]:
        call = rb"(#[ \t]*define[ \t]+)?\b%s\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)" % name
        source = re.sub(call, lambda use: use[0] if use[1] else b"_:".ljust(len(use[0])), source)
    return source


@dataclass(frozen=True)
class _Mutator:
    source: bytes
    is_python: bool
    named_numbers: set[str]

    def walk(self, root: Node) -> Iterator[Mutation]:
        rules = (self.operators, self.numbers, self.words, self.conditions, self.statements)
        waiting = [root]
        while waiting:
            node = waiting.pop()
            if self.is_fixed(node):
                continue
            waiting += node.named_children
            if not node.has_error:
                for rule in (*rules, self.ranges, self.cutoffs, self.twins, self.chains):
                    yield from rule(node)

    def is_fixed(self, node: Node) -> bool:
        parent = node.parent
        if parent and re.fullmatch(r"case_statement|preproc_(el)?if(def)?", parent.type):
            labels = map(parent.child_by_field_name, ("value", "condition", "name"))
            if node in labels:
                return True
        if node.type == "function_definition" and self.is_unused(node):
            return True
        pattern = _LEFT_ALONE_IF.get(node.type)
        if pattern:
            return bool(re.match(pattern, self.text(node)))
        return bool(_LEFT_ALONE.fullmatch(node.type))

    def is_unused(self, function: Node) -> bool:
        """Whether nothing names a function, as with much of a contestant's template."""
        name = re.match(r"[^(]*?(\w+)\s*\(", self.text(function))
        is_top = function.parent and re.match("module|translation|template", function.parent.type)
        if not (name and is_top) or name[1] == "main" or "operator" in name[0]:
            return False
        return self.source.count(name[1].encode()) == 1

    def operators(self, node: Node) -> Iterator[Mutation]:
        """Swap a comparison or a sign."""
        if not _OPERATIONS.fullmatch(node.type):
            return
        for operator in node.children:
            for other in _OPERATORS.get(operator.type, ()):
                text = self.within(node, operator, other)
                # The new operator may bind less tightly than its neighbours do.
                is_inner = node.parent and node.parent.type == node.type
                regroups = operator.type in (*_LOGICAL, "*")
                yield _change(node, f"({text})" if is_inner and regroups else text)
            if operator.type in ("%", "^"):
                yield _change(node, self.text(node.children[0]))

    def numbers(self, node: Node) -> Iterator[Mutation]:
        """Move a constant by one."""
        text = self.text(node)
        if node.type in ("integer", "number_literal"):
            number = re.fullmatch(r"(0|-?[1-9][0-9_']{0,30})([lLuU]*)", text)
            if number:
                value = int(number[1].replace("'", ""))
                yield from (_change(node, f"{value + step}{number[2]}") for step in (1, -1))
        elif node.type == "identifier" and text in self.named_numbers and _is_read(node):
            yield from (_change(node, f"({text} {sign} 1)") for sign in "+-")

    def words(self, node: Node) -> Iterator[Mutation]:
        """Use a word's opposite, or leave out a negation or a bound."""
        if node.type in ("true", "false"):
            yield _change(node, _OPPOSITE[self.text(node)])
        elif re.fullmatch(r"not_operator|unary_(operator|expression)", node.type):
            yield _change(node, self.text(node.children[-1]))
        elif node.type in ("call", "call_expression"):
            function = node.children[0]
            arguments = node.children[-1].named_children
            name = re.split(r"\W", self.text(function))[-1]
            if name in _OPPOSITE:
                other = self.text(function).removesuffix(name) + _OPPOSITE[name]
                yield _change(node, self.within(node, function, other))
            if (name, len(arguments)) in (("min", 2), ("max", 2), ("abs", 1)):
                yield from (_change(node, f"({self.text(each)})") for each in arguments)

    def conditions(self, node: Node) -> Iterator[Mutation]:
        """Force a condition, or either half of one."""
        tested = []
        if _CONDITIONALS.fullmatch(node.type):
            is_infix = self.is_python and node.type == "conditional_expression"
            tested = [_condition(node) or node.named_children[is_infix]]
        elif _operator(node) in _LOGICAL:
            tested = [node.children[0], node.children[-1]]
        for condition in tested:
            if condition.type != "declaration" and "__name__" not in self.text(condition):
                for word in ("True", "False") if self.is_python else ("1", "0"):
                    yield _change(condition, word, Role.CONDITION)

    def statements(self, node: Node) -> Iterator[Mutation]:
        """Drop a statement, or swap ``break`` and ``continue``."""
        word = self.text(node).rstrip("; ")
        is_text = all(_LEFT_ALONE.fullmatch(child.type) for child in node.named_children)
        is_exit = word in ("break", "continue", "return") and node.type.endswith("_statement")
        if is_exit and word in _OPPOSITE and _in_loop(node):
            yield _change(node, self.text(node).replace(word, _OPPOSITE[word]), Role.STATEMENT)
        if is_exit or (_DROPPED.fullmatch(node.type) and not is_text):
            yield _change(node, "pass" if self.is_python else ";", Role.STATEMENT)

    def ranges(self, node: Node) -> Iterator[Mutation]:
        """Stop a ``for`` loop one short, or in Python start it one late."""
        if self.is_python and node.type in ("for_statement", "for_in_clause"):
            items = node.child_by_field_name("right")
            if items:
                cuts = ("[:-1]", "[1:]")
                yield from (_change(items, f"[*{self.text(items)}]{cut}") for cut in cuts)
        elif node.type == "for_statement":
            test = _condition(node)
            if test and _operator(test) == "<":
                yield _change(test, f"{self.text(test)} - 1")
        elif _is_macro_loop(node):
            head = self.source[node.start_byte : node.children[-1].start_byte]
            bound = re.search(rb", *((?:[^(),]|\([^()]*\))+)\)\s*$", head)
            if bound:
                start, end = (node.start_byte + place for place in bound.span(1))
                yield Mutation(start, end, f"{self.between(start, end)} - 1", Role.VALUE)

    def cutoffs(self, node: Node) -> Iterator[Mutation]:
        """Give up a loop after some passes."""
        body = node.children[-1] if _is_macro_loop(node) else node.child_by_field_name("body")
        if not (body and (_LOOPS.fullmatch(node.type) or _is_macro_loop(node))):
            return
        items = node.child_by_field_name("right")
        test = _condition(node)
        if not self.is_python:
            head = Mutation(node.start_byte, body.start_byte, "", Role.LOOP, node.end_byte)
        elif items:
            first = f"(item for _, item in zip(range({PASSES_MARK}), ({self.text(items)})))"
            head = _change(items, first, Role.LOOP)
        elif test and ":=" not in self.text(test):  # A lambda would hide that.
            tests = f"iter(lambda: bool({self.text(test)}), False)"
            text = f"for _pass in zip(range({PASSES_MARK}), {tests})"
            head = Mutation(node.start_byte, test.end_byte, text, Role.LOOP)
        else:
            return
        yield replace(head, passes=CUTOFFS[0])

    def twins(self, node: Node) -> Iterator[Mutation]:
        """Repeat one of two things that look alike, as when a copy is not edited."""
        if _PAIRS.fullmatch(node.type) and node.named_child_count == 2:
            first, second = map(self.text, node.named_children)
            is_alike = re.sub(r"\w+", "", first) == re.sub(r"\w+", "", second)
            if is_alike and second[0].isalpha() and first[0].isalpha():
                yield from map(_change, node.named_children, (second, first))

    def chains(self, node: Node) -> Iterator[Mutation]:
        """Make an ``if`` the ``else`` of the one before, as if both could never hold."""
        if node.type not in ("block", "compound_statement", "module"):
            return
        statements = (child for child in node.named_children if child.type != "comment")
        for is_plain_if, found in groupby(statements, _is_plain_if):
            first, *others = found
            for other in others if is_plain_if else ():
                start = first.start_byte
                place = other.start_byte
                end = others[-1].end_byte
                word = "el" if self.is_python else "else "
                text = self.between(start, place) + word + self.between(place, end)
                yield Mutation(start, end, text, Role.STATEMENT)

    def within(self, node: Node, part: Node, text: str) -> str:
        """The text of `node`, with other text in place of one `part`."""
        before = self.between(node.start_byte, part.start_byte)
        return before + text + self.between(part.end_byte, node.end_byte)

    def text(self, node: Node) -> str:
        return self.between(node.start_byte, node.end_byte)

    def between(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="surrogateescape")


def _change(node: Node, text: str, role: Role = Role.VALUE) -> Mutation:
    return Mutation(node.start_byte, node.end_byte, text, role)


def _condition(node: Node) -> Node | None:
    test = node.child_by_field_name("condition")
    return test.child_by_field_name("value") if test and test.type == "condition_clause" else test


def _operator(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    return operator.type if operator else ""


def _is_macro_loop(node: Node) -> bool:
    return node.type == "labeled_statement" and node.children[0].text == b"_"


def _in_loop(node: Node) -> bool:
    is_loop = re.match(r"(for|while|do)_", node.type) or _is_macro_loop(node)
    return bool(is_loop or (node.parent and _in_loop(node.parent)))


def _is_plain_if(node: Node) -> bool:
    return node.type == "if_statement" and node.child_by_field_name("alternative") is None


def _is_read(name: Node) -> bool:
    """Whether a name stands for its value here, and is not being declared or set."""
    parent = name.parent
    if parent is None or re.search("declarat|param|global|attribute", parent.type):
        return False
    return "assignment" not in parent.type or name != parent.children[0]
