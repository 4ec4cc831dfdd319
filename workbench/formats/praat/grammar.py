"""Reading an OTGrammar."""

import math
import re
from itertools import pairwise

from workbench.core.ot.constraint import Fixed
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Model, Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.tableau import TypedTableau
from workbench.core.wording import counted, quoted
from workbench.formats.cells import REWARDS, MarkReader
from workbench.formats.data import ARROW
from workbench.formats.families import with_families
from workbench.formats.limits import check_size
from workbench.formats.praat.stream import Stream
from workbench.formats.results import Imported
from workbench.formats.summary import describe, families_note

_MODELS: dict[str, Model] = {
    "OptimalityTheory": "stochastic-ot",
    "HarmonicGrammar": "hg",
    "LinearOT": "hg",
    "PositiveHG": "hg",
    "ExponentialHG": "hg",
    "MaximumEntropy": "maxent",
    "ExponentialMaximumEntropy": "maxent",
}


def read_grammar(stream: Stream, head: int) -> Imported:
    """`head` is the item that the number of constraints follows."""
    words = stream.values(head)
    # Hand-edited headers often give the wrong version, so the body says which fields there are.
    strategy = words.pop(0).strip("<>") if words and words[0][0] == "<" else "OptimalityTheory"
    strategy = strategy[:1].upper() + strategy[1:]  # Praat takes a small first letter too.
    if strategy not in _MODELS:
        raise stream.error(head, f"{quoted(strategy)} is not one of Praat’s decision strategies")
    if len(words) not in {1, 2}:
        raise stream.error(head, "the number of constraints should follow the header")
    size, fields = stream.count(head, words[-1], "the number of constraints"), 1 + len(words)
    check_size(len(stream) // 2, size)
    rows, rest = _constraints(stream, head, size, fields)
    fixed = _fixed(stream, head + size, rest[:-1], size)
    tableaux, notes = _tableaux(stream, head + size + 1, size)
    count, surplus = stream.declared(head + size, rest[-1], len(tableaux), "tableau", "tableaux")
    tableaux, notes = tableaux[:count], surplus + notes
    start = _start(strategy, rows, notes)
    if fields == 3 and (stream.numbers(head, words[:1])[0] or any(row[2] != 1 for row in rows)):
        notes.append("The leak and the plasticity of each constraint were not kept.")
    if fixed:
        notes.append(f"Kept {counted(len(fixed), 'fixed ranking')}.")
    constraints = with_families(stream.strings[head + 1 : head + 1 + size])
    document = OtDocument(
        constraints=constraints,
        fixed=fixed,
        tableaux=tuple(tableaux),
        start=start,
        spellings=stream.spellings,
    )
    return Imported(document, (*describe(document, "an OTGrammar"), *notes, families_note(document)))


def _constraints(stream: Stream, head: int, size: int, fields: int) -> tuple[list[list[float]], list[str]]:
    """Each constraint's numbers, and the values that follow the last."""
    rows, rest = [], list[str]()
    for item in range(head + 1, len(stream)):
        words = stream.values(item)
        if len(words) == fields + 1 and re.search(r"\n\s*\d+ tableau", stream.text_after(item)):
            words.insert(fields, "0")  # The count of fixed rankings has been left out.
        if len(words) < fields or len(words) == fields + 1:
            cause = (
                f"{quoted(stream.strings[item])} should be followed by {fields} numbers, and has {len(words)}"
            )
            raise stream.error(item, cause)
        rows.append(stream.numbers(item, words[:fields]))
        if rest := words[fields:]:
            break
    if not rest:
        raise stream.error(len(stream), "the file ends before its tableaux")
    if len(rows) != size:
        raise stream.error(head + 1, f"the file declares {counted(size, 'constraint')} but lists {len(rows)}")
    return rows, rest


def _fixed(stream: Stream, item: int, words: list[str], size: int) -> Fixed:
    count, *places = (stream.count(item, word, "a count or a constraint’s number") for word in words)
    if len(places) != 2 * count:
        raise stream.error(
            item, f"{counted(count, 'fixed ranking')} need {2 * count} numbers, not {len(places)}"
        )
    pairs = list(zip(places[::2], places[1::2], strict=True))
    for high, low in pairs:
        if high == low or not (0 < high <= size and 0 < low <= size):
            raise stream.error(
                item, f"the fixed ranking {high} {low} does not name two of the {size} constraints"
            )
    return tuple((high - 1, low - 1) for high, low in pairs)


def _tableaux(stream: Stream, item: int, size: int) -> tuple[list[TypedTableau], list[str]]:
    inputs, starts, items, tails = list[str](), [0], list[int](), list[str]()
    while item < len(stream):
        input, words = stream.strings[item], stream.values(item)
        if len(words) != 1:
            more = f", so {quoted(inputs[-1])} has more candidates than it declares" if inputs else ""
            raise stream.error(item, f"{quoted(input)} is not followed by one count of candidates{more}")
        if not (count := stream.count(item, words[0], "the number of candidates")):
            raise stream.error(item, f"{quoted(input)} has no candidates")
        item = _candidates(stream, item, count, size, items, tails)
        inputs.append(input)
        starts.append(len(items))
    check_size(len(items), size)
    reader = MarkReader(lambda row, column: f"line {stream.line(items[row])}, mark {column + 1}")
    violations = reader.read(tails, size)
    forms = [stream.strings[each] for each in items]
    notes, overts = list(reader.notes()), forms
    if violations.size and violations.min() < 0:
        notes.append(REWARDS)
    if any(ARROW in form for form in forms):
        overts = list(map(_overt, forms))
        notes.append(
            "In a candidate such as [L1 L] → /(L1 L)/, the part in square brackets is its overt form."
        )
    tableaux = [
        TypedTableau.of(input, forms[start:end], violations[start:end], overts=overts[start:end])
        for input, (start, end) in zip(inputs, pairwise(starts), strict=True)
    ]
    if any(len(set(each.forms)) < len(each) for each in tableaux):
        notes.append("Candidates with the same name were taken as parses of one overt form.")
    return tableaux, notes


def _candidates(
    stream: Stream, opening: int, count: int, size: int, items: list[int], tails: list[str]
) -> int:
    """Add one tableau's candidates to `items` and `tails`, and return the item after them."""
    item, gaps = opening + 1, stream.gaps
    for found in range(count):
        words = gaps[item].split() if item < len(gaps) else None
        if words is None or (len(words) == 1 != size and "input" in stream.text_after(item - 1)):
            cause = (
                f"{quoted(stream.strings[opening])} declares {counted(count, 'candidate')} but lists {found}"
            )
            raise stream.error(opening, cause)
        if len(words) != size:
            cause = f"{quoted(stream.strings[item])} has {counted(len(words), 'mark')} for {size} constraints"
            raise stream.error(item, cause)
        items.append(item)
        tails.append("\t".join(words))
        item += 1
        # The Hidden Structure Suite allows a parse after the marks, on the same line.
        if item < len(gaps) and "\n" not in stream.text_after(item - 1) and not gaps[item].strip():
            item += 1
    return item


def _overt(form: str) -> str:
    first, _, last = form.partition(ARROW)
    return last if last.startswith("[") and not first.startswith("[") else first


def values_of(hierarchy: Hierarchy) -> tuple[float, ...]:
    """Strata as ranking values, far enough apart that Praat's usual noise of 2 leaves their order alone."""
    return tuple(100.0 - 20 * level for level in hierarchy.without_gaps.levels)


def _start(strategy: str, rows: list[list[float]], notes: list[str]) -> Grammar | None:
    values, model = [row[0] for row in rows], _MODELS[strategy]
    disharmonies = Weights(tuple(row[1] for row in rows), model).hierarchy
    if model == "stochastic-ot" and len(set(values)) == 1:
        if len(disharmonies.strata) == 1:
            return None
        notes.append(
            "The ranking values are all equal, so the disharmonies give the ranking, as they do in Praat."
        )
        return Ranking(disharmonies)
    notes.append(f"The file’s ranking values are the starting grammar, under the strategy {strategy}.")
    if any(row[0] != row[1] for row in rows):
        notes.append(
            "The disharmonies, which add the noise of Praat’s last evaluation to them, were not kept. "
            "Praat’s winners will be the workbench’s once it evaluates with no noise."
        )
    if strategy == "ExponentialHG":
        notes.append("Each weight is e to the power of its value, scaled so that the largest is 100.")
        values = [100 * math.exp(value - max(values)) for value in values]
    elif strategy == "ExponentialMaximumEntropy":
        notes.append("Each weight is e to the power of its value.")
        values = [math.exp(min(value, 300)) for value in values]
    elif strategy in {"LinearOT", "PositiveHG"}:
        values = [max(value, 1.0 if strategy == "PositiveHG" else 0.0) for value in values]
    weights = Weights(tuple(values), model)
    plain = model == "stochastic-ot" and weights.values == values_of(weights.hierarchy)
    return Ranking(weights.hierarchy) if plain else weights
