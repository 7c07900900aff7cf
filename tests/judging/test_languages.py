"""Solutions in each language, and the ways to name one."""

import os
import re
import shutil
import sys

import pytest

import cardsim
from cardsim._contest.run.languages import CompileError, first_error
from cardsim._contest.run.runner import Limits, Status
from cardsim._contest.run.submissions import program_of
from support import WINE, require

COMPILERS = {
    ".c": "gcc",
    ".cpp": "g++",
    ".java": "javac",
    ".rs": "rustc",
    ".py": sys.executable,
    ".go": "go",
    ".js": "node",
    ".pas": "fpc",
}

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
    ".go": """
        package main
        import ("bytes"; "fmt")
        func main() {
            var n int
            fmt.Scan(&n)
            if n == 0 { n = len(bytes.Repeat([]byte("x"), 1 << 28)) }
            fmt.Println(2 * n)
        }""",
    ".js": """
        const n = Number(require("fs").readFileSync(0, "utf8")), kept = [];
        while (n == 0) kept.push(Buffer.alloc(1 << 20, 1));
        console.log(2 * n);""",
    ".pas": """
        var n: integer; kept: array of byte;
        begin
            read(n);
            if n = 0 then setlength(kept, 1 shl 28);
            writeln(2 * n)
        end.""",
}

# Each goes 400,000 calls deep, in more than the usual 8 MiB of stack.
RECURSIONS = {
    ".c": r"""
        #include <stdio.h>
        int f(int n) { volatile int a[20]; a[0] = 1; return n ? f(n - 1) + a[0] : 0; }
        int main(void) { int n; scanf("%d", &n); printf("%d\n", f(n)); }""",
    ".js": "const f = n => n && f(n - 1) + 1; print(f(Number(readline())))",
}


@pytest.fixture
def source(tmp_path):
    def source(suffix, code, encoding="utf-8"):
        require(shutil.which(COMPILERS[suffix]), f"{COMPILERS[suffix]} is not installed")
        path = tmp_path / "моя папка" / f"-my try.2{suffix}"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(code.encode(encoding))
        return path

    return source


def runs(solution, *inputs, flags=(), memory=32, files=None):
    limits = Limits(60, memory, files=files)
    with program_of(solution).built(limits, flags) as program:
        return [program.run(text, limits) for text in inputs]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("suffix", DOUBLERS)
def test_a_source_runs_from_any_path_and_leaves_nothing_there(source, suffix, encoding):
    code = DOUBLERS[suffix]
    path = source(suffix, code.lstrip("\ufeff") if encoding == "utf-16" else code, encoding)
    good, greedy = runs(path, "21", "0")
    assert (good.status, good.output) == (Status.AC, b"42\n")
    assert greedy.status is Status.MLE or WINE
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.slow
@pytest.mark.parametrize("suffix", DOUBLERS)
def test_a_compile_error_has_the_compilers_words_and_the_users_path(source, suffix):
    path = source(suffix, "this is nonsense )\n")
    with pytest.raises(CompileError, match=r"this is nonsense|expected") as caught:
        runs(path)
    assert str(path) in str(caught.value)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the words are those of GNU's linker")
@pytest.mark.parametrize(
    ("suffix", "code", "message"),
    [
        (".c", "void f(void); int main(void) { f(); }", "undefined reference to .f"),
        (".cpp", "", "undefined reference to .main"),
        (".cpp", "// 纸牌\nint f() {} // error: no\nint main() { int x = 1 }", "error: expected"),
        (".go", "package main\nfunc main() { x := 1 }", ".*declared (and|but) not used"),
        (".go", "package main\nfunc mane() {}", ".*main is undeclared"),
        (".java", "class A { int x = y; }", "error: cannot find symbol"),
        (".js", "let x = ;", "SyntaxError: Unexpected token"),
        (".pas", "begin x := 1 end.", "Error: Identifier not found"),
        (".py", "# coding: gbk\n# 纸牌\ntry: 1\nexcept OSError: (", "SyntaxError: "),
        (".rs", "fn main() { x; }", r"error\[E0425\]"),
    ],
)
def test_the_first_real_message_is_found(source, suffix, code, message):
    with pytest.raises(CompileError) as caught:
        runs(source(suffix, code, "gbk"))
    assert re.match(message, first_error(str(caught.value))), caught.value
    assert not caught.value.advice


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS fixes the stack's size")
@pytest.mark.parametrize("suffix", RECURSIONS)
def test_the_stack_may_grow_to_the_memory_limit(source, suffix):
    deep, endless = runs(source(suffix, RECURSIONS[suffix]), "400000", "-1", memory=64)
    assert (deep.status, deep.output) == (Status.AC, b"400000\n")
    is_unlimited = (suffix, sys.platform) == (".c", "linux")
    # Under wine, a program whose stack overflows exits with 0.
    assert endless.status is (Status.MLE if is_unlimited else Status.RE) or WINE


@pytest.mark.skipif(os.name == "nt", reason="the C library of Windows still has gets")
def test_the_flag_that_a_refusal_names_compiles_gets(source):
    path = source(".cpp", "#include <stdio.h>\nint main() { char s[9]; puts(gets(s)); }")
    with pytest.raises(CompileError) as caught:
        runs(path)
    flag = str(caught.value).split('"')[-2]
    assert runs(path, "7\n", flags=[flag])[0].output == b"7\n"


@pytest.mark.parametrize(
    ("code", "encoding", "advice"),
    [
        ("print(1)\n# 纸牌游戏", "gbk", "Line 2 .* may be in GBK"),
        ("print('пьяница')", "cp1251", "Line 1 .*Windows-1251.*Save the file as UTF-8"),
        ("print 1", "utf-8", '"python2", "my.py"'),
    ],
)
def test_a_refusal_shows_the_way_on(source, code, encoding, advice):
    with pytest.raises(CompileError, match=advice):
        runs(source(".py", code, encoding))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "gbk"])
def test_python_in_another_encoding_still_imports_its_neighbour(source, encoding):
    path = source(".py", f"# coding: {encoding}\r\nimport n\r\nprint(n.N * ord('牌'))", encoding)
    path.with_name("n.py").write_bytes(b"N = 2")
    assert int(runs(path, "")[0].output) == 2 * ord("牌")


def test_pascal_of_an_older_dialect(source):
    code = "function f: integer; var result: integer; begin result := 7; f := result end;"
    assert runs(source(".pas", f"{code} begin write(f) end."), "")[0].output == b"7"


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in compiler is a shell script")
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'no toolchain is installed'", "fails even on an empty program: no toolchain"),
        ("echo 'error writing a.s: No space left on device'", "set TMPDIR"),
    ],
)
def test_a_compiler_that_cannot_work_gives_no_verdict(tmp_path, monkeypatch, script, cause):
    (tmp_path / "gcc").write_text(f"#!/bin/sh\n{script}; exit 1")
    (tmp_path / "gcc").chmod(0o755)
    (tmp_path / "right.c").write_text(DOUBLERS[".c"])
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match=cause):
        runs(tmp_path / "right.c")


def test_relative_paths_work_with_and_without_named_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table").write_text("mine")
    (tmp_path / "a").write_text("stale")
    (tmp_path / "show.py").write_text("print(open('table').read())")
    (tmp_path / "copy.py").write_text("import sys; open('b', 'w').write(open(sys.argv[1]).read())")
    assert "FileNotFoundError" in runs("show.py", "")[0].errors  # A source has an empty folder.
    assert runs([sys.executable, "show.py"], "")[0].output == b"mine\n"
    assert runs([sys.executable, "-I", "copy.py", "a"], "7", files=("a", "b"))[0].output == b"7"


def test_flags_follow_the_defaults(source):
    path = source(".cpp", '#include <cstdio>\nint main() { std::printf("%ld", __cplusplus + N); }')
    assert runs(path, "", flags=["-std=c++11", "-DN=1"])[0].output == b"201104"
    path = source(".rs", 'fn main() { let async = 1; print!("{}", async); }')
    assert runs(path, "", flags=["--edition", "2015"])[0].output == b"1"
    with pytest.raises(TypeError, match="flags must be a list"):
        cardsim.problem("war").stress(path, flags="-g -O0")


@pytest.mark.slow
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
    with pytest.raises(ValueError, match=r"neither an executable nor a source.* its command"):
        program_of("cat")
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
def test_what_cannot_be_run_is_refused(solution, error, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error):
        program_of(solution)
