"""The sheets of a project that starts from words."""

from collections.abc import Sequence
from dataclasses import replace

from workbench import formats
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.defining import defined
from workbench.core.ot.document import OtDocument
from workbench.core.phonology.notation import is_definition
from workbench.project.sheets.base import Column
from workbench.project.sheets.ot import ConstraintsSheet, InputsSheet


def with_pasted_paradigms(document: OtDocument, text: str) -> tuple[OtDocument, tuple[str, ...]] | None:
    """A table of paradigms that has headings takes the place of a project's data."""
    if not (data := formats.pasted_paradigms(text)) or len(data.languages) > 1:
        return None
    pasted, notes = data.onto(document)
    assert isinstance(pasted, OtDocument)
    return pasted, notes


class WordsSheet(InputsSheet):
    title = "Words"

    def __init__(self, document: OtDocument) -> None:
        super().__init__(document)
        if document.words and document.constraints and document.entries:
            self.hint = document.words.description

    def columns(self) -> Sequence[Column]:
        input, form, frequency = super().columns()
        return [
            input._replace(title="Underlying", width=14),
            form._replace(title="Surface", width=14),
            frequency,
        ]

    def whole_table(self, text: str) -> tuple[OtDocument, tuple[str, ...]] | None:
        """A pasted table that has headings joins the words that are there."""
        if not (data := formats.headed_forms(text)):
            return None if self.document.entries else with_pasted_paradigms(self.document, text)
        pasted, notes = data.onto(self.document)
        assert isinstance(pasted, OtDocument)
        return replace(self.document, entries=self.document.entries + pasted.entries), notes


class DefinitionsSheet(ConstraintsSheet):
    """The definition stands next to the name, so that the two can be pasted together."""

    def __init__(self, document: OtDocument) -> None:
        super().__init__(document)
        self.hint = "Type a name from the library, such as NoCoda, or a definition, such as *[-son,+voice]#."

    def columns(self) -> Sequence[Column]:
        columns = {each.key: each for each in super().columns()}
        pattern = columns.pop("pattern")._replace(
            title="Definition", help="Such as *CC, Max or Ident(voice).", width=20
        )
        columns["definition"] = columns["definition"]._replace(title="In words")
        found = Column(
            "found", "Origin", "A learner found it. Change it, and it is your own.", 5, editable=False
        )
        marked = [found] * any(each.found for each, _ in self.records)
        return [columns.pop("name"), *marked, pattern, *columns.values()]

    def with_text(self, record: tuple[Constraint, bool], key: str, text: str) -> tuple[Constraint, bool]:
        """A definition that came from the constraint's name changes when the name does.

        The family is worked out again whenever the definition changes.
        """
        constraint, on = record
        if key in ("name", "pattern") and text != getattr(constraint, key):
            constraint = replace(constraint, found=False)
        if key == "name" and text and constraint.pattern in ("", defined(constraint.name).pattern):
            fresh = defined(text)
            if not constraint.pattern or is_definition(text):
                pattern = fresh.pattern if is_definition(text) else ""
                return replace(
                    constraint, name=text, pattern=pattern, family=fresh.family, definition=fresh.definition
                ), on
        if key == "pattern" and text:
            fresh = defined(constraint.name or text, text)
            meaning = constraint.definition
            if meaning == defined(constraint.name).definition:  # The library's words no longer fit.
                meaning = fresh.definition
            return replace(
                constraint, name=fresh.name, pattern=fresh.pattern, family=fresh.family, definition=meaning
            ), on
        return super().with_text((constraint, on), key, text)
