"""A Praat collection: several objects saved in one file."""

import re

from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.formats.data import Data
from workbench.formats.praat.objects import read_praat
from workbench.formats.results import Imported
from workbench.formats.summary import NO_WINNERS

_COLLECTION = re.compile(r'"ooTextFile[^"]*"\s*(?:Object class = )?"Collection"')
# The short form labels nothing, so there an object is known by its class, on a line of its own.
_OBJECT = re.compile(
    r'^[ \t]*(?:item \[\d+\]:\s*class = "([^"\n]+)"'
    r'|"((?:OTGrammar|OTMulti|PairDistribution|Distributions|Strings)(?: \d)?)")'
    r'[ \t]*\n\s*+(?:name = )?"(.*)"',
    re.MULTILINE,
)
_DATA = ("PairDistribution", "Distributions", "Strings")


def objects_in(text: str) -> dict[str, str]:
    """Each object as a file of its own, under the name that Praat lists. Its lines keep their numbers."""
    if not _COLLECTION.search(text[:2000]):
        return {}
    starts, objects = list(_OBJECT.finditer(text)), dict[str, str]()
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), len(text)], strict=False):
        kind = start[1] or start[2]
        name = f"{kind.partition(' ')[0]} {start[3]}"
        name += f" ({len(objects) + 1})" if name in objects else ""
        above = "\n" * text.count("\n", 0, start.end())
        objects[name] = f'"ooTextFile" "{kind}" {above}{text[start.end() : end]}'
    if not objects:
        raise InputError("this Praat collection holds no grammar and no data")
    return objects


def read_collection(objects: dict[str, str], chosen: str) -> Imported | Data:
    """The chosen object. A grammar gets the data that have its name, or else the first that there are."""
    contents = read_praat(objects[chosen])
    namesakes = (f"{kind} {chosen.partition(' ')[2]}" for kind in _DATA)
    data = [name for name in (*namesakes, *objects) if name in objects and name.startswith(_DATA)]
    if isinstance(contents, Data) or not data:
        return contents
    heard = read_praat(objects[data[0]])
    assert isinstance(contents.document, OtDocument) and isinstance(heard, Data)
    notes = [note for note in contents.notes if note != NO_WINNERS]
    try:
        document, more = heard.chosen("").onto(contents.document)
    except InputError as error:
        return Imported(contents.document, (*contents.notes, f"{data[0]} was not used: {error}."))
    return Imported(document, (*notes, f"The collection’s {data[0]} gives the winners.", *more))
