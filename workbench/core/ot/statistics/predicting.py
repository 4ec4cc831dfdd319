"""Applying a grammar to the project's own data or to new data, and pooling its predictions for a figure."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from statistics import median
from typing import NamedTuple

import numpy as np

from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint, find_constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.base import Grammar
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.statistics.units import find_label, labels_of
from workbench.core.ot.study_plan import EVERY_OUTCOME, NO_POOLING, NO_STUDY, PROFILE
from workbench.core.ot.tableau import TypedTableau
from workbench.core.ot.violations import as_violations
from workbench.core.ot.weighted.estimates import Z
from workbench.core.ot.weighted.frequencies import Comparison, Output, compare
from workbench.core.sequences import shared_start
from workbench.core.wording import itemised, listed, quoted

FAITHFUL = "no change"
_UNPRONOUNCED = str.maketrans("", "", "/|[]-+=.")  # brackets and boundaries
_FEW_TOKENS = 5  # With fewer for most inputs, their own shares would only make stripes.
_FLAT = 1e-18  # a variance that is only rounding
_MOST_OUTCOMES = 12  # that are offered


def on_new_data(document: OtDocument, grammar: Grammar) -> OtDocument:
    """Give the project its new data in place of its own, if it has any. Marks are matched by name."""
    if (data := document.study.new_data) is None:
        return document
    document = replace(document, study=NO_STUDY, left_out=data.left_out)
    if data.system != document.system:
        raise InputError("the new data were read for another kind of project; choose their file again")
    if document.system:
        return replace(document.with_entries(data.entries), hidden=data.hidden)
    origins = [column_of(data, each) for each in document.constraints]
    weighed = grammar.values if isinstance(grammar, Weights) and not grammar.ranks else [1] * len(origins)
    pairs = zip(document.constraints, origins, weighed, strict=True)
    if missing := [each.name for each, origin, weight in pairs if origin is None and weight]:
        known = itemised(each.name for each in data.constraints)
        raise InputError(f"the new data have no marks for {listed(missing)}; their columns are {known}")
    places = [len(data.constraints) if each is None else each for each in origins]  # A blank one comes last.
    tableaux = tuple(
        TypedTableau(
            each.input,
            each.forms,
            each.overts,
            as_violations(np.column_stack([each.violations, np.zeros(len(each))])[:, places]),
            each.frequencies,
            labels=each.labels,
        )
        for each in data.tableaux
    )
    return replace(document, tableaux=tableaux, hidden=data.hidden)


def column_of(data: OtDocument, constraint: Constraint) -> int | None:
    for name in (constraint.name, constraint.label):
        with suppress(InputError):
            return find_constraint(data.constraints, name)
    return None


class Pool(NamedTuple):
    """One point of a figure: some outputs, and their share of all that was heard for their inputs."""

    name: str
    observed: float
    predicted: float
    tokens: float
    output: int  # the place of the first that it pools

    @property
    def interval(self) -> tuple[float, float]:
        """This is Wilson's interval for the observed share."""
        doubt = Z**2 / self.tokens
        centre = self.observed + doubt / 2
        reach = math.sqrt(doubt * (max(0, self.observed * (1 - self.observed)) + doubt / 4))
        return max(0, (centre - reach) / (1 + doubt)), min(1, (centre + reach) / (1 + doubt))


class Predicted(NamedTuple):
    comparison: Comparison
    labels: dict[str, list[str]]  # by heading, for each output
    pooling: str
    pools: list[Pool]
    pooled_with: dict[int, int]  # for the place of each output in a pool, that of the pool's first
    outcome: str  # the change that the pools are of
    outcomes: list[str]  # the commonest changes, if many inputs share them
    left_out: int

    def r_squared(self, *, weighted: bool = False) -> float | None:
        """Square the correlation of the pools' observed and predicted shares, if it has one."""
        if len(self.pools) < 3:
            return None
        _, observed, predicted, tokens, _ = zip(*self.pools, strict=True)
        spread = np.cov(observed, predicted, ddof=0, aweights=tokens if weighted else None)
        return (
            float(spread[0, 1] ** 2 / spread.diagonal().prod()) if spread.diagonal().min() > _FLAT else None
        )


def change_in(output: Output) -> str:
    """Name what an output does to its input, such as “∅ → nak”. That tells like outputs of unlike inputs."""
    input, form = (each.translate(_UNPRONOUNCED) for each in (output.input, output.form))
    start = shared_start(input, form)
    end = shared_start(input[start:][::-1], form[start:][::-1])
    before, after = (each[start : len(each) - end] for each in (input, form))
    return f"{before or '∅'} → {after or '∅'}" if before or after else FAITHFUL


def predict(document: OtDocument, grammar: Grammar) -> Predicted:
    """Apply a grammar as the project's study says."""
    document.require_definitions()
    document.require_parallel()
    plan, data = document.study, on_new_data(document, grammar)
    if not data.constraints or not data.problem.sources:
        raise InputError("there are no tableaux to apply the grammar to")
    comparison = compare(data.problem, grammar, plan.temperature)
    outputs = comparison.outputs
    of_rows = cache(partial(labels_of, data))
    labels = {
        name: [of_rows(each.tableau, name)[each.rows[0]] for each in outputs] for name in data.label_names
    }
    heard = {
        at: change_in(each) for at, each in enumerate(outputs) if each.observed is not None and each.rows
    }
    shared = Counter(heard.values()).most_common(_MOST_OUTCOMES)
    outcomes = [change for change, count in shared if count > 1]
    outcome = plan.outcome or _suitable_outcome(outputs, heard, outcomes)
    if outcome != EVERY_OUTCOME and outcome not in heard.values():
        known = itemised([EVERY_OUTCOME, *outcomes])
        raise InputError(f"no output has the change {quoted(outcome)}; choose from {known}")
    shown = {at: change for at, change in heard.items() if outcome in (EVERY_OUTCOME, change)}
    tokens = np.bincount([each.tableau for each in outputs], [each.frequency for each in outputs]).tolist()
    pooling = plan.pooling or _suitable_pooling(data, tokens)
    if pooling not in (NO_POOLING, PROFILE):
        pooling = find_label(data, pooling, (NO_POOLING, PROFILE))
    groups: dict[Hashable, list[int]] = defaultdict(list)
    key_of = _keys(data, outputs, pooling, labels.get(pooling, []), shown)
    for at in shown:
        groups[key_of(at)].append(at)
    pools = [_pooled(key, places, outputs, tokens) for key, places in groups.items()]
    firsts = {at: places[0] for places in groups.values() for at in places}
    return Predicted(comparison, labels, pooling, pools, firsts, outcome, outcomes, data.problem.left_out)


def _suitable_outcome(outputs: Sequence[Output], changes: dict[int, str], commonest: Sequence[str]) -> str:
    """If every input has the same two outcomes, each point would have a mirror image, inflating r²."""
    inputs = Counter(outputs[at].tableau for at in changes)
    if set(inputs.values()) != {2}:
        return EVERY_OUTCOME
    for outcome in sorted(commonest, key=lambda each: each == FAITHFUL):
        if sorted(outputs[at].tableau for at, change in changes.items() if change == outcome) == list(inputs):
            return outcome
    return EVERY_OUTCOME


def _suitable_pooling(data: OtDocument, tokens: Sequence[float]) -> str:
    heard = [at for at, each in enumerate(tokens) if each]
    if data.system or not heard or median(tokens[at] for at in heard) >= _FEW_TOKENS:
        return NO_POOLING
    return PROFILE if len({_profile(data.tableaux[at]) for at in heard}) < len(heard) else NO_POOLING


def _profile(tableau: TypedTableau) -> Hashable:
    """Tableaux have one profile if their candidates have the same marks, in whatever order."""
    return tuple(sorted(map(tuple, tableau.violations.tolist())))


def _keys(
    data: OtDocument, outputs: Sequence[Output], pooling: str, labels: Sequence[str], changes: dict[int, str]
) -> Callable[[int], Hashable]:
    """Make the function that tells, by its place, which pool an output is in. A text is the pool's name."""
    if pooling == NO_POOLING:
        return lambda at: at
    if pooling == PROFILE:
        if data.system:
            raise InputError("only typed tableaux can be pooled by violation profile")
        profiles: dict[Hashable, int] = {}
        kinds = [profiles.setdefault(_profile(each), len(profiles)) for each in data.tableaux]
        return lambda at: (
            kinds[outputs[at].tableau],
            tuple(data.tableaux[outputs[at].tableau].violations[outputs[at].rows[0]].tolist()),
        )
    # A label that is the same throughout each tableau, such as the speaker, would pool to 100%.
    in_tableaux = {(each.tableau, label) for each, label in zip(outputs, labels, strict=True)}
    if len(in_tableaux) > len(data.tableaux) or len(set(changes.values())) == 1:
        return lambda at: labels[at]
    return lambda at: f"{labels[at]}: {changes[at]}"


def _pooled(key: Hashable, places: list[int], outputs: Sequence[Output], tokens: Sequence[float]) -> Pool:
    members = [outputs[at] for at in places]
    total = sum(tokens[tableau] for tableau in {each.tableau for each in members})
    name = key if isinstance(key, str) else members[0].form + (" etc." if members[1:] else "")
    expected = sum(each.predicted * tokens[each.tableau] for each in members)
    return Pool(name, sum(each.frequency for each in members) / total, expected / total, total, places[0])
