"""Data that an Optimality Theory grammar is applied to, and does not learn from."""

from dataclasses import replace
from pathlib import Path

from workbench import formats
from workbench.core.document import About, AnyDocument, Settings
from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.document import OtDocument
from workbench.core.ot.statistics.predicting import column_of, on_new_data
from workbench.core.ot.study_plan import NO_STUDY
from workbench.core.wording import listed
from workbench.formats.choices import NO_CHOICES, Choices
from workbench.project.ot_edits import with_definitions, with_phonology_of, with_study


def needs_candidates(document: OtDocument, path: Path, choices: Choices = NO_CHOICES) -> bool:
    """Say whether a file is to be read onto the project, since it brings no marks that could be used."""
    return formats.has_only_forms(path, choices) or bool(document.system)


def with_new_data(document: OtDocument, path: Path, choices: Choices) -> formats.Imported:
    onto = needs_candidates(document, path, choices)
    read = formats.with_data(document, path, choices) if onto else formats.open_file(path, choices)
    with blamed_on(path):
        return applied_to(document, read, path.name)


def applied_to(document: OtDocument, read: formats.Imported, name: str) -> formats.Imported:
    """Keep what was read as the project's new data. A constraint with a pattern needs no column there."""
    data, notes = _only_data(read.document, name), read.notes
    if not document.system:
        used = {column_of(data, each) for each in document.constraints}
        if spare := [each.name for at, each in enumerate(data.constraints) if at not in used]:
            notes += (f"The grammar has no use for {listed(spare)}.",)
        if counting := [
            each for each in document.constraints if each.pattern and column_of(data, each) is None
        ]:
            data = with_definitions(with_phonology_of(data, document), counting)
    changed = with_study(document, new_data=data, pooling="", outcome="")
    on_new_data(changed, document.grammar)  # This refuses data that lack a constraint.
    return formats.Imported(changed, notes)


def _only_data(read: AnyDocument, name: str) -> OtDocument:
    if not isinstance(read, OtDocument):
        raise InputError("these are sentences, and the grammar is applied to tableaux or forms")
    unlearned = replace(read, settings=Settings(), start=None, learned=None, position=0, lesson=())
    return replace(unlearned, about=About(name), experiment=None, study=NO_STUDY)
