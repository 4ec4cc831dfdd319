"""What the live tableau shows and says of a word list's constraints, and of a word."""

from collections.abc import Sequence

import numpy as np

from workbench.core.ot.evaluation.harmony import TIE
from workbench.core.ot.phonotactics.contrasts import exceptions
from workbench.core.ot.phonotactics.document import PhonotacticDocument, Showcase
from workbench.core.ot.problem import Problem
from workbench.core.phonology.likeness import Segments
from workbench.core.wording import counted, listed, with_minus
from workbench.render.phonotactics.grammar import figures
from workbench.render.statistics.numbers import decimal
from workbench.render.tableau import Drawing

_NAMED = 6
_MOST_COLUMNS = 8


def _drawn(document: PhonotacticDocument, showcase: Showcase) -> Drawing:
    return Drawing(Problem.of_typed(document.constraints, [showcase]), 0, document.grammar)


def _cited(form: str) -> str:
    """A word with spaces in it would be lost in a sentence."""
    return f"[{form}]" if " " in form else form


def _signed(number: float) -> str:
    return with_minus(decimal(number))


def of_words(document: PhonotacticDocument, words: Sequence[Segments]) -> Drawing:
    return _drawn(document, document.showing("", words))


def of_constraint(document: PhonotacticDocument, constraint: int) -> tuple[Drawing | None, str]:
    """Draw what a constraint rules out, beside similar words of the list, and say it in a sentence.

    The other columns are the heaviest constraints that mark the two words of some pair differently.
    """
    words, pairs = document.word_list, document.contrasts(constraint)
    odd = exceptions(words, document.markers[constraint])

    def cited(word: Segments) -> str:
        return _cited(words.spelled(word))

    said = [f"{cited(each.ruled_out)} (beside {cited(each.word)})" for each in pairs]
    remark = f"It {'counts against' if odd else 'rules out'} {listed(said)}." if pairs else ""
    remark += f" Yet the list has {listed(list(map(cited, odd)))}." if odd else ""
    if not (showcase := document.showcase(constraint, pairs)):
        return None, "No word of the list violates it, or comes within one segment of doing so."
    drawing = _drawn(document, showcase)
    marks = document.marks([word for pair in pairs for word in pair])
    parting = set(np.nonzero(marks[::2] != marks[1::2])[1].tolist()) - {constraint}
    others = [each.constraint for each in drawing.columns if each.constraint in parting][: _MOST_COLUMNS - 1]
    return drawing.with_columns({constraint, *others}), remark.strip()


def standing(document: PhonotacticDocument, constraint: int) -> str:
    own = figures(document, constraint)
    expected = f", where {own['Expected']} were expected without it" if own["Expected"] else ""
    marks = counted(round(document.observed(constraint)), "mark")
    name = document.constraints[constraint].name
    return f"{name} weighs {own['Weight']}. It gives the list {marks}{expected}."


def verdict(document: PhonotacticDocument, drawing: Drawing, row: int) -> str:
    """Give a word's score beside the list's and the baseline's, and say where each of its marks falls."""
    form, account, harmonies = drawing.tableau.forms[row], drawing.account(row), drawing.evaluation.harmonies
    assert account and harmonies is not None
    word = document.inventory.read(form)[0]
    sentences = [f"{_cited(form)} has harmony {_signed(harmonies[row])}"]
    if len(peers := document.harmonies_of_length(len(word))):
        share = np.mean(peers <= harmonies[row] + TIE)
        sentences[0] += f", at least as good as {share:.0%} of the list’s words of that length"
    if bigrams := document.bigrams:
        sentences.append(f"By bigrams its log probability is {_signed(bigrams.log_probabilities([word])[0])}")
    places = {
        each: " and ".join(_cited(account.spelled(at)) for at in account.marks(each))
        for each in drawing.evaluation.hierarchy.order
        if drawing.tableau.violations[row, each]
    }
    marks = [f"{drawing.constraints[each].label} at {at}" for each, at in places.items()]
    sentences.append(f"It violates {listed(marks, most=_NAMED) or 'nothing'}")
    return ". ".join(sentences) + "."
