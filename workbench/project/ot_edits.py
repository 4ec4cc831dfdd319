"""Changes to an Optimality Theory project that reach into several of its parts."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from workbench.core.errors import InputError
from workbench.core.options import Value
from workbench.core.ot.constraint import Constraint, find_constraint
from workbench.core.ot.document import NamedPair, OtDocument, SwitchedOff
from workbench.core.ot.fixed import bridged
from workbench.core.ot.generators.entries import written_out
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights, typed_weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.pairs import Pair
from workbench.core.ot.steps import Step
from workbench.core.ot.tableau import TypedTableau, unless_blank
from workbench.core.ot.theories import TITLES, theory_of, under
from workbench.core.ot.violations import Violations, as_violations
from workbench.formats.families import with_families

if TYPE_CHECKING:
    from workbench.core.ot.phonotactics.document import PhonotacticDocument
    from workbench.core.phonology.alphabet import Definitions
    from workbench.core.phonology.features import FeatureTable


def with_constraints(
    document: OtDocument, constraints: Sequence[Constraint], sources: Sequence[int | None]
) -> OtDocument:
    """Add, drop or change constraints. `sources` gives each one's old place, or None if it is new."""
    old = document.constraints
    renamed = {
        old[at].name: each.name for at, each in zip(sources, constraints, strict=True) if at is not None
    }
    changed = replace(document, constraints=tuple(constraints), study=document.study.renamed(renamed))
    if any(each.found for each in old) and not any(old[each].found for each in sources if each is not None):
        changed = replace(changed, found_options={})  # They went with the constraints that were found.
    if list(sources) != list(range(len(old))):
        place = {source: new for new, source in enumerate(sources)}
        kept = np.array([new for new, source in enumerate(sources) if source is not None], np.intp)
        origins = np.array([source for source in sources if source is not None], np.intp)

        def rearranged(marks: Violations) -> Violations:
            moved = np.zeros((len(marks), len(sources)), marks.dtype)
            moved[:, kept] = marks.take(origins, axis=1)
            return moved

        changed = replace(
            changed,
            tableaux=tuple(
                replace(
                    each,
                    violations=rearranged(each.violations),
                    typed=None if each.typed is None else rearranged(each.typed),
                )
                for each in document.tableaux
            ),
            fixed=tuple((place[high], place[low]) for high, low in bridged(document.fixed, place.keys())),
            start=document.start and document.start.rearranged(sources),
            learned=document.learned and document.learned.rearranged(sources),
        )
    before = ["" if source is None else old[source].pattern for source in sources]
    rewritten = [new for new, each in enumerate(constraints) if each.pattern != before[new]]
    gained = [new for new in rewritten if not before[new]]
    lost = [new for new in rewritten if not constraints[new].pattern]
    if gained or lost:
        changed = replace(changed, tableaux=tuple(_swapped(each, gained, lost) for each in changed.tableaux))
    return with_patterns_counted(changed, rewritten)


def _swapped(tableau: TypedTableau, gained: list[int], lost: list[int]) -> TypedTableau:
    """Typed marks are set aside when a constraint gains a pattern, and come back when it loses it."""
    marks, typed = tableau.violations.astype(np.float64), tableau.typed_marks.astype(np.float64)
    typed[:, gained] = marks[:, gained]
    marks[:, lost], typed[:, lost] = typed[:, lost], 0
    return replace(tableau, violations=as_violations(marks), typed=unless_blank(typed))


def with_new_constraint(document: OtDocument, name: str) -> OtDocument:
    listed = document.listed_constraints
    return with_listed_constraints(
        document, [*listed, (with_families([name])[0], True)], [*range(len(listed)), None]
    )


def with_listed_constraints(
    document: OtDocument, listed: Sequence[tuple[Constraint, bool]], sources: Sequence[int | None]
) -> OtDocument:
    """As `with_constraints`, but for the editor's list, in which each constraint is on or off."""
    before = document.listed_constraints
    if document.system or document.over_segments:
        for name, uses in Counter(each.name for each, _ in listed).items():
            if name and uses > 1:
                raise InputError(f"there is already a constraint called {name}")
    old_places = {row: place for place, row in enumerate(document.rows_on)}
    changed = with_constraints(
        document,
        [each for each, on in listed if on],
        [
            None if source is None else old_places.get(source)
            for source, (_, on) in zip(sources, listed, strict=True)
            if on
        ],
    )
    if not document.switched_off and all(on for _, on in listed):
        return changed
    # A constraint that is off stores its fixed rankings. Each holds again once both its constraints are on.
    renamed = {
        before[source][0].name: each.name
        for source, (each, _) in zip(sources, listed, strict=True)
        if source is not None
    }
    in_force = [
        (document.constraints[high].name, document.constraints[low].name) for high, low in document.fixed
    ]
    pairs = [
        (renamed[high], renamed[low])
        for high, low in dict.fromkeys(
            [*in_force, *(pair for off in document.switched_off for pair in off.fixed)]
        )
        if high in renamed and low in renamed
    ]
    off = [
        SwitchedOff(each, row, tuple(pair for pair in pairs if each.name in pair))
        for row, (each, on) in enumerate(listed)
        if not on
    ]
    places = {each.name: place for place, each in enumerate(changed.constraints)}
    returning = [(places[high], places[low]) for high, low in pairs if high in places and low in places]
    tableaux = _with_marks_kept(document, changed.tableaux, listed, sources)
    study = document.study.renamed(renamed)
    return replace(changed, switched_off=tuple(off), tableaux=tableaux, study=study).with_fixed(
        tuple(dict.fromkeys([*changed.fixed, *returning]))
    )


def _with_marks_kept(
    before: OtDocument,
    tableaux: Sequence[TypedTableau],
    listed: Sequence[tuple[Constraint, bool]],
    sources: Sequence[int | None],
) -> tuple[TypedTableau, ...]:
    """Put aside the typed marks of the constraints that are off, and give back those that are on again."""
    rows_on = before.rows_on
    rows_off = [row for row, (_, on) in enumerate(before.listed_constraints) if not on]
    new_row = len(before.listed_constraints)  # A new constraint takes its marks from a blank column.
    origins = [new_row if source is None else source for source in sources]
    now_on = [(each, origin) for (each, on), origin in zip(listed, origins, strict=True) if on]
    now_off = [origin for (_, on), origin in zip(listed, origins, strict=True) if not on]
    counting = [bool(each.pattern) for each in before.constraints]
    kept = []
    for old, new in zip(before.tableaux, tableaux, strict=True):
        typed_in = np.zeros((len(old), new_row + 1))
        typed_in[:, rows_on] = np.where(counting, old.typed_marks, old.violations)
        typed_in[:, rows_off] = old.marks_switched_off(len(rows_off))
        marks, typed = new.violations.astype(np.float64), new.typed_marks.astype(np.float64)
        for column, (constraint, origin) in enumerate(now_on):
            if origin in rows_off:
                (typed if constraint.pattern else marks)[:, column] = typed_in[:, origin]
        aside = unless_blank(typed_in[:, now_off])
        kept.append(
            replace(new, violations=as_violations(marks), typed=unless_blank(typed), switched_off=aside)
        )
    return tuple(kept)


def with_switched_off(document: OtDocument, names: Collection[str]) -> OtDocument:
    """Switch off the constraints with these names, and switch on all the others."""
    listed = [(each, each.name not in names) for each, _ in document.listed_constraints]
    return with_listed_constraints(document, listed, range(len(listed)))


def with_patterns_counted(document: OtDocument, among: Sequence[int] | None = None) -> OtDocument:
    """With fresh marks from these constraints' patterns, or from all. A bad pattern raises InputError.

    In a project of words a bad one is kept, and pointed at in the problems list.
    """
    if document.over_segments:
        return document
    if document.system:  # Its marks are counted as its tableaux are made, so this only checks the patterns.
        _spelled_marks(document, [each.pattern for each in document.constraints if each.pattern], [""])
        return document
    return replace(document, tableaux=recounted(document, document.tableaux, among))


def overwritten_marks(before: OtDocument, after: OtDocument) -> int:
    """How many typed marks a change of patterns replaces with different ones."""
    if len(before.constraints) != len(after.constraints):
        return 0
    changes = enumerate(zip(before.constraints, after.constraints, strict=True))
    typed_in = [
        column
        for column, (old, new) in changes
        if new.pattern
        and not old.pattern
        and any(each.violations[:, column].any() for each in before.tableaux)
    ]
    return sum(
        int(np.count_nonzero(old.violations[:, typed_in] != new.violations[:, typed_in]))
        for old, new in zip(before.tableaux if typed_in else (), after.tableaux, strict=False)
    )


def recounted(
    document: OtDocument, tableaux: Sequence[TypedTableau], among: Sequence[int] | None = None
) -> tuple[TypedTableau, ...]:
    """The tableaux with fresh marks from the constraints that have a pattern.

    A table's marks are stored, so that opening it never runs a pattern.
    """
    constraints = document.constraints
    patterns = {place: each.pattern for place, each in enumerate(constraints) if each.pattern}
    if not (wanted := [each for each in patterns if among is None or each in among]):
        return tuple(tableaux)
    from workbench.core.phonology.notation import is_definition

    rows = [(tableau.input, form) for tableau in tableaux for form in tableau.forms]
    # Definitions over segments share one parse of each candidate, so they are all counted together.
    defined = [each for each, pattern in patterns.items() if is_definition(pattern)]
    spelled = [each for each in wanted if each not in defined]
    columns = spelled
    marks = _spelled_marks(document, [patterns[each] for each in spelled], [form for _, form in rows])
    if len(spelled) < len(wanted):
        columns, marks = [*spelled, *defined], [*marks, *_defined_marks(document, defined, rows)]
    counts = np.array(marks).reshape(len(columns), len(rows)).T
    fresh, start = [], 0
    for tableau in tableaux:
        violations = tableau.violations.copy()
        violations[:, columns] = counts[start : start + len(tableau)]
        start += len(tableau)
        fresh.append(replace(tableau, violations=as_violations(violations)))
    return tuple(fresh)


def _spelled_marks(
    document: OtDocument, patterns: Sequence[str], forms: Sequence[str]
) -> list[Sequence[float]]:
    """Count the matches of patterns that look only at how a candidate is spelled, and not at features."""
    if not patterns:  # The library behind them takes time to load.
        return []
    from workbench.core.ot.patterns import count_marks

    return [count_marks(each, document.classes, forms) for each in patterns]


def _defined_marks(
    document: OtDocument, columns: Sequence[int], rows: Sequence[tuple[str, str]]
) -> list[Sequence[float]]:
    """A row that is not filled in yet has no marks."""
    from workbench.core.ot.generators.counting import MarkCounter

    counter = MarkCounter([document.constraints[each] for each in columns], document.material, rows)
    marks = [next(counter.parses(*row)).marks if row[1].strip() else (0,) * len(columns) for row in rows]
    return list(zip(*marks, strict=True)) or [()] * len(columns)


def with_system_options(document: OtDocument, options: Mapping[str, Value]) -> OtDocument:
    """A generator's options can change its constraints. Those that stay keep their rank and properties."""
    # To switch one theory on switches the other off.
    switched = {
        name: on for name, on in options.items() if name in TITLES and on != (name == document.theory)
    }
    if sum(map(bool, switched.values())) > 1:
        raise InputError("a project is either serial or stratal; choose one")
    if switched:
        document = document.under(theory_of(switched))
    options = under(theory_of(document.system_options), options)
    assert document.generator
    listed = document.listed_constraints
    own = {each.name: row for row, (each, _) in enumerate(listed) if document.generator.has_own(each)}
    added = [row for row in range(len(listed)) if row not in own.values()]
    fresh = OtDocument.generated(document.system, options).constraints
    records = [listed[own[each.name]] if each.name in own else (each, True) for each in fresh]
    records += [listed[row] for row in added]
    sources = [*(own.get(each.name) for each in fresh), *added]
    changed = replace(with_listed_constraints(document, records, sources), system_options=dict(options))
    if changed.words:
        changed.words.check_options()
    return changed


def as_explicit_table(document: OtDocument) -> OtDocument:
    """All of a generated system's candidates as ordinary rows. It raises InputError if they are too many."""
    assert document.generator
    document.require_parallel()
    if document.switched_off:
        raise InputError("switch every constraint on first, so that the table gets its marks")
    tableaux = written_out(document.generator, document.problem)
    unread = (document.entries[each.row] for each in document.faults() if each.sheet == "inputs")
    left_out = (*document.left_out, *unread)
    return replace(document, tableaux=tableaux, system="", system_options={}, entries=(), left_out=left_out)


def reranked(document: OtDocument, hierarchy: Hierarchy | None) -> OtDocument:
    """Where there are levels, they all get this hierarchy."""
    return with_ranking(document, Ranking(hierarchy) if hierarchy else None)


def with_ranking(document: OtDocument, start: Ranking | None) -> OtDocument:
    """A ranking set by hand is in force at once, and is where the next run starts."""
    for hierarchy, (high, low) in product(
        start.hierarchies(len(start.levels)) if start else (), document.fixed
    ):
        if hierarchy.levels[high] >= hierarchy.levels[low]:
            names = document.constraints[high].label, document.constraints[low].label
            raise InputError("{} is fixed above {}; change that under Fixed rankings".format(*names))
    return replace(document, start=start, learned=None, position=0)


def with_next_pair(document: OtDocument, played: Sequence[Step], pair: Pair) -> OtDocument:
    """Make this pair the next that Constraint Demotion takes. The lesson then ends with it."""
    document.job().require_structure()
    pairs = [step.pair for step in played if step.pair and not step.outcome]
    if document.learner_name != "cd" or len(played) != document.position or not played:
        document, pairs = replace(document, start=Ranking(document.grammar.hierarchy)), []
    lesson = tuple(NamedPair(**document.problem.describe(each)) for each in [*pairs, pair])
    return replace(document.with_settings(learner="cd", trials=None), lesson=lesson, learned=None, position=0)


def with_definitions(document: OtDocument, defined: Sequence[Constraint]) -> OtDocument:
    """Give their definitions to the constraints that have these names, and add any that are new."""
    listed = list(document.listed_constraints)
    sources: list[int | None] = list(range(len(listed)))
    for constraint in defined:
        try:
            row = find_constraint([each for each, _ in listed], constraint.name)
        except InputError:
            listed.append((constraint, True))
            sources.append(None)
        else:
            listed[row] = (
                replace(listed[row][0], pattern=constraint.pattern, family=constraint.family),
                listed[row][1],
            )
    return with_listed_constraints(document, listed, sources)


def with_segments(document: OtDocument, table: "FeatureTable | None", segments: "Definitions") -> OtDocument:
    """Change the feature table, or the segments that are defined beside it."""
    from workbench.core.phonology.alphabet import alphabet_of

    alphabet_of(table, segments)  # This refuses a definition that cannot be read.
    return with_patterns_counted(replace(document, feature_table=table, segments=segments))


def with_phonology_of(data: OtDocument, project: OtDocument) -> OtDocument:
    """Give data that were just read the project's classes, features and segments, which its patterns use."""
    return replace(
        data, classes=project.classes, feature_table=project.feature_table, segments=project.segments
    )


def with_feature_table(document: OtDocument, table: "FeatureTable | None") -> OtDocument:
    if document.kind == "phonotactics":
        from workbench.formats import word_lists

        return word_lists.with_feature_table(cast("PhonotacticDocument", document), table)
    return with_segments(document, table, document.segments)


def reweighted(document: OtDocument, weights: Weights) -> OtDocument:
    """Weights set by hand are in force at once, and are where the next run starts."""
    document.require_parallel()
    return replace(document, start=weights, learned=None, position=0)


def with_typed_weights(document: OtDocument, given: str | Path) -> OtDocument:
    """Put in force the weights of a text or a file."""
    from workbench.formats.weights import weights_of

    return reweighted(document, typed_weights(weights_of(given, document), document.grammar))


def with_study(document: OtDocument, **changes: Any) -> OtDocument:
    return replace(document, study=replace(document.study, **changes))
