"""How tableaux are to be printed, from the names and words that a script or a command gives."""

from collections.abc import Sequence

from workbench.core.document import AnyDocument
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.core.ot.notation import read_strata
from workbench.core.wording import itemised, quoted
from workbench.render.tableau import MOST_CHOSEN_ROWS, View


def narrowed(
    view: View,
    project: AnyDocument,
    inputs: Sequence[str],
    constraints: str | None,
    candidates: int | str | None,
) -> View:
    """Return the view with only some of the project's tableaux, columns and rows."""
    if view.comparative and view.combination:
        raise InputError("a tableau is either comparative or in the combination format; choose one")
    if not inputs and constraints is None and candidates is None:
        return view
    if not isinstance(project, OtDocument):
        raise InputError("this is a Parsifal project, so it has no tableaux to choose from")
    if inputs:
        names = [inputs] if isinstance(inputs, str) else inputs
        found = (index for each in names for index in _tableaux(project, each))
        view = view._replace(tableaux=tuple(dict.fromkeys(found)))
    if constraints is not None:
        view = view._replace(columns=frozenset(constraint_set(project, constraints)))
    if candidates in ("all", "contenders"):
        return view._replace(most_rows=MOST_CHOSEN_ROWS, contenders=candidates == "contenders")
    return view if candidates is None else view._replace(most_rows=_count(str(candidates)))


def constraint_set(document: OtDocument, text: str) -> list[int]:
    """Read names with commas between them."""
    strata = read_strata(text, document.constraints)
    if len(strata) != 1:
        raise InputError(f"{quoted(text)} is not a list of constraints; write them as A, B, C")
    return sorted(strata[0])


def _tableaux(document: OtDocument, input: str) -> list[int]:
    """Homographs have a tableau each."""
    wanted = (document.generator.read_input(input) if document.generator else input).strip().strip("/")
    inputs = [each.input for each in document.problem.tableaux]
    if found := [index for index, each in enumerate(inputs) if each.strip("/") == wanted]:
        return found
    raise InputError(f"no tableau has the input {quoted(input)}; the inputs are {itemised(inputs)}")


def _count(text: str) -> int:
    if text not in map(str, range(1, MOST_CHOSEN_ROWS + 1)):
        raise InputError(
            f"candidates must be all, contenders or a number from 1 to {MOST_CHOSEN_ROWS}, not {quoted(text)}"
        )
    return int(text)
