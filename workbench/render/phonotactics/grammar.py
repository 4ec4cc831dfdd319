"""The constraints of a word list with their figures, and the new words that they give."""

from collections.abc import Sequence

import numpy as np

from workbench.core.ot.evaluation.harmony import harmonies
from workbench.core.ot.phonotactics.document import PhonotacticDocument
from workbench.core.ot.phonotactics.inventing import Order, invented
from workbench.core.ot.phonotactics.marking import Marks
from workbench.core.wording import counted
from workbench.render.scores import Scored
from workbench.render.statistics.numbers import decimal


def violated(document: PhonotacticDocument, marks: Marks) -> list[str]:
    """Name the constraints that each word violates, with the heaviest first."""
    order, named = document.grammar.hierarchy.order, [list[str]() for _ in marks]
    labels, ordered = [document.constraints[each].label for each in order], marks[:, order]
    rows, columns = ordered.nonzero()
    for row, column, count in zip(
        rows.tolist(), columns.tolist(), ordered[rows, columns].tolist(), strict=True
    ):
        named[row].append(labels[column] if count == 1 else f"{labels[column]} ×{count}")
    return list(map("; ".join, named))


def figures(document: PhonotacticDocument, constraint: int) -> dict[str, str]:
    """Write a constraint's weight, and how many of its marks there are and were expected."""
    expected = document.expected(constraint)
    return {
        "Weight": decimal(document.grammar.numbers[constraint]),
        "Observed": decimal(document.observed(constraint), 0),
        "Expected": "" if expected is None else decimal(expected, 0),
    }


def constraints_table(document: PhonotacticDocument) -> Scored:
    words, rows = document.word_list, list[Sequence[str]]()
    for place, constraint in enumerate(document.constraints):
        examples = ", ".join(words.spelled(each.ruled_out) for each in document.contrasts(place))
        rows.append([constraint.name, *figures(document, place).values(), examples])
    summary = "Expected is the number of marks that the grammar expected before the constraint had a weight."
    return Scored(
        "Constraints", summary, ["Constraint", "Weight", "Observed", "Expected", "Rules out"], rows, {}
    )


def new_words_table(document: PhonotacticDocument, order: Order) -> Scored:
    document.require_definitions()
    weights, words = np.array(document.grammar.numbers), document.word_list
    found = invented(words, list(filter(None, document.markers)), weights, order)
    marks, forms = document.marks(found), list(map(words.spelled, found))
    scores = (harmonies(marks, weights) + 0.0).tolist()  # Adding zero turns -0.0 into 0.0.
    sentences = [f"Made up {counted(len(found), 'new word')}."]
    if len(found) < order.wanted:
        sentences.append("No more could be found." if found else "None of that kind could be found.")
    if order.breaking is not None and found:
        marks[:, order.breaking] = 0
        sentences.append(f"Each breaks {document.constraints[order.breaking].name} once.")
        sentences.append(_purity(int((~marks.any(axis=1)).sum()), len(found)))
    rows = list(zip(forms, map(decimal, scores), violated(document, marks), strict=True))
    items = [
        {
            "form": form,
            "harmony": score,
            "violates": [document.constraints[each].name for each in own.nonzero()[0]],
        }
        for form, score, own in zip(forms, scores, marks, strict=True)
    ]
    headings = ["Word", "Harmony", "Violates" if order.breaking is None else "Also violates"]
    return Scored("New words", " ".join(sentences), headings, rows, {"items": items})


def _purity(pure: int, count: int) -> str:
    if pure == count:
        return "None breaks anything else."
    found = f"Only {pure}" if pure else "None"
    return f"{found} could be found that broke nothing else, so the table says what else each does."
