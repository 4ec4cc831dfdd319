"""The manual's commands and code run, its links lead somewhere, and the Help menu shows it."""

import re
import shlex
from pathlib import Path

import pytest

from workbench.cli import COMMANDS
from workbench.cli.app import run
from workbench.core.ot.learners import learners
from workbench.formats import project_file

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [each for each in PAGES if blocks(each, language)], ids=lambda page: page.stem
    )


@pages_with("sh")
def test_commands_run(page, tmp_path, monkeypatch):
    """A block marked `text NAME` is a file that the page's commands read."""
    monkeypatch.chdir(tmp_path)
    for name, text in blocks(page, r"text (\S+)"):
        Path(name).write_text(text, "utf-8")
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "workbench"
        with pytest.raises(SystemExit) as stopped:
            run(arguments)
        assert stopped.value.code == 0, line


@pages_with("python")
def test_code_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in blocks(page, "python"):
        assert "assert " in code
        exec(code, {})


@pages_with("toml")
def test_project_files_open(page):
    for text in blocks(page, "toml"):
        assert project_file.loads(text).faults() == []


@every_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_page_command_and_learner_is_listed():
    readme, commands = (ROOT.joinpath(name).read_text("utf-8") for name in ("README.md", "docs/commands.md"))
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    assert [name for name in [*COMMANDS, *learners(words=True)] if f"`{name}`" not in commands] == []


def test_the_help_menu_shows_the_same_pages(user):
    from PySide6.QtCore import QUrl
    from PySide6.QtGui import QTextDocument

    from workbench.gui.frame.manual import Manual

    user.menu("Help", "Manual")
    manual = user.window.findChild(Manual)
    assert manual.contents.count() == len(PAGES) - 1
    assert "A problem set to a handout" in manual.page.toPlainText()
    picture = manual.page.document().resource(
        QTextDocument.ResourceType.ImageResource, QUrl("images/lexicon.png")
    )
    assert 0 < picture.width() <= manual.page.viewport().width()
    user.click(manual.contents.viewport(), manual.contents.visualItemRect(manual.contents.item(4)).center())
    assert "The transport bar" in manual.page.toPlainText()
