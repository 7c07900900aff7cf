"""Solutions in each language, and the ways to name one."""

import shutil
import sys

import pytest

from cardsim._judging.languages import CompileError
from cardsim._judging.runner import Limits
from cardsim._judging.solution import identify, prepared
from cardsim._judging.status import Status
from support import require

COMPILERS = {".c": "gcc", ".cpp": "g++", ".java": "javac", ".rs": "rustc", ".py": sys.executable}

# Each prints twice its input, or with the input 0 asks for far too much memory.
DOUBLERS = {
    ".c": r"""
        #include <math.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            double n;
            scanf("%lf", &n);
            for (int i = 0; n == 0 && i < 500000; i++) *(volatile char *)malloc(1000) = 1;
            printf("%.0f\n", 2 * exp(log(n)));
        }""",
    ".cpp": r"""
        #include <cstdio>
        int main() {
            int n;
            std::scanf("%d", &n);
            if (n == 0) std::printf("%p", new char[1ULL << 60]);
            std::printf("%d\n", 2 * n);
        }""",
    ".java": """\ufeff
        package my.work;
        // public class Old {
        class Helper { public static class Inner { String brace = "}"; } }
        public final class Doubler {
            public static void main(String[] arguments) {
                int n = new java.util.Scanner(System.in).nextInt();
                long[] numbers = new long[n == 0 ? 1 << 28 : 1];
                System.out.println(2 * n * numbers.length);
            }
        }""",
    ".rs": """
        fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let n = u8::try_from(text.parse::<i32>().unwrap()).unwrap();
            std::hint::black_box(vec![1u8; if n == 0 { 1 << 60 } else { 1 }]);
            println!("{}", 2 * n);
        }""",
    ".py": "n = int(input())\nn or b'x' * 2**60\nprint(2 * n)",
}


@pytest.fixture
def source(tmp_path):
    def source(suffix, code):
        require(shutil.which(COMPILERS[suffix]), f"{COMPILERS[suffix]} is not installed")
        path = tmp_path / "моя папка" / f"-my try.2{suffix}"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(code.encode())
        return path

    return source


def runs(solution, *inputs, flags=()):
    with prepared(solution, flags, 32, 1) as (runner,):
        return [runner.run(text, Limits(60, 32)) for text in inputs]


@pytest.mark.parametrize("suffix", DOUBLERS)
def test_a_source_runs_from_any_path_and_leaves_nothing_there(source, suffix):
    path = source(suffix, DOUBLERS[suffix])
    good, greedy = runs(path, "21", "0")
    assert (good.status, good.output, greedy.status) == (Status.AC, b"42\n", Status.MLE)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("suffix", DOUBLERS)
def test_a_compile_error_has_the_compilers_words_and_the_users_path(source, suffix):
    path = source(suffix, "this is nonsense )\n")
    with pytest.raises(CompileError, match="this is nonsense") as caught:
        runs(path)
    assert str(path) in str(caught.value)


def test_flags_follow_the_defaults(source):
    path = source(".cpp", '#include <cstdio>\nint main() { std::printf("%ld", __cplusplus + N); }')
    assert runs(path, "", flags=["-std=c++11", "-DN=1"])[0].output == b"201104"
    path = source(".rs", 'fn main() { let async = 1; print!("{}", async); }')
    assert runs(path, "", flags=["--edition", "2015"])[0].output == b"1"
    with pytest.raises(TypeError, match="flags must be a list"):
        runs(path, flags="-g -O0")


def test_java_needs_no_public_class(source):
    code = "class A {} class B { public static void main(String[] a) { System.out.print(7); } }"
    assert runs(source(".java", code), "")[0].output == b"7"


def test_a_missing_compiler_is_named(source, monkeypatch):
    path = source(".rs", "")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(FileNotFoundError, match="needs rustc on the PATH"):
        runs(path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no executable bit")
def test_a_bare_name_is_a_file_here_and_must_be_executable(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cat").write_bytes(b"#!/bin/sh\necho mine\n")
    with pytest.raises(ValueError, match="neither an executable nor a source file"):
        identify("cat")
    (tmp_path / "cat").chmod(0o755)
    assert runs("cat", "theirs")[0].output == b"mine\n"
    assert runs(["cat"], "theirs")[0].output == b"theirs"


@pytest.mark.parametrize(
    ("solution", "error"),
    [
        ("missing.cpp", FileNotFoundError),
        (["no-such-command"], FileNotFoundError),
        (".", ValueError),
        ([], TypeError),
        (["cat", 1], TypeError),
        (None, TypeError),
    ],
)
def test_what_cannot_be_run_is_refused(solution, error):
    with pytest.raises(error):
        identify(solution)
