"""What `workbench show` and `workbench learn` print of a word list."""

from workbench.cli.common import print_json
from workbench.cli.results import text_of
from workbench.cli.tableaux import table_text
from workbench.core.ot.notation import write_number
from workbench.core.ot.phonotactics.document import PhonotacticDocument
from workbench.render.phonotactics.grammar import constraints_table


def print_constraints(document: PhonotacticDocument) -> None:
    if document.constraints:
        print(f"{text_of(constraints_table(document))}\n")


def show_words(document: PhonotacticDocument, as_json: bool) -> None:
    names, inventory = [each.name for each in document.constraints], document.inventory
    if as_json:
        words = [{"form": each.form, "frequency": each.frequency} for each in document.entries]
        shown = {"constraints": names, "segments": list(inventory.spellings), "words": words}
        print_json(shown | document.grammar.record(names))
        return
    print(f"Segments: {inventory.listing(inventory.everything)}\n")
    print_constraints(document)
    print(
        table_text(
            [["Word", "Count"], *([each.form, write_number(each.frequency)] for each in document.entries)]
        )
    )
