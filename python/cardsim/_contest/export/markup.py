"""Turn Markdown with formulas into TeX or HTML. Plain text is first escaped into Markdown."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from html import escape, unescape
from typing import TYPE_CHECKING
from xml.etree.ElementTree import tostring

if TYPE_CHECKING:  # The libraries load on first use, since most formats hold no statement.
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_CHINESE = "[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]"
# Sites add syntax of their own, such as ==marks== and ^powers^, so this escapes more than we read.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|$~&=^]|^[-+:]")
_TEX = str.maketrans(
    {
        **{special: f"\\{special}" for special in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless\mbox{}",
        ">": r"\textgreater\mbox{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\mbox{}`",  # The HTML converter drops \textasciigrave.
    }
)
# An empty box stops a ligature, such as a dash for "--". In LuaTeX empty braces do not.
_TEX_LIGATURE = re.compile(r"([-',])(?=\1)")
_TEX_AROUND = {
    "paragraph": ("", "\n\n"),
    "heading": ("\\subsection*{", "}\n\n"),
    "em": ("\\emph{", "}"),
    "strong": ("\\textbf{", "}"),
    "bullet_list": ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
    "ordered_list": ("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
    "list_item": ("\\item{} ", ""),
    "blockquote": ("\\begin{quote}\n", "\\end{quote}\n\n"),
    "math_inline": ("$", "$"),
    "math_inline_double": ("$$", "$$"),
    "math_block": ("$$", "$$\n\n"),
    "softbreak": ("\n", ""),
    "hardbreak": ("\\newline\n", ""),
    "hr": ("\\noindent\\hrulefill", "\n\n"),
}


def xml_safe(text: str) -> str:
    """Put a space for each character that neither XML nor TeX can hold."""
    return _UNPRINTABLE.sub(" ", text)


def line(text: str) -> str:
    """Text on one line. Chinese has no space where a line of it was broken."""
    return " ".join(re.sub(f"(?<={_CHINESE})\n(?={_CHINESE})", "", xml_safe(text)).split())


def escaped(text: str) -> str:
    """The Markdown that shows plain text as it is. A blank line separates paragraphs."""
    paragraphs = (_MARKDOWN.sub(r"\\\g<0>", line(part)) for part in re.split(r"\n\s*\n", text))
    return "\n\n".join(re.sub(r"^([0-9]+)([.)])", r"\1\\\2", each) for each in paragraphs if each)


def html(markdown: str, *, mathml: bool) -> str:
    """Markdown as HTML. Formulas become MathML, or else stay in dollars for a site's script."""

    def formula(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
        content = tokens[index].content.strip()
        is_inline = tokens[index].type == "math_inline"
        dollars = "$" if is_inline else "$$"
        return _mathml(content, is_inline) if mathml else escape(dollars + content + dollars)

    parser = _parser()
    if not mathml and _formulas(markdown):
        # A site's script looks for dollars within one run of text.
        parser.add_render_rule(
            "text",
            lambda _, tokens, n, *__: escape(tokens[n].content).replace("$", "<span>$</span>"),
        )
    for kind in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(kind, formula)
    return str(parser.render(markdown)).strip()


def unknown_commands(markdown: str) -> list[str]:
    """The commands in formulas that MathML has no form for."""
    found = []
    for formula in _formulas(markdown):
        with suppress(ValueError):  # A format that needs MathML then refuses it.
            found += re.findall(r">(\\[A-Za-z]+)<", _mathml(formula, is_inline=True))
    return list(dict.fromkeys(found))


def _formulas(markdown: str) -> list[str]:
    blocks = _parser().parse(markdown)
    tokens = (each for block in blocks for each in [block, *(block.children or ())])
    return [token.content for token in tokens if token.type.startswith("math")]


def tex(markdown: str) -> str:
    from markdown_it.tree import SyntaxTreeNode

    return _tex(SyntaxTreeNode(_parser().parse(markdown))).strip()


def tex_text(text: str) -> str:
    return _TEX_LIGATURE.sub(r"\1\\mbox{}", text.translate(_TEX))


def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath.index import dollarmath_plugin

    # A package holds no pictures, and TeX cannot show HTML.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)


def _mathml(formula: str, is_inline: bool) -> str:
    from latex2mathml.converter import convert_to_element

    try:
        root = convert_to_element(
            formula.replace("{aligned}", "{align*}"), display="inline" if is_inline else "block"
        )
    except Exception as error:  # The library's errors have no common base.
        reason = type(error).__name__
        raise ValueError(f"the statement's formula ${formula}$ cannot be read: {reason}") from None
    # The library's own output would let a "<" in \text{...} through as a tag.
    for element in root.iter():
        element.text = element.text and unescape(element.text)
    return tostring(root, encoding="unicode")


def _tex(node: SyntaxTreeNode) -> str:
    inner = "".join(map(_tex, node.children))
    match node.type:
        case "text":
            return tex_text(node.content)
        case "code_inline":
            return f"\\texttt{{{tex_text(node.content)}}}"
        case "fence" | "code_block":
            code = node.content.replace("\\end{verbatim}", "\\end {verbatim}")
            return f"\\begin{{verbatim}}\n{code}\\end{{verbatim}}\n\n"
        case "math_inline" | "math_inline_double" | "math_block":
            inner = node.content.strip()
        case "link":
            address = re.sub("[#%&]", r"\\\g<0>", str(node.attrs["href"]))
            return f"\\href{{{address}}}{{{inner}}}"
        case "tr":
            return " & ".join(map(_tex, node.children)) + " \\\\ \\hline\n"
        case "table":
            columns = "|l" * len(node.children[0].children[0].children)
            return f"\\begin{{tabular}}{{{columns}|}}\n\\hline\n{inner}\\end{{tabular}}\n\n"
    before, after = _TEX_AROUND.get(node.type, ("", ""))
    return before + inner + after
