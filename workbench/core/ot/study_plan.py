"""What a project keeps of a study of variation: its questions. The answers are worked out again."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

if TYPE_CHECKING:
    from workbench.core.ot.document import OtDocument

# The units into which data are divided, besides the values of a label.
TOKEN, INPUT = "token", "input"
# The bootstrap can also simulate tokens, from the fitted model or from the grammar in force.
FROM_FIT, FROM_GRAMMAR = SIMULATIONS = ("fit", "grammar")
# What the points of a figure pool, besides the values of a label.
NO_POOLING, PROFILE = "none", "profile"
EVERY_OUTCOME = "all"
MOST_FOLDS, FEWEST_RESAMPLES, MOST_RESAMPLES = 1000, 40, 100_000
USUAL_SIGMAS = (0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0, 100.0)

Criterion = Literal["aic", "aicc", "bic"]


@dataclass(frozen=True)
class NamedModel:
    """Its constraints are known by name, so that one which is switched off returns to it."""

    constraints: tuple[str, ...]
    name: str = ""  # With none, it is named after its constraints.


@dataclass(frozen=True)
class Validation:
    by: str = TOKEN
    folds: Annotated[int, Meta(ge=2, le=MOST_FOLDS)] = 5
    sigmas: tuple[float, ...] = USUAL_SIGMAS  # With none, the project's own prior is used.
    mus: tuple[float, ...] = ()
    learners: tuple[str, ...] = ()  # besides MaxEnt


@dataclass(frozen=True)
class Bootstrap:
    by: str = TOKEN
    resamples: Annotated[int, Meta(ge=FEWEST_RESAMPLES, le=MOST_RESAMPLES)] = 1000


@dataclass(frozen=True)
class StudyPlan:
    models: tuple[NamedModel, ...] = ()
    search: Criterion | None = None  # by which the best subset of the constraints is sought
    validation: Validation | None = None
    bootstrap: Bootstrap | None = None
    # How the grammar in force is set beside data.
    new_data: "OtDocument | None" = None  # what it is applied to, in place of the project's own
    temperature: float = 1.0
    # If these two are empty, they are what suits the data.
    pooling: str = ""
    outcome: str = ""  # the change from input to output that the figure shows

    def renamed(self, names: Mapping[str, str]) -> "StudyPlan":
        """Follow a change to the names of some constraints."""
        if all(old == new for old, new in names.items()):
            return self
        models = tuple(
            replace(model, constraints=tuple(names.get(each, each) for each in model.constraints))
            for model in self.models
        )
        if data := self.new_data:
            constraints = (replace(each, name=names.get(each.name, each.name)) for each in data.constraints)
            data = replace(data, constraints=tuple(constraints))
        return replace(self, models=models, new_data=data)


NO_STUDY = StudyPlan()
