"""Which rows of a table make up each tableau."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby, pairwise


def filled_down(cells: Iterable[str]) -> list[str]:
    above = ""
    return [above := cell or above for cell in cells]


def tableau_rows(
    inputs: Sequence[str],
    forms: Sequence[str],
    labels: Iterable[Sequence[str]] = (),
    attested: Sequence[object] = (),
) -> list[list[int]]:
    """If only some rows name an input, each of those opens a tableau. If all do, they may be in any order.

    Rows with one input are then one tableau, unless a label such as the speaker sets them apart, or they
    list the same candidates over again, as homographs do.
    """
    if not all(inputs):
        starts = [row for row, input in enumerate(inputs) if input or not row]
        return [list(range(start, end)) for start, end in pairwise([*starts, len(inputs)])]
    groups = _grouped(range(len(inputs)), inputs)
    for label in labels:
        parts = [_grouped(rows, label) for rows in groups]
        if all(_stand_apart(each, forms, attested) for each in parts):
            groups = [rows for each in parts for rows in each]
    return sorted(rows for group in groups for rows in _homographs(group, forms))


def _grouped(rows: Iterable[int], keys: Sequence[Hashable]) -> list[list[int]]:
    groups: dict[Hashable, list[int]] = {}
    for row in rows:
        groups.setdefault(keys[row], []).append(row)
    return list(groups.values())


def _stand_apart(parts: list[list[int]], forms: Sequence[str], attested: Sequence[object]) -> bool:
    """Whether each part is a competition of its own: it has rivals, and the same ones or its own winner."""
    if len(parts) == 1:
        return True
    rivals = [{forms[row] for row in rows} for rows in parts]
    overlap = sum(map(len, rivals)) > len(set().union(*rivals))
    won = len(attested) > 0 and all(any(attested[row] for row in rows) for rows in parts)
    return all(len(each) > 1 for each in rivals) and (overlap or won)


def _homographs(rows: list[int], forms: Sequence[str]) -> list[list[int]]:
    if len(set(map(forms.__getitem__, rows))) in (1, len(rows)):
        return [rows]
    same_form = _grouped(rows, forms)
    if len(set(map(len, same_form))) == 1:
        return [sorted(each) for each in zip(*same_form, strict=True)]
    # Their candidates differ in part, so only the rows between them can tell where one ends.
    runs = [[row for _, row in run] for _, run in groupby(enumerate(rows), lambda each: each[1] - each[0])]
    if len(runs) == 1 or any(len(run) == 1 for run in runs):
        return [rows]
    return [each for run in runs for each in _homographs(run, forms)]
