"""Small projects of paradigms for tests."""

from dataclasses import replace

from workbench import api
from workbench.core.ot.defining import defined
from workbench.core.ot.document import OtDocument
from workbench.core.ot.paradigms.table import Morpheme, Paradigm, Paradigms

# Each paradigm is its forms with bars between them, and a stem is named by its place.
DEVOICING = "rat|rada rat|rata lop|loba sup|supa nos|noza les|lesa tak|taɡa sok|soka dom|doma bal|bala"


def paradigms(text, constraints=(), **options):
    rows = [each.split("|") for each in text.split()] if isinstance(text, str) else text
    table = Paradigms(
        tuple(Morpheme(f"c{each + 1}") for each in range(len(rows[0]))),
        tuple(Paradigm(Morpheme(f"s{place}"), tuple(each)) for place, each in enumerate(rows, 1)),
    )
    project = OtDocument.generated("words", options, paradigms=table)
    return replace(project, constraints=tuple(map(defined, constraints)))


def pinning(project, **forms):
    def pinned(morpheme):
        return Morpheme(morpheme.name, forms[morpheme.name], True) if morpheme.name in forms else morpheme

    table = project.paradigms
    rows = tuple(each._replace(stem=pinned(each.stem)) for each in table.rows)
    return replace(project, paradigms=Paradigms(tuple(map(pinned, table.affixes)), rows))


def learned(project, learner=None, **options):
    """Return the report, with the lexicon as a string too."""
    report = api.learn(project, learner, options=options).report
    return {**report, "forms": " ".join(each["underlying"] for each in report["lexicon"])}
