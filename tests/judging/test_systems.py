"""What differs on Windows and macOS. `.ci/windows` runs these under wine too."""

import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

import cardsim
from cardsim._arguments import split_words
from cardsim._contest.run import languages
from cardsim._contest.run.compilers import compiler
from cardsim._contest.run.runner import SUPERVISOR, Limits, Runner, Status
from own_games import Sum
from support import cardsim_command, posix, require

SUM = Sum(name="sum")
DATA = cardsim.Suite(SUM).add("2\n12 18\n")
SUITS = """
from own_games import Sum

class Suits(Sum):
    def answer(self, value):
        return "♠" * len(value) + "\\n"

problem = Suits(name="suits")
"""
CONTEST_CODE = """
#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, a, b;
    cin >> n >> a >> b;
    register int unused = 0;
    random_shuffle(&a, &a + 1);
    assert(__gcd(a, b) == 6 && __lg(a) == 3);
    printf("%d\\n", accumulate(&a, &a + 1, vector<int>{b}[0]) * FACTOR);
}
"""


def verdict(path, code, **options):
    path.write_text(code, encoding="utf-8")
    [result] = SUM.judge(path, data=DATA, time_limit=20, **options).solutions
    return result


@pytest.mark.slow
def test_a_suit_is_printed_as_itself_whatever_the_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent.parent))
    (tmp_path / "suits.py").write_text(SUITS, encoding="utf-8")
    (tmp_path / "right.py").write_text("print('♠' * int(input()))", encoding="utf-8")
    assert cardsim_command("solve", "suits.py", stdin="2\n1 1\n", cwd=tmp_path)[1] == "♠♠\n"
    stress = "stress", "suits.py", "right.py", "--cases", 2, "--time-limit", 20
    assert cardsim_command(*stress, cwd=tmp_path)[0] == 0


@pytest.mark.skipif(sys.platform != "win32", reason="other shells expand wildcards themselves")
def test_wildcards_are_expanded(tmp_path):
    cardsim.problem("war").suite(0, cases=3).write(tmp_path / "a[1]")
    status, output, _ = cardsim_command("validate", "war", "a[1]/*.in", cwd=tmp_path)
    assert (status, output.count(": valid")) == (0, 3)
    assert "*.none" in cardsim_command("validate", "war", "*.none", cwd=tmp_path)[2]


def test_a_backslash_stays_in_a_flag_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert split_words(r'-IC:\lib "-IC:\my lib\" -DA=#') == [r"-IC:\lib", "-IC:\\my lib\\", "-DA=#"]
    monkeypatch.setattr(sys, "platform", "linux")
    assert split_words(r"-Imy\ lib") == ["-Imy lib"]


def test_a_text_file_is_no_executable(tmp_path):
    (tmp_path / "notes.txt").write_text("MZ")
    with pytest.raises(ValueError, match="neither an executable nor a source"):
        SUM.judge(tmp_path / "notes.txt", data=DATA)


def test_no_folder_that_an_export_passes_through_is_private(tmp_path, monkeypatch):
    """On Windows a file keeps the permissions of the folder in which it was made."""
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: modes.append(mode) or mkdir(path, mode))
    if sys.version_info < (3, 11):
        monkeypatch.setattr(Path._accessor, "mkdir", os.mkdir)
    DATA.write(tmp_path / "data")
    assert set(modes) == {0o777}


@pytest.mark.parametrize(
    ("system", "way"), [("win32", "MinGW"), ("darwin", "xcode-select"), ("linux", "apt install g")]
)
def test_with_no_compiler_the_message_says_what_to_install(system, way, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.delenv("CXX", raising=False)
    with pytest.raises(FileNotFoundError, match=f"my.cpp needs g.* {way}.* CXX"):
        compiler("my.cpp", "g++", "clang++")
    monkeypatch.setenv("CXX", "g++-99")
    with pytest.raises(FileNotFoundError, match=r"CXX is set to g\+\+-99"):
        compiler("my.cpp", "g++", "clang++")


@pytest.mark.slow
def test_a_user_chooses_the_compiler(tmp_path, monkeypatch):
    require(shutil.which("g++"), "needs g++")
    monkeypatch.setenv("CXX", "g++ -DFACTOR=1 -std=c++11")
    code = f'{CONTEST_CODE}static_assert(__cplusplus == 201103, "");'
    assert verdict(tmp_path / "a.cpp", code).status is Status.AC


@pytest.mark.slow
def test_a_chosen_compiler_need_not_be_on_the_path(tmp_path, monkeypatch):
    require(found := shutil.which("g++"), "needs g++")
    monkeypatch.setenv("CXX", found)
    if sys.platform == "win32":
        monkeypatch.setenv("PATH", os.path.dirname(sys.executable))
    assert verdict(tmp_path / "a.cpp", CONTEST_CODE, flags=["-DFACTOR=1"]).status is Status.AC


@posix
@pytest.mark.slow
def test_a_compiler_without_the_default_standard(tmp_path, monkeypatch):
    require(shutil.which("g++"), "needs g++")
    old = tmp_path / "old"
    old.write_text('case "$*" in *gnu++17*) echo "error: -std=gnu++17"; exit 1;; esac; g++ "$@"')
    monkeypatch.setenv("CXX", f"sh {old}")
    with pytest.raises(OSError, match=r'Try flags=\["-std=c\+\+11"\]\. Install'):
        verdict(tmp_path / "a.cpp", "int main() {}")
    assert "typo" in verdict(tmp_path / "a.cpp", "typo x;", flags=["-std=c++11"]).message
    assert verdict(tmp_path / "a.cpp", "int main() {}", flags=["-std=c++71"]).status is Status.CE


@posix
@pytest.mark.slow
def test_contest_code_compiles_with_the_library_that_a_mac_has(tmp_path, monkeypatch):
    require(shutil.which("clang++"), "needs clang++ with libc++")
    monkeypatch.setenv("CXX", "clang++ -stdlib=libc++ -DFACTOR=1")
    assert verdict(tmp_path / "a.cpp", CONTEST_CODE).status is Status.AC
    refused = verdict(tmp_path / "b.cpp", "#include <ext/pb_ds/assoc_container.hpp>")
    assert "brew install gcc" in refused.message


@posix
@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("import time; time.sleep(0.1)", "AC"),
        ("while True: pass", "TLE"),
        ("import time; time.sleep(100)", "TLE"),
        ("import time; kept = b'x' * 2**27; time.sleep(100)", "MLE"),
    ],
)
def test_a_program_is_watched_as_on_a_mac_with_nothing_on_the_path(
    code, status, tmp_path, monkeypatch
):
    (tmp_path / "mac.py").write_text(
        f"import os, runpy; os.path.exists = lambda path: False\n"
        f"runpy.run_path({str(SUPERVISOR)!r}, run_name='__main__')"
    )
    monkeypatch.setenv("PATH", "/nowhere")
    runner = Runner([sys.executable, "-c", code], tmp_path, supervisor=tmp_path / "mac.py")
    with closing(runner):
        assert runner.run("", Limits(seconds=0.5, memory=64)).status.name == status


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("uva1145", ["UVA1145", "UVa 1145", "uva-1145", "1145", "War"]),
        ("csp201609-3", ["炉石传说", "201609-3", "CCF CSP 201609-3", "ccf201609_3", "CSP2016093"]),
        ("cf546c", ["546C", "CF546C", "Codeforces 546 C"]),
    ],
)
def test_the_usual_spellings_name_a_problem(name, spellings):
    assert {cardsim.problem(each).name for each in spellings} == {name}
    assert cardsim_command("validate", spellings[0], stdin=cardsim.problem(name).samples[0])[0] == 0
    with pytest.raises(ValueError, match="problem"):
        cardsim.problem(f"hdu{spellings[-2]}")


@pytest.mark.parametrize(
    ("platform", "flags"), [("darwin", ["-Wl,-stack_size,0x10800000"]), ("win32", ["-static"])]
)
def test_other_systems_get_their_linker_flags(monkeypatch, platform, flags):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = languages._linking(256)
    assert found == flags
