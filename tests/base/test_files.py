"""Files, zips and folders are written whole or not at all, and replace nothing unasked."""

import errno
import os
import signal
import stat
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cardsim._contest.files import locked, write_file, write_folder, write_zip
from support import posix

FILES = {"a.in": b"1\n", "data/b.in": b"", "data/deep/c.in": b"\r\n\n"}


def contents(folder):
    """Everything below `folder`, hidden or not; None stands for a folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


@pytest.mark.parametrize("target", ["new", "parents/too/new", "empty", ".", "empty/../other"])
def test_a_folder_may_be_missing_or_exist(tmp_path, monkeypatch, target):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    Path("notes.txt").write_bytes(b"mine")
    write_folder(target, FILES, overwrite=False)
    assert {name: Path(target, name).read_bytes() for name in FILES} == FILES
    assert Path("notes.txt").read_bytes() == b"mine"
    assert not list(tmp_path.rglob(".*"))


def test_a_file_is_replaced_only_on_request(tmp_path):
    path = tmp_path / "new" / "file"
    write_file(path, b"old", overwrite=False)
    with pytest.raises(FileExistsError, match=r"file already exists.*--force.*overwrite=True"):
        write_file(path, b"new", overwrite=False)
    assert contents(path.parent) == {"file": b"old"}
    write_file(path, b"new", overwrite=True)
    assert contents(path.parent) == {"file": b"new"}


def test_one_file_in_the_way_stops_the_whole_folder(tmp_path):
    write_folder(tmp_path, {"data/deep/c.in": b"old"}, overwrite=False)
    before = contents(tmp_path)
    with pytest.raises(FileExistsError, match=r"c\.in already exists"):
        write_folder(tmp_path, FILES, overwrite=False)
    with pytest.raises(FileExistsError):
        write_folder(tmp_path, {"a.in": b""}, overwrite=False, remove=["data/deep/c.in"])
    assert contents(tmp_path) == before


def test_files_and_folders_never_replace_each_other(tmp_path):
    write_folder(tmp_path, FILES, overwrite=False)
    before = contents(tmp_path)
    with pytest.raises(IsADirectoryError, match="data"):
        write_file(tmp_path / "data", b"", overwrite=True)
    with pytest.raises(NotADirectoryError, match=r"a\.in"):
        write_folder(tmp_path / "a.in", FILES, overwrite=True)
    with pytest.raises(NotADirectoryError, match=r"a\.in"):
        write_folder(tmp_path, {"a.in/b/c": b""}, overwrite=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("step", range(6))
@pytest.mark.parametrize("renamed", [False, True])
def test_ctrl_c_at_any_rename_changes_nothing(tmp_path, monkeypatch, step, renamed):
    write_folder(tmp_path, {"a.in": b"a", "data/b.in": b"b", "stale": b"c"}, overwrite=False)
    before = contents(tmp_path)
    rename, calls = os.rename, iter(range(100))

    def interrupted(source, target):
        now = next(calls) == step
        if renamed or not now:
            rename(source, target)
        if now:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, FILES, overwrite=True, remove=["stale"])
    assert contents(tmp_path) == before


SIGNALLED_WRITE = """
import os, pathlib, signal, sys
from cardsim._contest.files import write_folder
folder, name, step = sys.argv[1:]
owner = os if step == "rename" else pathlib.Path
plain = getattr(owner, step)
setattr(owner, step, lambda *given: (plain(*given), os.kill(os.getpid(), signal.Signals[name])))
write_folder(folder, {"1.in": b"new", "2.in": b"new"}, overwrite=True, remove=["3.in"])
"""


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_a_signal_ends_the_process_only_after_the_write(tmp_path, name, step):
    write_folder(tmp_path, {"1.in": b"old", "3.in": b"old"}, overwrite=False)
    done = subprocess.run(
        [sys.executable, "-c", SIGNALLED_WRITE, tmp_path, name, step],
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # Even under nohup.
        check=False,
    )
    assert done.returncode == -signal.Signals[name]
    assert contents(tmp_path) == {"1.in": b"new", "2.in": b"new"}


@pytest.mark.parametrize("target", [".", "new/folder"])
def test_of_several_writers_one_succeeds(tmp_path, monkeypatch, target):
    rename = os.rename
    monkeypatch.setattr(os, "rename", lambda *paths: (time.sleep(0.01), rename(*paths)))
    offers = [{name: bytes([writer]) for name in "abc"} for writer in range(3)]
    with ThreadPoolExecutor(3) as pool:
        writes = [pool.submit(write_folder, tmp_path / target, f, overwrite=False) for f in offers]
    errors = [write.exception() for write in writes]
    assert sum(isinstance(error, FileExistsError) for error in errors) == 2
    assert contents(tmp_path / target) == offers[errors.index(None)]


@posix
def test_a_folder_that_stays_locked_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr("cardsim._contest.files._PATIENCE_SECONDS", 0.02)
    with locked(tmp_path), ThreadPoolExecutor(1) as pool:
        error = pool.submit(write_folder, tmp_path, FILES, overwrite=True).exception()
    assert "keeps this folder locked" in str(error)


@pytest.mark.parametrize("target", [".", "parents/too"])
def test_a_full_disk_changes_nothing(tmp_path, monkeypatch, target):
    write_file(tmp_path / "a.in", b"old", overwrite=False)
    write_bytes = Path.write_bytes

    def fill_up(path, data):
        write_bytes(path, data)
        if path.name == "c.in":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match="No space") as caught:
        write_folder(tmp_path / target, FILES, overwrite=True)
    assert caught.value.filename == str(tmp_path / target)
    assert contents(tmp_path) == {"a.in": b"old"}


def test_a_zip_holds_no_trace_of_time_or_platform(tmp_path):
    write_zip(tmp_path / "a.zip", FILES, overwrite=False)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == FILES
        traits = {(e.date_time, e.create_system, e.compress_type) for e in archive.infolist()}
    assert traits == {((1980, 1, 1, 0, 0, 0), 3, zipfile.ZIP_STORED)}


@posix
def test_permissions_are_ordinary(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    write_folder(tmp_path / "new", FILES, overwrite=False)
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "folder").stat().st_mode
    assert (tmp_path / "new/a.in").stat().st_mode == (tmp_path / "file").stat().st_mode


@posix
def test_a_link_given_as_the_path_is_followed(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    (tmp_path / "link").symlink_to("file")
    write_file(tmp_path / "link", b"new", overwrite=True)
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "file").read_bytes() == b"new"


@posix
def test_a_pipe_is_fed_and_stays_a_pipe(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, b"data", overwrite=True)
        assert reader.read() == b"data"
    assert stat.S_ISFIFO(pipe.stat().st_mode)


@posix
@pytest.mark.parametrize(("step", "kept"), [("write_bytes", b"old"), ("rename", b"new")])
def test_a_write_clears_what_a_killed_one_left_and_loses_nothing(tmp_path, step, kept):
    write_folder(tmp_path, {"1.in": b"old", "2.in": b"old", "3.in": b""}, overwrite=False)
    write_file(tmp_path / ".cardsim-my-notes/a", b"mine", overwrite=False)
    subprocess.run([sys.executable, "-c", SIGNALLED_WRITE, tmp_path, "SIGKILL", step], check=False)
    assert len(list(tmp_path.glob(".cardsim-*"))) == 2
    write_file(tmp_path / "3.in", b"", overwrite=True)
    mine = {".cardsim-my-notes": None, ".cardsim-my-notes/a": b"mine"}
    assert contents(tmp_path) == {"1.in": kept, "2.in": kept, "3.in": b"", **mine}
