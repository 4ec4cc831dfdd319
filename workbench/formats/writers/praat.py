"""Praat's OTGrammar, with the data in a PairDistribution or, for overt forms, a Distributions table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.notation import spelled_marks, write_number
from workbench.core.ot.problem import Datum
from workbench.core.ot.tableau import Tableau
from workbench.core.wording import itemised, quoted
from workbench.formats.data import ARROW
from workbench.formats.praat.grammar import values_of
from workbench.formats.praat.symbols import to_codes
from workbench.formats.results import Companion, Exported
from workbench.formats.writers.common import filled, losses, names_of, tableaux_of, with_every_candidate

_STRATEGIES = {
    "stochastic-ot": "OptimalityTheory",
    "hg": "HarmonicGrammar",
    "noisy-hg": "HarmonicGrammar",
    "maxent": "MaximumEntropy",
}
_MOST_MARKS = 2**15 - 1


def write_grammar(document: OtDocument) -> Exported:
    document, notes = with_every_candidate(document)
    tableaux, grammar, string = tableaux_of(document), document.grammar, partial(_string, document)
    weights = (
        grammar if isinstance(grammar, Weights) else Weights(values_of(grammar.hierarchy), "stochastic-ot")
    )
    lines = [f"<{_STRATEGIES[weights.model]}>", "0 ! leak", f"{len(weights.values)} constraints"]
    for number, (name, value) in enumerate(zip(names_of(document)[0], weights.values, strict=True), 1):
        lines.append(f"constraint [{number}]: {string(name)} {_number(value)} {_number(value)} 1")
    lines += ["", f"{len(document.fixed)} fixed rankings"]
    lines += [f"   {high + 1} {low + 1}" for high, low in document.fixed]
    lines += ["", f"{len(tableaux)} tableaus"]
    for number, tableau in enumerate(tableaux, 1):
        lines += _tableau_lines(document, number, tableau)
    notes += losses(document, "Praat’s file", {"the ranking or weights", "overt forms", "rewards"})
    if weights.noise:
        notes.append(f"Praat asks for the noise at each evaluation; here it is {weights.noise:g}.")
    if any(_labels(each, document.hidden) != list(map(filled, each.forms)) for each in tableaux):
        notes.append(
            "Candidates are written as [overt form] → /parse/, so that Praat can interpret overt forms."
        )
    problem = document.problem
    overt_forms = write_distributions(document).data if problem.data and document.hidden else None
    pairs = write_pairs(document).data if problem.data and not problem.ambiguous else None
    if overt_forms:
        notes.append(
            "In Praat, select the grammar with the overt forms and choose Learn from partial outputs."
        )
    companions = [
        Companion("{0}.Distributions", "overt forms", overt_forms),
        Companion("{0}.PairDistribution", "attested forms", pairs),
    ]
    return Exported(_file("OTGrammar 2", lines), [*notes, *_homographs(tableaux)], companions)


def write_pairs(document: OtDocument) -> Exported:
    tableaux, lines = document.problem.tableaux, []
    if document.problem.ambiguous:
        raise InputError(
            "Praat learns from a PairDistribution only if it holds whole candidates, and these data are "
            "overt forms; write a .Distributions file, and choose Learn from partial outputs"
        )
    for datum in _data_of(document):
        tableau, row = tableaux[datum.tableau], datum.parses[0]
        label = _label(tableau.forms[row], tableau.overts[row], document.hidden)
        lines.append(
            f"{_string(document, tableau.input)} {_string(document, label)} {_number(datum.frequency)}"
        )
    notes = [
        "A PairDistribution holds only the attested forms. The constraints and marks go in an OTGrammar."
    ]
    return Exported(
        _file("PairDistribution", [f"{len(lines)} pairs", *lines]), [*notes, *_homographs(tableaux)]
    )


def write_distributions(document: OtDocument) -> Exported:
    tableaux, lines = document.problem.tableaux, []
    for datum in _data_of(document):
        tableau, row = tableaux[datum.tableau], datum.parses[0]
        heard = _heard(tableau, row) if document.hidden else tableau.forms[row]
        lines.append(f"{_string(document, heard)} {_number(datum.frequency)}")
    notes = ["A Distributions table holds only the forms that are heard, without their inputs."]
    return Exported(_file("Distributions", ["1 column", '"frequency"', f"{len(lines)} rows", *lines]), notes)


def _data_of(document: OtDocument) -> Sequence[Datum]:
    if not document.problem.data:
        raise InputError("this format holds attested forms, and no candidate is marked as a winner")
    return document.problem.data


def _tableau_lines(document: OtDocument, number: int, tableau: Tableau) -> Iterator[str]:
    marks = tableau.violations
    if marks.dtype.kind == "f" or abs(marks).max() > _MOST_MARKS:
        raise InputError(
            f"Praat’s marks are whole numbers up to {_MOST_MARKS:,}, unlike those of {quoted(tableau.input)}"
        )
    yield f"input [{number}]: {_string(document, tableau.input)} {len(tableau)}"
    for row, (label, cells) in enumerate(
        zip(_labels(tableau, document.hidden), spelled_marks(marks, "0"), strict=True), 1
    ):
        yield f"   candidate [{row}]: {_string(document, label)} {' '.join(cells)}"


def _labels(tableau: Tableau, hidden: bool) -> list[str]:
    return [_label(form, overt, hidden) for form, overt in zip(tableau.forms, tableau.overts, strict=True)]


def _label(form: str, overt: str, hidden: bool) -> str:
    """Praat finds an overt form's parses by searching the candidates' names, so it needs its brackets."""
    if not hidden or form == overt or ARROW in form:
        return filled(form)
    return f"{_between(overt, '[]')}{ARROW}{_between(form, '//')}"


def _heard(tableau: Tableau, row: int) -> str:
    form, overt = tableau.forms[row], tableau.overts[row]
    return overt if form == overt or ARROW in form else _between(overt, "[]")


def _between(text: str, ends: str) -> str:
    text = filled(text)
    return text if len(text) > 1 and text[0] + text[-1] == ends else ends[0] + text + ends[1]


def _homographs(tableaux: Sequence[Tableau]) -> list[str]:
    shared = [input for input, count in Counter(each.input for each in tableaux).items() if count > 1]
    said = f"Praat knows a tableau by its input, so it will use only the first for {itemised(shared, 4)}."
    return [said] if shared else []


def _string(document: OtDocument, text: str) -> str:
    """What came from Praat goes back as it was spelled there, so that the user's other files still match."""
    return '"' + (document.spellings.get(text) or to_codes(filled(text))).replace('"', '""') + '"'


def _number(value: float) -> str:
    return write_number(value) or "0"


def _file(kind: str, lines: Sequence[str]) -> bytes:
    return "\n".join(['File type = "ooTextFile"', f'Object class = "{kind}"', "", *lines, ""]).encode()
