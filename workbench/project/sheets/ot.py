"""The sheets of an Optimality Theory project."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint, Fixed
from workbench.core.ot.document import OtDocument
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.notation import read_frequency, read_number, read_strata, write_number
from workbench.core.phonology.notation import glossed, is_definition
from workbench.core.wording import counted
from workbench.formats.families import with_families
from workbench.project.ot_edits import overwritten_marks, with_listed_constraints, with_patterns_counted
from workbench.project.sheets.base import TICKED, Column, RecordSheet, is_ticked


def entry_with_text(entry: Entry, key: str, text: str) -> Entry:
    """A form that is typed for the first time is heard once, and a form that is cleared is never heard."""
    if key == "frequency":
        return entry._replace(frequency=read_frequency(text))
    if key == "form":
        frequency = entry.frequency if entry.form else entry.frequency or 1
        return entry._replace(form=text, frequency=frequency if text else 0)
    return entry._replace(input=text)


def optional_text(value: str | float | None) -> str:
    """Write a cell in which an empty value differs from zero."""
    if value is None:
        return ""
    return value if isinstance(value, str) else write_number(value) or "0"


class InputsSheet(RecordSheet[OtDocument, Entry]):
    name = "inputs"
    title = "Inputs"
    blank = Entry("")
    sortable = True

    def __init__(self, document: OtDocument) -> None:
        super().__init__(document)
        self.hint = document.generator.notation if document.generator else ""

    @property
    def records(self) -> Sequence[Entry]:
        return self.document.entries

    def columns(self) -> Sequence[Column]:
        title = "Overt form" if self.document.hidden else "Attested parse"
        return [
            Column("input", "Input", width=12, linguistic=True),
            Column("form", title, "Leave it empty to see what the grammar predicts.", 20, linguistic=True),
            Column("frequency", "Frequency", "How often it is heard. With none, the form is only shown.", 0),
        ]

    def text(self, row: int, key: str) -> str:
        entry = self.records[row]
        return write_number(entry.frequency) if key == "frequency" else str(getattr(entry, key))

    def input_at(self, row: int, key: str) -> str:
        return self.records[row].input

    def with_text(self, record: Entry, key: str, text: str) -> Entry:
        return entry_with_text(record, key, text)

    def with_records(self, records: list[Entry], sources: list[int | None]) -> OtDocument:
        return replace(self.document, entries=tuple(records))


class LeftOutSheet(InputsSheet):
    name = "left-out"
    title = "Left out"

    def __init__(self, document: OtDocument) -> None:
        super().__init__(document)
        self.hint = "No candidate has these forms. Delete each row once you have entered it in the first tab."

    @property
    def records(self) -> Sequence[Entry]:
        return self.document.left_out

    def columns(self) -> Sequence[Column]:
        return [each._replace(editable=False, help="") for each in super().columns()]

    def with_records(self, records: list[Entry], sources: list[int | None]) -> OtDocument:
        return replace(self.document, left_out=tuple(each for each in records if each != self.blank))


class ConstraintsSheet(RecordSheet[OtDocument, tuple[Constraint, bool]]):
    """A record is a constraint and whether it is on."""

    name = "constraints"
    title = "Constraints"
    blank = (Constraint(""), True)
    sortable = True

    def __init__(self, document: OtDocument) -> None:
        super().__init__(document)
        self.hint = (
            "Untick a constraint to do without it. One that you add counts the matches of its pattern."
            if document.system
            else "Untick a constraint to do without it. "
            "With a pattern such as *VV or Max, it counts its own marks."
        )

    @property
    def records(self) -> Sequence[tuple[Constraint, bool]]:
        return self.document.listed_constraints

    def columns(self) -> Sequence[Column]:
        pattern = "A mark for each match in the candidate. # is a word edge, and a|b is a choice."
        return [
            Column("name", "Name", width=13),
            Column(
                "on", "On", "Click, or press Space, to switch it off or on. Its marks are kept.", 0, tick=True
            ),
            Column(
                "family", "Family", "BCD and LFCD keep faithfulness low.", 12, ("markedness", "faithfulness")
            ),
            Column("pattern", "Pattern", pattern, 9, linguistic=True),
            Column("short", "Short name", "Heads the column, in place of the name."),
            Column("definition", "Definition", width=44),
            Column("mu", "Prior μ", "MaxEnt: the weight expected before any data.", 0),
            Column("sigma", "Prior σ", "MaxEnt: the standard deviation of the prior.", 0),
        ]

    def text(self, row: int, key: str) -> str:
        constraint, on = self.records[row]
        if key == "on":
            return TICKED if on else ""
        if key == "found":
            return "found" if constraint.found else ""
        return optional_text(getattr(constraint, key))

    def with_text(self, record: tuple[Constraint, bool], key: str, text: str) -> tuple[Constraint, bool]:
        constraint, on = record
        if key == "on":
            return constraint, is_ticked(text)
        if key in ("name", "pattern") and self._is_built_in(constraint) and text != getattr(constraint, key):
            raise InputError(
                f"{constraint.name} is one of the system’s own constraints, so its {key} is fixed"
            )
        return _with_text(constraint, key, text), on

    def gloss(self, row: int, key: str, text: str) -> str:
        own = self.records[row][0] if row < len(self) else Constraint("")
        definition = text if key == "pattern" else own.pattern or (text if key == "name" else own.name)
        over_segments = self.document.over_segments or (
            not self.document.system and is_definition(definition)
        )
        if not definition.strip() or not over_segments or (key == "name" and not is_definition(definition)):
            return ""
        return glossed(definition, self.document.inventory, dict(self.document.classes))

    def _is_built_in(self, constraint: Constraint) -> bool:
        return self.document.generator is not None and self.document.generator.has_own(constraint)

    def with_records(self, records: list[tuple[Constraint, bool]], sources: list[int | None]) -> OtDocument:
        for row, (constraint, _) in enumerate(self.records):
            if self.document.system and row not in sources and self._is_built_in(constraint):
                raise InputError(
                    f"{constraint.name} is one of the system’s own constraints; untick it instead"
                )
        return with_listed_constraints(self.document, records, sources)

    def question(self, after: OtDocument) -> str:
        if not (count := overwritten_marks(self.document, after)):
            return ""
        return (
            f"The pattern disagrees with what you typed in {counted(count, 'cell')}. Use its marks instead? "
            "Yours come back if you delete the pattern."
        )


def _with_text(constraint: Constraint, key: str, text: str) -> Constraint:
    value: object = text
    if key == "name" and constraint == Constraint(""):
        return with_families([text])[0]
    if key == "family":
        value = next((each for each in ("markedness", "faithfulness") if each.startswith(text.lower())), None)
        if value is None:
            raise InputError(f"“{text}” is neither markedness nor faithfulness")
    elif key in {"mu", "sigma"}:
        value = read_number(text) if text else None
        if key == "sigma" and text and read_number(text) <= 0:
            raise InputError("σ must be above zero")
    return replace(constraint, **{key: value})  # type: ignore[arg-type]


class FixedSheet(RecordSheet[OtDocument, Fixed]):
    """One row may be typed as a chain, and then stands for several."""

    name = "fixed"
    title = "Fixed rankings"
    hint = "Universal rankings, which every learner and analysis keeps. Type A >> B, or A >> B >> C."
    blank = ()

    @property
    def records(self) -> Sequence[Fixed]:
        return [(pair,) for pair in self.document.fixed]

    def columns(self) -> Sequence[Column]:
        return [Column("ranking", "Higher ≫ lower", width=34)]

    def text(self, row: int, key: str) -> str:
        return " ≫ ".join(self.document.constraints[each].name for each in self.document.fixed[row])

    def inserted_at(self, row: int, column: int) -> tuple[int, int]:
        """There is no such thing as an empty ranking, so a new one is typed in the spare row."""
        return len(self), column

    def with_text(self, record: Fixed, key: str, text: str) -> Fixed:
        strata = read_strata(text, self.document.constraints)
        if len(strata) == 1:
            raise InputError("write two constraints with >> between them")
        return tuple((high, low) for above, below in pairwise(strata) for high in above for low in below)

    def with_records(self, records: list[Fixed], sources: list[int | None]) -> OtDocument:
        return self.document.with_fixed(tuple(dict.fromkeys(pair for record in records for pair in record)))


class ClassesSheet(RecordSheet[OtDocument, tuple[str, str]]):
    name = "classes"
    title = "Classes"
    hint = "Classes of segments for constraints’ patterns: V might be a e i o u."
    blank = ("", "")
    sortable = True

    @property
    def records(self) -> Sequence[tuple[str, str]]:
        return self.document.classes

    def columns(self) -> Sequence[Column]:
        return [
            Column("name", "Name"),
            Column("members", "Members", "Set apart by spaces.", 30, linguistic=True),
        ]

    def text(self, row: int, key: str) -> str:
        name, members = self.records[row]
        return name if key == "name" else members

    def gloss(self, row: int, key: str, text: str) -> str:
        in_features = self.document.over_segments and key == "members" and text.startswith("[")
        return glossed(f"*{text}", self.document.inventory, {}) if in_features else ""

    def with_text(self, record: tuple[str, str], key: str, text: str) -> tuple[str, str]:
        return (text, record[1]) if key == "name" else (record[0], text)

    def with_records(self, records: list[tuple[str, str]], sources: list[int | None]) -> OtDocument:
        return with_patterns_counted(replace(self.document, classes=tuple(records)))
