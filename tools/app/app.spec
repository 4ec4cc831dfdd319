# What PyInstaller puts in the app. `python -m tools.app` runs it, with the folder that has the icon and machine code.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

NAME = "Grammar Workbench"
root, work, with_tests = Path(SPECPATH).parents[1], Path(sys.argv[1]), "--with-tests" in sys.argv
icon = str(work / "icon.png")

# Learners, formats and panels are listed in tables and loaded by name, so PyInstaller cannot see them.
modules = [
    ".".join(each.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for each in (root / "workbench").rglob("*.py")
]
modules += collect_submodules("chardet")
data = [(root / each, f"workbench/{each}") for each in ("resources", "grammars", "docs")]
data += [(work / "compiled", "workbench/resources/compiled"), (root / "LICENSE", "workbench")]
# Each library's metadata hold its licence.
data += copy_metadata("grammar-workbench", recursive=True)
unused = ["numba", "dask", "distributed", "tkinter", "PIL", "setuptools", "PySide6.QtNetwork", "mypy"]
unused += ["pytest", "hypothesis", "readline", "curses", "tornado", "yaml", "markupsafe", "jinja2"]
# These come in only through plugins of Qt that the workbench never loads.
unused_files = ["Qt6Qml", "Qt6Quick", "Qt6Pdf", "Qt6Virtual", "qpdf", "translations", "opengl32sw"]
unused_files += ["qgtk3", "libgtk", "libgdk", "libatk", "libatspi", "libcairo", "libpango", "libepoxy"]
unused_files += ["direct_url.json"]  # It names the folder in which the app was built.


def analysed(script, more_modules=()):
    found = Analysis(
        [str(Path(SPECPATH, script))],
        pathex=[str(root)],
        datas=data,
        hiddenimports=[*modules, *more_modules],
        excludes=[each for each in unused if each not in more_modules],
    )
    files = [each for each in found.binaries + found.datas if not any(map(each[0].__contains__, unused_files))]
    return PYZ(found.pure), found.scripts, files


code, scripts, files = analysed("start.py")
# On Windows a program either has a console or has none, so the window and the commands are two programs.
programs = [
    EXE(code, scripts, exclude_binaries=True, name=NAME, console=False, icon=icon),
    EXE(code, scripts, exclude_binaries=True, name="workbench", icon=icon),
]
if with_tests:
    tools = ["pytest", "hypothesis", "PySide6.QtTest", *collect_submodules("pytestqt")]
    code, scripts, more_files = analysed("start_tests.py", tools)
    programs.append(EXE(code, scripts, exclude_binaries=True, name="tests"))
    files += more_files
folder = COLLECT(*programs, files, name=NAME)

if sys.platform == "darwin":
    documents = {"LSItemContentTypes": ["public.data"], "CFBundleTypeRole": "Editor", "LSHandlerRank": "None"}
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=icon,
        version=version("grammar-workbench"),
        # A rank of None takes dropped files, and claims no file for a double click. The rest undoes what
        # PyInstaller concludes from the console program.
        info_plist={"CFBundleDocumentTypes": [documents], "CFBundleExecutable": NAME, "LSBackgroundOnly": False},
    )
