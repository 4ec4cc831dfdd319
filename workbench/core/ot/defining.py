"""Making a constraint from its definition over segments."""

from dataclasses import replace

from workbench.core.ot.constraint import Constraint, Family
from workbench.core.phonology.library import library, looked_up
from workbench.core.phonology.notation import is_faithfulness


def defined(name: str, definition: str = "") -> Constraint:
    """Make a constraint from its definition. One that is named from the library gets its meaning too."""
    definition = definition or name
    family: Family = "faithfulness" if is_faithfulness(definition) else "markedness"
    if entry := looked_up(definition) or next((each for each in library() if each.name == definition), None):
        return Constraint(name, "", f"{entry.meaning} ({entry.source})", family, entry.definition)
    return Constraint(name, family=family, pattern=definition)


def found_constraint(name: str) -> Constraint:
    """Make a constraint that a learner found, which is named by its definition or from the library."""
    return replace(defined(name), found=True)
