"""Builds a self-contained app in `dist`, for the system that it runs on: `python -m tools.app`.

With `--with-tests` it gets a third program, `tests`, which runs pytest on the app's own code and libraries.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from workbench.bundled import RESOURCES
from workbench.core.ot.weighted import compiled, trial_loop

NAME = "Grammar Workbench"
DIST = Path("dist")
ICON_PIXELS = 1024


def draw_icon(path):
    """PyInstaller turns a PNG into the icon format of Windows or of macOS."""
    image = QImage(QSizeF(ICON_PIXELS, ICON_PIXELS).toSize(), QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons" / "workbench.svg")).render(painter)
    image.save(str(path))


def compile_trial_loop(folder):
    """The app carries the machine code, and so needs no compiler and never keeps a user waiting for one."""
    folder.mkdir()
    compiled.SHIPPED = folder
    trial_loop.prepare()


def megabytes(paths):
    return round(sum(each.stat().st_size for each in paths if each.is_file() and not each.is_symlink()) / 1e6)


def main():
    with tempfile.TemporaryDirectory() as work:
        draw_icon(Path(work, "icon.png"))
        compile_trial_loop(Path(work, "compiled"))
        spec = Path(__file__).with_name("app.spec")
        options = "--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={work}"
        PyInstaller.__main__.run([str(spec), *options, "--", work, *sys.argv[1:]])
    app = DIST / (f"{NAME}.app" if sys.platform == "darwin" else NAME)
    if (
        sys.platform != "darwin"
    ):  # Nothing may be added to a signed bundle, whose Help menu has the same page.
        shutil.copy(RESOURCES.parent / "docs" / "licences.md", app / "Licences.txt")
    # A zip file would lose the links and permissions that the other systems need.
    archive = shutil.make_archive(
        str(DIST / f"{NAME} {sys.platform}"), "zip" if sys.platform == "win32" else "gztar", DIST, app.name
    )
    print(
        f"{app}: {megabytes(app.rglob('*'))} MB, and {megabytes([Path(archive)])} MB as {Path(archive).name}"
    )


if __name__ == "__main__":
    main()
