"""The [ot.study] part of a project file. Its new data are an [ot] part of their own."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import msgspec

from workbench.core.document import About
from workbench.core.errors import blamed_on
from workbench.core.ot.document import OtDocument
from workbench.core.ot.study_plan import NO_STUDY, Bootstrap, Criterion, NamedModel, StudyPlan, Validation

Table = dict[str, Any]


class StudyTable(msgspec.Struct, forbid_unknown_fields=True):
    models: tuple[NamedModel, ...] = ()
    search: Criterion | None = None
    validation: Validation | None = None
    bootstrap: Bootstrap | None = None
    temperature: float = 1.0
    pooling: str = ""
    outcome: str = ""
    new_data: Table | None = None
    new_data_name: str = ""


def dump_study(study: StudyPlan, dump_project: Callable[[OtDocument], Table]) -> Table:
    usual, own = asdict(NO_STUDY), asdict(replace(study, new_data=None))
    table = {key: value for key, value in own.items() if value != usual[key]}
    if data := study.new_data:
        table |= {"new_data_name": data.about.title, "new_data": dump_project(data)}
    return table


def load_study(saved: StudyTable | None, load_project: Callable[[Table], OtDocument]) -> StudyPlan:
    if saved is None:
        return NO_STUDY
    fields = msgspec.structs.asdict(saved)
    about = About(fields.pop("new_data_name"))
    if saved.new_data is not None:
        with blamed_on("new_data"):
            fields["new_data"] = replace(load_project(saved.new_data), about=about)
    return StudyPlan(**fields)
