"""Statements: their languages, their markup, and subtasks in words."""

import random
import re
import string
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

import cardsim
from cardsim import Statement, Subtask, war
from cardsim._contest.export import markup
from support import cardsim_command, one_case_each, tree

HEARTHSTONE = cardsim.problem("hearthstone")
MARKDOWN = Statement(
    "Play **$n \\le 10^5$** games, at \\$5 <b>each</b>.\n\n"
    "- one `a_b`\n- two\n\n$$\\text{<i>}x_1$$",
    "| n | m |\n|---|---|\n| 1 | $2$ |",
    "```\n100% #1\n```\n\nSee [this](https://example.org/a#b).",
    markdown=True,
)


def written(folder, problem, format, file, **options):
    one_case_each(problem, ["1\nend\n", "2\n1 1\n1 2\n", *problem.samples]).write(
        folder / format, format, **options
    )
    return (folder / format / file).read_text(encoding="utf-8")


def tex(folder, problem, language="en"):
    file = f"problem_statement/problem.{language}.tex"
    return written(folder, problem, "kattis", file, language=language)


@pytest.mark.parametrize("problem", cardsim.problems(), ids=lambda problem: problem.name)
def test_both_languages_give_the_same_numbers_and_quoted_words(problem):
    english, chinese = map(problem.statement_in, ("en", "zh"))
    assert (english.language, chinese.language) == ("en", "zh")
    for part in ("description", "input", "output"):
        en, zh = getattr(english, part), getattr(chinese, part)
        assert re.search("[\u4e00-\u9fff]", zh)
        assert set(re.findall(r"-?\d+", en)) == set(re.findall(r"-?\d+", zh))
        assert set(re.findall(r'"(.*?)"', en)) == set(re.findall("“([ -~]*)”", zh))
        assert "# only" not in en + zh


@pytest.mark.parametrize("name", ["csp201609-3", "csp201609-3-shielded"])
def test_only_the_shielded_problem_mentions_its_rule(name):
    for language, words in [("en", "only while its own row"), ("zh", "才可以攻击")]:
        description = cardsim.problem(name).statement_in(language).description
        assert (words in description) == name.endswith("shielded")


def test_a_built_in_statement_can_be_amended(tmp_path):
    statement = HEARTHSTONE.statement_in("zh")
    amended = replace(statement, input=statement.input.replace("1000", "50"))
    problem = HEARTHSTONE.variant("mine", commands=(0, 50), statement=amended)
    assert problem.statement_in("zh") == amended
    text = written(tmp_path, problem, "hydro-problem", "mine/problem_zh.md")
    assert "## 输入格式\n\n第一行是整数 n，范围是 0 到 50。" in text
    assert "另有一排随从，起初为空" in text
    assert "子任务 3（no-deaths），20 分。没有随从死亡。" in text
    assert not re.search("Nobody|limits", text)


def test_a_language_that_the_problem_lacks_is_refused(tmp_path):
    for problem, language, message in [
        (HEARTHSTONE, "cn", "or 'zh' .Chinese., not 'cn'"),
        (HEARTHSTONE.variant("mine", commands=(0, 5)), "zh", "mine has no statement"),
        (HEARTHSTONE.variant("mine", statement=MARKDOWN), "zh", "is in 'en', not in 'zh'"),
    ]:
        with pytest.raises(ValueError, match=message):
            tex(tmp_path, problem, language)
    with pytest.raises(ValueError, match="language must be"):
        Statement("", "", "", language="../x")
    assert not list(tmp_path.iterdir())


def test_the_command_takes_a_language(tmp_path):
    arguments = ["drunkard", "--cases=2", "--format=fps", "--language=zh", "--out=a.xml"]
    assert cardsim_command("gen", *arguments, cwd=tmp_path)[0] == 0
    assert "两名玩家" in ElementTree.parse(tmp_path / "a.xml").findtext("item/description")


def test_plain_text_stays_text_through_markdown():
    draw = random.Random(0)
    pieces = [*string.punctuation, " ", "a", "1", "&lt;", "$x$", "**", "1. ", "---", "炉"]
    for _ in range(1500):
        text = " ".join("".join(draw.choices(pieces, k=draw.randint(1, 6))).split()) or "a"
        markdown = markup.escaped(text)
        assert (
            unescape(re.fullmatch("<p>([^<]*)</p>", markup.html(markdown, mathml=True))[1]) == text
        )
        assert markup.tex(markdown) == markup.tex_text(text)


def test_markdown_becomes_tex(tmp_path):
    subtasks = [Subtask("a_1", 1, {"commands": (0, 5)}, "$n \\le 5$"), Subtask("all", 1)]
    text = tex(tmp_path, HEARTHSTONE.variant("mine", statement=MARKDOWN, subtasks=subtasks))
    for expected in [
        r"Play \textbf{$n \le 10^5$} games, at \$5 \textless\mbox{}b",
        "\\begin{itemize}\n\\item{} one \\texttt{a\\_b}",
        r"$$\text{<i>}x_1$$",
        r"1 & $2$ \\ \hline",
        "\\begin{verbatim}\n100% #1\n\\end{verbatim}",
        r"\href{https://example.org/a\#b}{this}",
        r"Group 1 (a\_1), score 1. $n \le 5$",
    ]:
        assert expected in text


def test_markdown_becomes_html_and_holds_no_tag_of_its_own(tmp_path):
    problem = HEARTHSTONE.variant("mine", statement=MARKDOWN)
    page = written(tmp_path, problem, "domjudge", "problem.html")
    assert "<msup><mn>10</mn><mn>5</mn></msup>" in page
    assert "at $5 &lt;b&gt;each" in page
    assert "<i>" not in page
    assert "<th>n</th>" in page
    fps = ElementTree.fromstring(written(tmp_path, problem, "fps", "problem.xml"))
    assert r"<strong>$n \le 10^5$</strong>" in fps.findtext("item/description")
    assert MARKDOWN.description in written(tmp_path, problem, "hydro-problem", "mine/problem_en.md")


def test_a_formula_that_cannot_be_read_is_named(tmp_path):
    problem = HEARTHSTONE.variant("mine", statement=replace(MARKDOWN, input="$x^$"))
    with pytest.raises(ValueError, match=r"formula \$x\^\$"):
        written(tmp_path, problem, "domjudge", "problem.html")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "limits", "english", "chinese"),
    [
        ("war", {"max_deals": 1}, "The input has at most 1 deal.", "输入至多包含 1 局。"),
        (
            "war",
            {"endless": False, "max_rounds": 9},
            "Every game ends. A game that",
            "至多进行 9 轮",
        ),
        (
            "war",
            {"max_rounds": None},
            "(narrow), score 1. No further limits.",
            "1 分。无额外限制。",
        ),
        ("cf546c", {"deck": war.Deck(4, 1, 1)}, "Only the lowest 4 ranks", "最小的 4 种点数"),
        ("cf546c", {"max_hand": 3}, "starts with at most 3 cards.", "至多有 3 张牌"),
        ("hearthstone", {"commands": range(1, 21)}, "commands is from 1 to 20.", "1 到 20"),
        ("hearthstone", {"attack": 2, "deaths": False}, "is 2. No minion dies.", "攻击力为 2。"),
    ],
)
def test_a_subtask_with_no_description_is_put_in_words(tmp_path, name, limits, english, chinese):
    subtasks = [Subtask("narrow", 1, limits), Subtask("all", 1)]
    problem = cardsim.problem(name).variant("mine", subtasks=subtasks)
    for language, words in [("en", english), ("zh", chinese)]:
        text = tex(tmp_path / language, problem, language)
        assert words in text
        assert " = " not in text


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_a_statement_may_have_a_byte_order_mark_and_any_line_ends(tmp_path, markdown, line_end):
    def files(name, text):
        problem = cardsim.problem("drunkard")
        statement = Statement(text, text, text, markdown=markdown)
        written(
            tmp_path / name, problem.variant("a", statement=statement), "domjudge", "problem.html"
        )
        return tree(tmp_path / name)

    text = "# Rules\n\nPlay.\n\nThat is all."
    assert files("saved", "\ufeff" + text.replace("\n", line_end)) == files("plain", text)
