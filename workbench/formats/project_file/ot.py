"""The [ot] part of a project file."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import islice
from typing import Annotated, Any

import msgspec
import numpy as np

from workbench.core.errors import InputError, blamed_on
from workbench.core.options import Value
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import NamedPair, OtDocument, SwitchedOff
from workbench.core.ot.generators.base import Entry
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.stratal import ranking_of
from workbench.core.ot.grammars.weights import Model, Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.notation import (
    MOST_MARKS,
    read_frequency,
    read_marks,
    read_number,
    spelled_marks,
    write_number,
)
from workbench.core.ot.tableau import TypedTableau, unless_blank
from workbench.core.ot.theories import LEVELS
from workbench.core.ot.violations import Violations, as_violations
from workbench.formats.limits import MOST_CONSTRAINTS
from workbench.formats.project_file import paradigms
from workbench.formats.project_file.common import Count, checked, padded_rows, read_rows, write_rows
from workbench.formats.project_file.study import StudyTable, dump_study, load_study


class _Grammar(msgspec.Struct, forbid_unknown_fields=True):
    """Numbers in the order of the constraints: names need not be unique while a project is being edited."""

    strata: list[int] | None = None
    later_levels: Annotated[list[list[int]], msgspec.Meta(max_length=len(LEVELS) - 1)] = []  # strata for each
    values: list[float] | None = None
    model: Model = "hg"
    noise: float = 0


class _SwitchedOff(msgspec.Struct, forbid_unknown_fields=True):
    row: Annotated[int, msgspec.Meta(ge=1, le=MOST_CONSTRAINTS)]
    constraint: Constraint
    fixed: tuple[tuple[str, str], ...] = ()
    marks: str = ""  # one for each candidate of a typed table


class _Data(msgspec.Struct, forbid_unknown_fields=True):
    hidden: bool = False
    entries: str = ""
    left_out: str = ""
    paradigms: str = ""
    lexicon: str = ""


class _LanguageData(_Data):
    frequencies: list[tuple[Count, Count, float]] = []  # tableau, row and frequency


class _Part(_Data):
    constraints: list[Constraint] = []
    switched_off: list[_SwitchedOff] = []
    fixed: list[tuple[int, int]] = []
    system: str = ""
    system_options: dict[str, Value] = {}
    found_options: dict[str, Value] = {}
    tableaux: str = ""
    typed: str = ""
    labels: str = ""
    classes: list[tuple[str, str]] = []
    feature_table: str = ""
    segments: str = ""
    lesson: str = ""
    spellings: str = ""
    start: _Grammar | None = None
    learned: _Grammar | None = None
    study: StudyTable | None = None


def dump(document: OtDocument) -> dict[str, Any]:
    part = {
        "system": document.system,
        **_dump_entries(document),
        "fixed": [[high + 1, low + 1] for high, low in document.fixed],
        "classes": document.classes,
        "feature_table": write_rows(
            [("", *table.features), *((symbol, *values) for symbol, values in table.rows)]
        )
        if (table := document.feature_table)
        else "",
        "segments": write_rows(document.segments),
        "lesson": write_rows(document.lesson),
        "tableaux": write_rows(_tableau_rows(document.tableaux)),
        "typed": write_rows(_typed_rows(document.tableaux)),
        "labels": write_rows(_label_rows(document)),
        "spellings": write_rows(document.spellings.items()),
        "system_options": dict(document.system_options),
        "found_options": dict(document.found_options),
        "start": _dump_grammar(document.start),
        "learned": _dump_grammar(document.learned),
        "study": dump_study(document.study, dump),
        "constraints": list(map(_dump_constraint, document.constraints)),
        "switched_off": [
            {
                "row": each.row + 1,
                "fixed": each.fixed,
                "marks": _marks_off(document, column),
                "constraint": _dump_constraint(each.constraint),
            }
            for column, each in enumerate(document.switched_off)
        ],
    }
    return {key: value for key, value in part.items() if value or key == "hidden"}


def load(table: dict[str, Any]) -> OtDocument:
    part = checked(table, _Part)
    constraints = tuple(part.constraints)
    switched_off = tuple(SwitchedOff(each.constraint, each.row - 1, each.fixed) for each in part.switched_off)
    if part.system:
        own = OtDocument.generated(part.system, {**part.found_options, **part.system_options}).constraints
        constraints = constraints if constraints or switched_off else own
        listed = {each.name for each in (*constraints, *(off.constraint for off in switched_off))}
        if not listed.issuperset(each.name for each in own):
            raise InputError(f"the constraints are not those of the system {part.system}")
    size = len(constraints)
    for high, low in part.fixed:
        if high == low or not (0 < high <= size and 0 < low <= size):
            raise InputError(f"the fixed ranking [{high}, {low}] does not name two of the {size} constraints")
    tableaux = _with_typed(list(_load_tableaux(part.tableaux, size)), part.typed)
    return OtDocument(
        constraints=constraints,
        switched_off=switched_off,
        fixed=tuple((high - 1, low - 1) for high, low in part.fixed),
        system=part.system,
        system_options=part.system_options,
        found_options=part.found_options,
        **_load_entries(part),
        tableaux=_with_marks_off(_with_labels(tableaux, part.labels), part.switched_off),
        classes=tuple(part.classes),
        **_load_segments(part),
        lesson=tuple(NamedPair(*row) for _, row in padded_rows(part.lesson, "lesson", 3)),
        spellings={text: spelling for _, (text, spelling) in padded_rows(part.spellings, "spellings", 2)},
        start=_load_grammar(part.start, size, "start"),
        learned=_load_grammar(part.learned, size, "learned"),
        study=load_study(part.study, load),
    )


def _load_segments(part: _Part) -> dict[str, Any]:
    if not part.feature_table and not part.segments:
        return {}
    from workbench.core.phonology.alphabet import alphabet_of
    from workbench.core.phonology.features import table_of

    with blamed_on("feature_table"):
        table = table_of(read_rows(part.feature_table)) if part.feature_table else None
    segments = tuple(
        (symbol, definition) for _, (symbol, definition) in padded_rows(part.segments, "segments", 2)
    )
    with blamed_on("segments"):
        alphabet_of(table, segments)
    return {"feature_table": table, "segments": segments}


def dump_data(document: OtDocument) -> dict[str, Any]:
    """What one language of an experiment has of its own."""
    frequencies = [
        (index + 1, row + 1, tableau.frequencies.item(row))
        for index, tableau in enumerate(document.tableaux)
        for row in np.flatnonzero(tableau.frequencies).tolist()
    ]
    return {**_dump_entries(document), "frequencies": frequencies}


def load_data(table: dict[str, Any], base: OtDocument) -> OtDocument:
    data, frequencies = checked(table, _LanguageData), [np.zeros(len(each)) for each in base.tableaux]
    for index, row, frequency in data.frequencies:
        if not (0 < index <= len(frequencies) and 0 < row <= len(frequencies[index - 1])):
            raise InputError(f"frequencies: there is no row {row} in tableau {index}")
        frequencies[index - 1][row - 1] = _frequency(str(frequency), "frequencies", index)
    return replace(
        base, tableaux=tuple(map(TypedTableau.attested, base.tableaux, frequencies)), **_load_entries(data)
    )


def _dump_constraint(constraint: Constraint) -> dict[str, Any]:
    plain = asdict(Constraint(""))
    return {key: value for key, value in asdict(constraint).items() if value != plain[key] or key == "name"}


def _dump_entries(document: OtDocument) -> dict[str, Any]:
    def rows(entries: Sequence[Entry]) -> str:
        return write_rows((input, form, write_number(frequency)) for input, form, frequency in entries)

    if document.paradigms:
        return {"hidden": document.hidden, **paradigms.dump(document.paradigms)}
    return {"hidden": document.hidden, "entries": rows(document.entries), "left_out": rows(document.left_out)}


def _load_entries(data: _Data) -> dict[str, Any]:
    def entries(key: str) -> tuple[Entry, ...]:
        return tuple(
            Entry(input, form, _frequency(frequency, key, number))
            for number, (input, form, frequency) in padded_rows(getattr(data, key), key, 3)
        )

    table = paradigms.load(data.paradigms, data.lexicon) if data.paradigms else None
    return {
        "hidden": data.hidden,
        "entries": entries("entries"),
        "left_out": entries("left_out"),
        "paradigms": table,
    }


def _typed_rows(tableaux: Sequence[TypedTableau]) -> Iterator[tuple[object, ...]]:
    """The tableau, row, constraint and marks of each cell that was typed in before a pattern took it over."""
    for index, tableau in enumerate(tableaux, 1):
        if tableau.typed is not None:
            for row, column in np.argwhere(tableau.typed).tolist():
                yield index, row + 1, column + 1, write_number(tableau.typed.item(row, column))


def _with_typed(tableaux: list[TypedTableau], text: str) -> tuple[TypedTableau, ...]:
    typed: dict[int, Violations] = {}
    for number, (*places, marks) in padded_rows(text, "typed", 4):
        with blamed_on(f"typed, row {number}"):
            index, row, column = (int(read_number(each)) - 1 for each in places)
            shape = tableaux[index].violations.shape if 0 <= index < len(tableaux) else (0, 0)
            if not (0 <= row < shape[0] and 0 <= column < shape[1]):
                raise InputError("there is no such cell")
            if index not in typed:
                typed[index] = np.zeros(shape)
            typed[index][row, column] = read_marks(marks)
    return tuple(
        replace(each, typed=as_violations(typed[index])) if index in typed else each
        for index, each in enumerate(tableaux)
    )


def _marks_off(document: OtDocument, column: int) -> str | None:
    count = len(document.switched_off)
    marks = (
        mark for each in document.tableaux for mark in each.marks_switched_off(count)[:, column].tolist()
    )
    return " ".join(write_number(mark) or "0" for mark in marks) or None


def _with_marks_off(
    tableaux: tuple[TypedTableau, ...], saved: Sequence[_SwitchedOff]
) -> tuple[TypedTableau, ...]:
    if not saved or not tableaux:
        return tableaux
    ends = np.cumsum(list(map(len, tableaux)))
    with blamed_on("switched_off"):
        columns = [list(map(read_marks, each.marks.split())) or [0] * ends[-1] for each in saved]
        if any(len(column) != ends[-1] for column in columns):
            raise InputError("marks: there must be one for each candidate")
    blocks = np.split(np.column_stack(columns), ends[:-1])
    return tuple(
        replace(each, switched_off=unless_blank(block)) for each, block in zip(tableaux, blocks, strict=True)
    )


def _label_rows(document: OtDocument) -> Iterator[tuple[str, ...]]:
    """The headings, and then a row for each candidate."""
    if names := document.label_names:
        yield names
        for tableau in document.tableaux:
            yield from zip(*map(tableau.label, names), strict=True)


def _with_labels(tableaux: tuple[TypedTableau, ...], text: str) -> tuple[TypedTableau, ...]:
    if not text:
        return tableaux
    names, *rows = read_rows(text)
    if len(rows) != sum(map(len, tableaux)) or any(len(row) != len(names) for row in rows):
        raise InputError("labels: there must be a row for each candidate, with a cell for each heading")
    unused = iter(rows)
    return tuple(
        replace(each, labels=dict(zip(names, zip(*islice(unused, len(each)), strict=True), strict=True)))
        for each in tableaux
    )


def _frequency(text: str, key: str, number: int) -> float:
    try:
        return read_frequency(text) if text else 0
    except InputError as error:
        raise error.at(f"{key}, row {number}") from None


def _tableau_rows(tableaux: Sequence[TypedTableau]) -> Iterator[tuple[str, ...]]:
    """A row with one cell opens a tableau. The others hold form, overt form, frequency and marks."""
    for tableau in tableaux:
        yield (tableau.input,)
        frequencies = (write_number(each) if each else "0" for each in tableau.frequencies.tolist())
        overts = (
            "" if overt == form else overt for form, overt in zip(tableau.forms, tableau.overts, strict=True)
        )
        yield from zip(tableau.forms, overts, frequencies, _spaced(tableau.violations), strict=True)


def _spaced(violations: Violations) -> list[str]:
    if violations.size and violations.dtype.kind == "i" and violations.min() >= 0 and violations.max() <= 9:
        # Nearly all marks are single digits, which can be spelled without a Python call for each.
        letters = np.full((len(violations), 2 * violations.shape[1] - 1), ord(" "), np.uint32)
        letters[:, ::2] = violations + ord("0")
        spelled: list[str] = letters.view(f"U{letters.shape[1]}").ravel().tolist()
        return spelled
    return [" ".join(row) for row in spelled_marks(violations, "0")]


def _load_tableaux(text: str, size: int) -> Iterator[TypedTableau]:
    rows = [row for row in read_rows(text) if row]
    starts = [place for place, row in enumerate(rows) if len(row) == 1]
    if rows and starts[:1] != [0]:
        raise InputError("tableaux, row 1: a candidate comes before any input")
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
        # With no constraints a row ends in a tab, which a text editor may have stripped.
        block = [row if len(row) != 3 else [*row, ""] for row in rows[start + 1 : end]]
        if not block or any(len(row) != 4 for row in block):
            raise InputError(f"tableaux, row {start + 1}: each input needs candidates, of four cells each")
        forms, overts, frequencies, marks = zip(*block, strict=True)
        tableau = TypedTableau.of(
            rows[start][0],
            forms,
            _load_marks(marks, size, start + 2),
            [
                0 if each == "0" else _frequency(each, "tableaux", number)
                for number, each in enumerate(frequencies, start + 2)
            ],
        )
        if any(overts):
            tableau = replace(
                tableau, overts=tuple(overt or form for overt, form in zip(overts, forms, strict=True))
            )
        yield tableau


def _load_marks(rows: Sequence[str], size: int, first: int) -> Any:
    if not size and not any(rows):
        return np.zeros((len(rows), 0))
    if set(map(len, rows)) == {2 * size - 1} and (text := " ".join(rows)).isascii():
        digits = np.frombuffer(text[::2].encode(), np.uint8) - ord("0")  # The usual case, as in `_spaced`.
        if digits.max() <= 9 and not text[1::2].strip(" "):
            return digits.reshape(len(rows), size)
    try:
        marks = np.loadtxt(rows, ndmin=2, comments=None) if all(map(str.strip, rows)) else None
    except ValueError:
        marks = None
    if marks is not None and marks.shape == (len(rows), size) and (abs(marks) <= MOST_MARKS).all():
        return marks
    if len(rows) > 1:
        for number, row in enumerate(rows, first):
            _load_marks([row], size, number)
    raise InputError(f"tableaux, row {first}: “{rows[0][:80]}” is not {size} counts of marks")


def _dump_grammar(grammar: Grammar | None) -> dict[str, Any] | None:
    if isinstance(grammar, Weights):
        return {"values": grammar.values, "model": grammar.model, "noise": grammar.noise}
    if grammar is None:
        return None
    first, *later = (Ranking(each).numbers for each in grammar.hierarchies(len(grammar.levels)))
    return {"strata": first, "later_levels": later or None}


def _load_grammar(saved: _Grammar | None, size: int, key: str) -> Grammar | None:
    if saved is None:
        return None
    numbers = saved.values if saved.strata is None else saved.strata
    if (
        numbers is None
        or any(len(each) != size for each in (numbers, *saved.later_levels))
        or not all(abs(each) < math.inf for each in [*numbers, saved.noise])
    ):
        raise InputError(f"{key} needs a number for each of the {size} constraints")
    if saved.strata is not None:
        return ranking_of(
            [Hierarchy(tuple(each)).without_gaps for each in (saved.strata, *saved.later_levels)]
        )
    return Weights(tuple(numbers), saved.model, abs(saved.noise))
