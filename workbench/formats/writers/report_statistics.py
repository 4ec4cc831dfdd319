"""The parts of a report that come from a study of variation."""

from collections.abc import Callable, Iterator

from workbench.core.errors import InputError
from workbench.core.ot.analysis.limits import finish
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.statistics.comparing import compare, drop_each, search
from workbench.core.ot.statistics.predicting import predict
from workbench.core.ot.statistics.study import models_of, whole_model
from workbench.core.ot.statistics.validating import validate
from workbench.core.ot.statistics.weighing import weigh
from workbench.core.ot.study_plan import Validation
from workbench.formats.writers.report import Block, Figure, Title, listing
from workbench.render.scores import Scored
from workbench.render.statistics.models import comparison_tables, dropping_table, search_table
from workbench.render.statistics.predictions import predictions_table
from workbench.render.statistics.validation import validation_table
from workbench.render.statistics.weights import weights_table

_MOST_ROWS = 5000  # of one table


def is_fitted(document: OtDocument) -> bool:
    """Say whether the grammar in force was learned by MaxEnt from the data as they are."""
    return document.position > 0 and document.learner_name == "maxent" and document.settings.trials is None


def statistics(document: OtDocument) -> Iterator[Block]:
    """Give the weights and predictions of a grammar that has them, and whatever else the study asks."""
    plan, whole, named = document.study, whole_model(document), models_of(document)
    parts: list[tuple[object, str, Callable[[], list[Scored]]]] = [
        (
            is_fitted(document) or plan.bootstrap,
            "Weights",
            lambda: [weights_table(finish(weigh(document, whole, plan.bootstrap)))],
        ),
        (plan.models, "Models", lambda: comparison_tables(finish(compare(document, named)))),
        (
            plan.models,
            "Dropping each constraint",
            lambda: [dropping_table(finish(drop_each(document, whole)))],
        ),
        (
            plan.search,
            "Best subsets",
            lambda: [search_table(finish(search(document, whole, plan.search or "bic")))],
        ),
        (
            plan.validation,
            "Cross-validation",
            lambda: [validation_table(finish(validate(document, named, plan.validation or Validation())))],
        ),
        (
            isinstance(document.grammar, Weights) or plan.new_data,
            "Predictions",
            lambda: [predictions_table(predict(document, document.grammar))],
        ),
    ]
    for wanted, title, work in parts:
        try:
            tables = work() if wanted else []
        except InputError as error:
            yield from (Title(title), f"There are no results here: {error}.")
        else:
            yield from (block for table in tables for block in _blocks(table))


def _blocks(table: Scored) -> Iterator[Block]:
    yield from (Title(table.title), table.summary)
    if table.plot:
        yield Figure(table.plot.title, table.plot)
    yield from listing(table.headings, table.rows, len(table.rows), _MOST_ROWS)
