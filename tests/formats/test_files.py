import errno
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.errors import InputError
from workbench.formats import limits, open_file, open_text
from workbench.formats.atomic import write_file
from workbench.formats.text import decode

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


@given(st.text("ab1*\t\nəʃŋé\u0301ʰ☞⟨⟩□тσ"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_misread(text, encoding):
    assert decode(text.encode(encoding))[0] == text


def test_windows_text_and_line_ends():
    assert decode("bét\tgröße\r\nb\rc".encode("cp1252"))[0] == "bét\tgröße\nb\nc"
    assert decode(b"a\t1\n" * 100_000 + "ʃə".encode())[0].endswith("ʃə")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        (b"ooBinaryFile\x0bOTGrammar 2", "Save as text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(tmp_path, data, message):
    (path := tmp_path / "odd.txt").write_bytes(data)
    with pytest.raises(InputError, match=f"odd.txt: .*{message}"):
        open_file(path)


def test_missing_files_folders_and_giants(tmp_path):
    with (tmp_path / "giant").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    for name, message in [("none", "no such file"), (".", "a folder"), ("giant", "limit of 1,024 MB")]:
        with pytest.raises(InputError, match=message):
            open_file(tmp_path / name)


def test_limits_on_a_table():
    def table(size):
        return "\t\t\t" + "\t".join(f"C{at}" for at in range(size)) + "\na\tb\t1\t1\n"

    assert len(open_text(table(limits.MOST_CONSTRAINTS)).document.constraints) == limits.MOST_CONSTRAINTS
    for text in (table(limits.MOST_CONSTRAINTS + 1), table(1000) + "\tc\n" * 500_000):
        with pytest.raises(InputError, match="the limit is"):
            open_text(text)


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "work.toml").write_bytes(b"old")
    return path


def save_in_child(path, setup):
    script = (
        "import os, pathlib, resource, signal, sys\nfrom workbench.formats.atomic import write_file\n"
        f"{setup}\nwrite_file(pathlib.Path(sys.argv[1]), b'new' * 9000)"
    )
    return subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True, timeout=60)


@posix
def test_a_kill_during_a_save_leaves_the_old_file_and_a_later_save_tidies_up(old):
    assert save_in_child(old, "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)").returncode == -9
    assert old.read_bytes() == b"old"
    [left] = (each for each in old.parent.iterdir() if each != old)
    os.utime(left, (0, 0))
    write_file(old, b"new")
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], b"new")


@posix
def test_a_write_that_runs_out_of_room_halfway(old):
    assert "not saved" in save_in_child(old, "resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))").stderr
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], b"old")


def test_a_full_disk(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"work\.toml: not saved, because the disk is full"):
        write_file(old, b"new")
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], b"old")


@posix
@pytest.mark.parametrize("what", ["file", "folder"])
def test_read_only_is_respected_even_by_an_administrator(old, what):
    (locked := old if what == "file" else old.parent).chmod(0o555)
    with pytest.raises(InputError, match=f"the {what} is read-only"):
        write_file(old, b"new")
    locked.chmod(0o755)
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], b"old")


@posix
def test_links_and_permissions_survive(old):
    old.chmod(0o640)
    (link := old.with_name("link")).symlink_to(old)
    write_file(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_a_missing_folder(tmp_path):
    with pytest.raises(InputError, match="the folder does not exist"):
        write_file(tmp_path / "none" / "a", b"")
