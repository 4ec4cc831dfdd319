"""Writing a file so that a failure at any moment leaves the old one whole."""

import errno
import glob
import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from workbench.core.errors import InputError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your disk quota is used up",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the folder is read-only, or another program has the file open",
    errno.EPERM: "you may not write there",
    errno.ENOENT: "the folder does not exist",
}
_ABANDONED = 60  # seconds after which a temporary file is no longer another save in progress


def require_folder(path: Path, place: object) -> None:
    """Refuse a file that has no folder to go in, before the work of making it is done."""
    if not path.parent.is_dir():
        raise InputError(f"{place}: there is no folder {path.parent}")


def write_file(path: Path, data: bytes) -> None:
    try:
        _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or error.strerror or error
        raise InputError(f"{path}: not saved, because {cause}") from None
    except InputError as error:
        raise InputError(f"{path}: not saved, because {error}") from None


def _replace(target: Path, data: bytes) -> None:
    old = _replaceable(target)
    stem = f".{target.name[:50]}."
    temporary = target.with_name(f"{stem}{os.urandom(4).hex()}.saving")
    try:
        with temporary.open("xb") as file:
            if old:
                _inherit(temporary, old)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()
    # The new file is in place, so nothing from here on is a failure to save.
    with suppress(OSError):
        for left in target.parent.glob(f"{glob.escape(stem)}????????.saving"):
            if time.time() - left.stat().st_mtime > _ABANDONED:
                left.unlink()
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _replaceable(target: Path) -> os.stat_result | None:
    """The status of the old file, if any. A rename ignores write protection, so it is checked here."""
    if os.name == "posix" and not target.parent.stat().st_mode & 0o222:
        raise InputError("the folder is read-only")
    if not target.exists():
        return None
    old = target.stat()
    if not stat.S_ISREG(old.st_mode):
        raise InputError("that is a folder" if target.is_dir() else "that is not an ordinary file")
    if not old.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise InputError("the file is read-only")
    return old


def _inherit(temporary: Path, old: os.stat_result) -> None:
    """Some disks have no owners or permissions, and only an administrator may give a file away."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(temporary, -1, old.st_gid)
            os.chown(temporary, old.st_uid, -1)
    with suppress(OSError):
        temporary.chmod(stat.S_IMODE(old.st_mode))
