"""Reading a project's file again, without losing what has been done in the workbench since."""

from dataclasses import fields, replace

import numpy as np

from workbench.core.document import AnyDocument
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.tableau import TypedTableau, unless_blank
from workbench.formats import Imported
from workbench.formats.choices import doubts_in
from workbench.formats.families import with_families
from workbench.project.ot_edits import with_constraints, with_phonology_of, with_switched_off


def can_reload(old: AnyDocument, fresh: AnyDocument) -> bool:
    """A project cannot be reloaded from a file that now reads as another kind of project."""
    if isinstance(old, OtDocument) and isinstance(fresh, OtDocument):
        return (old.kind, old.system) == (fresh.kind, fresh.system)
    return old.kind == fresh.kind


def reloaded(old: AnyDocument, fresh: AnyDocument) -> AnyDocument:
    """The old project with what the file holds now."""
    about = replace(old.about, origin=fresh.about.origin)
    if old.kind == "phonotactics":
        return replace(_with_word_list(old, fresh), about=about)
    if isinstance(old, OtDocument) and isinstance(fresh, OtDocument):
        data = {name: getattr(fresh, name) for name in ("entries", "hidden", "left_out", "spellings")}
        data["paradigms"] = fresh.paradigms and fresh.paradigms.knowing(old.paradigms or fresh.paradigms)
        return replace(old if old.system else _with_tableaux(old, fresh), about=about, **data)
    from workbench.core.parsifal.document import ParsifalDocument

    assert isinstance(old, ParsifalDocument) and isinstance(fresh, ParsifalDocument)
    tests = tuple(dict.fromkeys((*old.tests, *fresh.tests)))
    training, lexicon = fresh.training or old.training, fresh.lexicon or old.lexicon
    treebank, pairs = fresh.treebank or old.treebank, fresh.pairs or old.pairs
    return replace(
        old, about=about, training=training, tests=tests, lexicon=lexicon, treebank=treebank, pairs=pairs
    )


def _with_word_list(old: AnyDocument, fresh: AnyDocument) -> AnyDocument:
    """The file holds either words or a grammar."""
    from workbench.core.ot.phonotactics.document import PhonotacticDocument
    from workbench.formats.word_lists import with_words

    assert isinstance(old, PhonotacticDocument) and isinstance(fresh, PhonotacticDocument)
    if fresh.entries:
        return with_words(old, fresh.entries)
    return replace(
        old, constraints=fresh.constraints, switched_off=(), start=fresh.start, learned=None, position=0
    )


def _with_tableaux(old: OtDocument, fresh: OtDocument) -> OtDocument:
    """Constraints are known by their names. Those that count their own marks need no column in the file."""
    fresh = with_switched_off(fresh, {each.constraint.name for each in old.switched_off})
    places = {each.name: place for place, each in enumerate(old.constraints)}
    sources = [places.pop(each.name, None) for each in fresh.constraints]
    guesses = with_families(
        [each.name for each in fresh.constraints], [each.short for each in fresh.constraints]
    )
    constraints = [
        each if source is None else _merged(old.constraints[source], each, guess)
        for each, guess, source in zip(fresh.constraints, guesses, sources, strict=True)
    ]
    counting = [place for place in places.values() if old.constraints[place].pattern]
    constraints += [old.constraints[place] for place in counting]
    kept = with_constraints(replace(old, tableaux=()), constraints, [*sources, *counting])
    read = with_constraints(
        with_phonology_of(fresh, old), constraints, [*range(len(sources)), *[None] * len(counting)]
    )
    if read.start is not None and read.start != kept.start:  # The sheet's weights have changed.
        kept = replace(kept, start=read.start, learned=None)
    tableaux = (
        tuple(_with_columns_off(each, old, fresh) for each in read.tableaux)
        if old.switched_off
        else read.tableaux
    )
    return replace(kept, tableaux=tableaux).with_fixed(tuple(dict.fromkeys((*kept.fixed, *read.fixed))))


def _with_columns_off(tableau: TypedTableau, old: OtDocument, fresh: OtDocument) -> TypedTableau:
    """Order the marks that are switched off as the old project does. One that the file lacks is blank."""
    in_file = [each.constraint.name for each in fresh.switched_off]
    columns = dict(zip(in_file, tableau.marks_switched_off(len(in_file)).T, strict=True))
    marks = [columns.get(each.constraint.name, np.zeros(len(tableau))) for each in old.switched_off]
    return replace(tableau, switched_off=unless_blank(np.column_stack(marks)))


def _merged(old: Constraint, fresh: Constraint, guess: Constraint) -> Constraint:
    """What the file says of a constraint comes first, and then what was set in the editor.

    `guess` is what its name alone suggests. The file is taken to have said only what differs from that.
    """
    stated = {each.name: getattr(fresh, each.name) for each in fields(fresh)}
    told = {name: value for name, value in stated.items() if value != getattr(guess, name)}
    return replace(old, **{"short": fresh.short or old.short, **told})


def with_doubts_accepted(imported: Imported, file: str) -> Imported:
    """Record the reader's guesses as accepted, so that reading the file again does not ask about them."""
    document, notes = imported
    if not (origin := document.about.origin) or origin.file != file:
        return imported
    origin = replace(origin, accepted=tuple(map(str, doubts_in(notes))))
    return Imported(replace(document, about=replace(document.about, origin=origin)), notes)
