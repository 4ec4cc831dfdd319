"""The tables in resources/phonology, which state the linguistic assumptions of this package."""

from workbench.bundled import RESOURCES


def bundled_table(name: str) -> list[list[str]]:
    text = (RESOURCES / "phonology" / f"{name}.tsv").read_text("utf-8")
    return [line.split("\t") for line in text.splitlines()]


def bundled_rows(name: str, width: int) -> list[list[str]]:
    """Return the rows beneath the headings, filled out with empty cells."""
    return [row + [""] * (width - len(row)) for row in bundled_table(name)[1:]]
