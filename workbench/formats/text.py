"""Files as bytes and as text."""

import stat
from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.wording import quoted
from workbench.formats.choices import Ambiguous
from workbench.formats.limits import MOST_BYTES

# What Excel, Praat and OTSoft write. A tableau has too few words to tell rarer encodings from these.
_LIKELY_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac_roman", "cp1251"),
]


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError("this is a folder, not a file")
        if status.st_size <= MOST_BYTES:
            with path.open("rb") as file:
                # A pipe or a device gives no size, so the reading is bounded too.
                if len(data := file.read(status.st_size or MOST_BYTES + 1)) <= MOST_BYTES:
                    return data
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError(f"the file cannot be read ({error.strerror or error})") from None
    raise InputError(f"the file is larger than the limit of {MOST_BYTES // 2**20:,} MB")


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, with every kind of line end as a newline, and the encoding in which it was read."""
    if not encoding:
        import chardet  # It takes as long to load as a small project takes to learn.

        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_LIKELY_ENCODINGS)
        encoding = found["encoding"] or ""
    try:
        text = data.decode(encoding) if encoding else "\0"
    except LookupError:
        raise InputError(f"there is no encoding {quoted(encoding)}") from None
    except UnicodeError:
        raise Ambiguous(f"this text is not in {encoding}", "encoding", ["NAME"]) from None
    if "\0" in text:
        raise InputError("this is not a text file; save it as UTF-8 text")
    return with_newlines(text.removeprefix("\ufeff")), encoding


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
