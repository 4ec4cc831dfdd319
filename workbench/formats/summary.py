"""What is said of any set of tableaux that has just been read."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from workbench.core.ot.document import OtDocument
from workbench.core.wording import counted, itemised

NO_WINNERS = "No candidate is marked as a winner. Mark the winners, or add a data file, before learning."


def describe(document: OtDocument, layout: str) -> Iterator[str]:
    tableaux = document.tableaux
    yield (
        f"Read {layout}: {counted(len(document.constraints), 'constraint')}, "
        f"{counted(len(tableaux), 'tableau', 'tableaux')}, {counted(sum(map(len, tableaux)), 'candidate')}."
    )
    if twice := _repeated([each.name for each in document.constraints]):
        yield f"More than one constraint is called {itemised(twice)}. They were kept apart; rename them."
    if homographs := _repeated([each.input for each in tableaux]):
        yield f"Tableaux with the same input were kept apart: {itemised(homographs, 4)}."
    if document.constraints and (lone := [each.input for each in tableaux if len(each) == 1]):
        yield f"There is only one candidate for {itemised(lone, 4)}."
    attested = [int(np.count_nonzero(each.frequencies)) for each in tableaux]
    if not any(attested):
        yield NO_WINNERS
    elif unmarked := attested.count(0):
        yield f"No winner is marked in {counted(unmarked, 'tableau', 'tableaux')}."
    if several := sum(count > 1 for count in attested):
        yield f"More than one form is attested in {counted(several, 'tableau', 'tableaux')}."


def families_note(document: OtDocument) -> str:
    faithful = [each.name for each in document.constraints if each.family == "faithfulness"]
    if not faithful:
        return "Going by their names, all the constraints were taken as markedness."
    rest = "; the rest as markedness" if len(faithful) < len(document.constraints) else ""
    return f"Taken as faithfulness, going by the name: {itemised(faithful, 20)}{rest}."


def _repeated(names: list[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
