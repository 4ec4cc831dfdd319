"""The shipped examples are what their builders make."""

from pathlib import Path, PureWindowsPath

import pytest

from tools import parsifal_examples
from workbench.bundled import GRAMMARS
from workbench.formats import project_file
from workbench.project.examples import examples


@pytest.mark.parametrize("name", parsifal_examples.EXAMPLES)
def test_a_parsifal_example_is_what_its_builder_makes(name):
    assert project_file.read(GRAMMARS / f"{name}.toml") == parsifal_examples.build(name)


def test_every_parsifal_example_has_a_builder():
    shipped = {path.stem for path in GRAMMARS.glob("*.toml") if project_file.read(path).kind == "parsifal"}
    assert shipped == set(parsifal_examples.EXAMPLES)


def test_every_example_has_its_picture():
    assert [each.name for each in examples() if each.picture and not each.picture.is_file()] == []


def test_windows_can_hold_every_file():
    """It reserves names such as con.py, and would fail even to clone the project."""
    root = Path(__file__).parent.parent
    paths = [
        each.relative_to(root)
        for folder in root.glob("[!.]*")
        if folder.name != "dist"
        for each in folder.rglob("*")
    ]
    assert [
        each for each in paths if PureWindowsPath(each).is_reserved() or set(each.name) & set('<>:"|?*')
    ] == []
    assert len({str(each).casefold() for each in paths}) == len(paths) > 500
