"""Which sheets an Optimality Theory project has."""

from workbench.core.ot.document import OtDocument
from workbench.core.phonology.notation import is_definition
from workbench.project.sheets.base import Sheet
from workbench.project.sheets.ot import ClassesSheet, ConstraintsSheet, FixedSheet, InputsSheet, LeftOutSheet
from workbench.project.sheets.segments import SegmentsSheet
from workbench.project.sheets.tableaux import TableauxSheet
from workbench.project.sheets.words import DefinitionsSheet, WordsSheet


def sheet_types(document: OtDocument) -> list[type[Sheet[OtDocument]]]:
    sheets: list[type[Sheet[OtDocument]]]
    if document.paradigms:
        from workbench.project.sheets.paradigms import LexiconSheet, ParadigmsSheet

        sheets = [ParadigmsSheet, LexiconSheet, DefinitionsSheet, SegmentsSheet, FixedSheet, ClassesSheet]
    elif document.words:
        sheets = [WordsSheet, DefinitionsSheet, SegmentsSheet, FixedSheet, ClassesSheet]
    else:
        sheets = [
            InputsSheet if document.system else TableauxSheet,
            ConstraintsSheet,
            FixedSheet,
            ClassesSheet,
        ]
        if _reads_segments(document):
            sheets.append(SegmentsSheet)
    return [*sheets, LeftOutSheet] if document.left_out else sheets


def _reads_segments(document: OtDocument) -> bool:
    """A typed table has an inventory once it has a use for one."""
    defined = any(is_definition(each.pattern) for each in document.constraints if each.pattern)
    return not document.system and bool(defined or document.feature_table or document.segments)
