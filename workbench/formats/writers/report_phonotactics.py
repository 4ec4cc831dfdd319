"""The parts of a report that are particular to a word list."""

from collections.abc import Iterator

from workbench.core.errors import InputError
from workbench.core.ot.phonotactics.document import PhonotacticDocument
from workbench.core.wording import counted
from workbench.formats.writers.report import Block, Figure, Title, listing
from workbench.render.phonotactics.grammar import constraints_table
from workbench.render.phonotactics.scores import tables
from workbench.render.scores import Scored

_MOST_ROWS = 1000


def data(document: PhonotacticDocument) -> Iterator[Block]:
    words, inventory = document.word_list, document.inventory
    yield f"{counted(len(words.words), 'different word')}, whose counts add up to {words.counts.sum():,.10g}."
    yield f"The segments are {inventory.listing(inventory.everything)}."
    unread = ((document.entries[row].form, cause) for row, cause in words.unread.items())
    yield from listing(["Left out", "Why"], unread, len(words.unread))


def _shown(table: Scored) -> Iterator[Block]:
    yield table.summary
    yield from listing(table.headings, table.rows, len(table.rows), _MOST_ROWS)
    if table.plot:
        yield Figure(table.plot.title, table.plot)


def findings(document: PhonotacticDocument) -> Iterator[Block]:
    if not document.constraints:
        return
    yield from _shown(constraints_table(document))
    if document.nonces:
        yield Title("Test words")
        try:
            yield from (block for each in tables(document) for block in _shown(each))
        except InputError as error:
            yield f"They were not scored: {error}."
