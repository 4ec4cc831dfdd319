"""The shipped examples are what their builders make."""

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
