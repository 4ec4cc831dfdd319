"""The project file: one UTF-8 TOML file that holds the data, the settings and what was learned."""

from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec
import rtoml

from workbench.core.document import About, AnyDocument, Kind, Settings
from workbench.core.errors import InputError, blamed_on
from workbench.formats.project_file.common import Bulk, Count, SettingsTable, checked
from workbench.formats.project_file.experiment import ExperimentTable, dump_experiment, load_experiment
from workbench.formats.project_file.migrations import migrated
from workbench.formats.text import decode, read_bytes

ENCODING = "utf-8"  # TOML allows no other
FORMAT = 7
_LONGEST_CAUSE = 300


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    kind: Kind
    position: Count = 0
    about: About = About()
    settings: SettingsTable = msgspec.field(default_factory=SettingsTable)
    ot: dict[str, Any] | None = None
    parsifal: dict[str, Any] | None = None
    phonotactics: dict[str, Any] | None = None
    experiment: ExperimentTable | None = None


def _part(kind: Kind) -> ModuleType:
    """Return the module for one kind of project. It is loaded only when a project of that kind is met."""
    return import_module(f"{__name__}.{kind}")


def _loaded(file: _File, body: dict[str, Any]) -> AnyDocument:
    """Load a project's own part, in today's terms."""
    document: AnyDocument = _part(file.kind).load(body)
    # Word lists came with format 6, and nothing about them has changed since.
    return document if file.kind == "phonotactics" else migrated(document, file.format)


def read(path: Path, encoding: str = "") -> AnyDocument:
    with blamed_on(path):
        return loads(decode(read_bytes(path), encoding or ENCODING)[0])


def loads(text: str) -> AnyDocument:
    try:
        # The standard library's reader takes gigabytes for a key of many dotted parts. This one refuses it.
        table = rtoml.loads(text)
    except ValueError as error:
        raise InputError(f"this project file is damaged: {str(error)[:_LONGEST_CAUSE]}") from None
    if "format" not in table:
        raise InputError("this is not a Grammar Workbench project: it has no format number")
    if isinstance(table["format"], int) and table["format"] > FORMAT:
        raise InputError(
            f"this project was saved by a newer Grammar Workbench, in format {table['format']}; "
            f"this one reads up to format {FORMAT}. Update the workbench to open it"
        )
    with blamed_on("this project file is damaged"):
        file = checked(table, _File)
        part = _part(file.kind)
        if (body := getattr(file, file.kind)) is None:
            raise InputError(f"it has no [{file.kind}] part")
        document = _with_settings(_loaded(file, body), file.settings)
        experiment = None
        if file.experiment and file.kind == "phonotactics":
            raise InputError("a word list has no experiment")
        if file.experiment:
            with blamed_on("experiment"):
                base = _with_settings(_loaded(file, file.experiment.project), file.experiment.settings)
                experiment = load_experiment(file.experiment, base, part)
    return replace(document, about=file.about, position=file.position, experiment=experiment)


def _with_settings(document: AnyDocument, saved: SettingsTable) -> AnyDocument:
    if saved.learner and saved.learner not in document.learners():
        raise InputError(f"there is no learner “{saved.learner}”")
    return replace(document, settings=Settings(**msgspec.structs.asdict(saved)))


def dumps(document: AnyDocument) -> str:
    import tomlkit

    kind = document.kind
    about = asdict(document.about) | {"notes": Bulk(document.about.notes) if document.about.notes else ""}
    head = {"format": FORMAT, "kind": kind, "position": document.position}
    body = {"about": about, "settings": asdict(document.settings), kind: _part(kind).dump(document)}
    if document.experiment:
        body["experiment"] = dump_experiment(document.experiment, _part(kind))
    return tomlkit.dumps(_for_toml(head | body))


def _for_toml(value: Any) -> Any:
    import tomlkit
    from tomlkit.exceptions import InvalidStringError
    from tomlkit.items import String, StringType, Trivia

    if isinstance(value, dict):
        return {key: _for_toml(each) for key, each in value.items() if each is not None and each != {}}
    if isinstance(value, list | tuple):
        return [_for_toml(each) for each in value]
    if isinstance(value, Bulk) and "\r" not in value:
        try:
            tomlkit.string(value, literal=True, multiline=True)
        except InvalidStringError:  # It holds ''' or a control character, and needs escapes.
            return str(value)
        # TOML drops a line break that follows the opening quotes.
        return String(StringType.MLL, value, "\n" + value, Trivia())
    return str(value) if isinstance(value, str) else value
