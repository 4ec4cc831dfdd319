"""A study of variation: reading the models and options that were asked for, and making its tables."""

from collections.abc import Mapping, Sequence

from workbench.api.analyses import Watcher
from workbench.api.learning import checked_options
from workbench.api.projects import as_ot
from workbench.core.document import AnyDocument
from workbench.core.errors import InputError, blamed_on
from workbench.core.options import Option, Value
from workbench.core.ot import study_plan
from workbench.core.ot.document import OtDocument
from workbench.core.ot.learners.maxent import LEARNER, MU, SIGMA
from workbench.core.ot.notation import read_strata
from workbench.core.ot.statistics import comparing
from workbench.core.ot.statistics.merging import merged
from workbench.core.ot.statistics.study import Model, as_named, model_of, models_of, whole_model
from workbench.core.ot.statistics.validating import validate
from workbench.core.ot.statistics.weighing import Weighed, weigh
from workbench.core.ot.study_plan import Bootstrap, Validation
from workbench.core.wording import quoted
from workbench.project.ot_edits import with_study
from workbench.render.scores import Scored
from workbench.render.statistics.models import CRITERIA, comparison_tables, dropping_table, search_table
from workbench.render.statistics.validation import validation_table

_FOLDS = Option("folds", "", "", 0, low=2, high=study_plan.MOST_FOLDS)
_RESAMPLES = Option("bootstrap", "", "", 0, low=study_plan.FEWEST_RESAMPLES, high=study_plan.MOST_RESAMPLES)


def prepared(
    project: AnyDocument, options: Mapping[str, Value] | None, seed: int | None = None
) -> OtDocument:
    """Give a project these options of MaxEnt, whichever learner it has chosen."""
    document = as_ot(project)
    given = checked_options(options or {}, LEARNER.options)
    seed = document.settings.seed if seed is None else seed
    return document.with_settings(options={**document.settings.options, **given}, seed=seed)


def model_named(document: OtDocument, text: str | None) -> Model:
    """Read the name of a saved model, or `A, B`, or `Name: A, B`. With no text, it has every constraint."""
    if text is None:
        return whole_model(document)
    try:
        return model_of(document.constraints, _columns(document, text))
    except InputError:
        if saved := [each for each in models_of(document) if each.name == text.strip()]:
            return saved[0]
        name, colon, listed = text.partition(": ")
        if not colon:
            raise
        return model_of(document.constraints, _columns(document, listed), name.strip())


def _columns(document: OtDocument, text: str) -> list[int]:
    with blamed_on("the model"):
        strata = read_strata(text, document.constraints)
        if strata[1:]:
            raise InputError(f"{quoted(text)} is a ranking; list the constraints as A, B, C")
    return strata[0] if strata else []


def models_named(document: OtDocument, texts: Sequence[str]) -> list[Model]:
    """With none named, these are the project's own."""
    texts = [texts] if isinstance(texts, str) else texts
    return [model_named(document, each) for each in texts] or models_of(document)


def with_models(document: OtDocument, texts: Sequence[str]) -> OtDocument:
    models = (as_named(document.constraints, each) for each in models_named(document, texts))
    return with_study(document, models=tuple(models))


def compared(
    documents: Mapping[str, OtDocument], texts: Sequence[str], drop: bool, search: str | None, finish: Watcher
) -> list[Scored]:
    """Each of several projects is a model. Dropping and searching start from the largest model."""
    if search is not None and search not in CRITERIA:
        raise InputError(f"there is no criterion {quoted(search)}; choose from {', '.join(CRITERIA)}")
    document, *others = documents.values()
    if others and texts:
        raise InputError("each file is a model already; give either several files or models of one")
    document, models = merged(documents) if others else (document, models_named(document, texts))
    largest = max(models, key=lambda each: len(each.columns))
    tables = [dropping_table(finish(comparing.drop_each(document, largest)))] if drop else []
    if search is not None:
        tables.append(search_table(finish(comparing.search(document, largest, search))))
    return [*tables, *comparison_tables(finish(comparing.compare(document, models)))]


def weighed(
    document: OtDocument, text: str | None, resamples: int | None, by: str | None, finish: Watcher
) -> Weighed:
    bootstrap = None
    if resamples is not None or by is not None:
        usual = Bootstrap()
        bootstrap = Bootstrap(
            by or usual.by, int(_RESAMPLES.read(usual.resamples if resamples is None else resamples))
        )
    found: Weighed = finish(weigh(document, model_named(document, text), bootstrap))
    return found


def validation_of(
    document: OtDocument,
    options: Mapping[str, Value],
    by: str | None,
    folds: int | None,
    sigmas: Sequence[Value],
    mus: Sequence[Value],
    learners: Sequence[str],
) -> Validation:
    """Whatever is not given is as the project's last cross-validation had it.

    A σ among the options that were given is one of those to try.
    """
    sigmas = [*sigmas, options[SIGMA.name]] if SIGMA.name in options else sigmas
    usual = document.study.validation or Validation()
    return Validation(
        by or usual.by,
        int(_FOLDS.read(usual.folds if folds is None else folds)),
        tuple(float(SIGMA.read(each)) for each in sigmas) or usual.sigmas,
        tuple(float(MU.read(each)) for each in mus) or usual.mus,
        tuple(learners) or usual.learners,
    )


def validated(document: OtDocument, texts: Sequence[str], plan: Validation, finish: Watcher) -> Scored:
    return validation_table(finish(validate(document, models_named(document, texts), plan)))
