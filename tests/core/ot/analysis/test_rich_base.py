from dataclasses import replace

import pytest

from workbench.core.errors import InputError
from workbench.core.ot.analysis.rich_base import inventory, optimise_lexicon
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.notation import read_ranking
from workbench.core.ot.tableau import TypedTableau

CV = OtDocument.generated("cv-syllables")
ONLY_CV = Ranking(read_ranking("Onset >> NoCoda >> FillNuc >> Parse >> FillOns", CV.constraints))


def stored(document, grammar, heard, longest=4):
    return [each.mapped.input for each in optimise_lexicon(document, grammar, heard, longest) if each.stored]


def test_the_ranking_alone_sets_the_inventory():
    found = inventory(CV, ONLY_CV, 3)
    assert list(found) == ["∅", ".CV.", ".CV.CV.", ".CV.CV.CV."]
    assert sum(map(len, found.values())) == 2 + 4 + 8
    faithful = Ranking(read_ranking("Parse, FillNuc, FillOns >> Onset >> NoCoda", CV.constraints))
    assert {".V.", ".VC.", ".CV.", ".CVC."} <= set(inventory(CV, faithful, 3))


def test_without_alternations_the_stored_input_is_the_form_itself():
    sources = optimise_lexicon(CV, ONLY_CV, "CVCV", 4)
    assert (sources[0].mapped.input, sources[0].stored) == ("CVCV", True)
    assert "VCVC" in [each.mapped.input for each in sources if not each.stored]
    assert stored(CV, ONLY_CV, "CV" * 10, longest=2) == ["CV" * 10]
    assert stored(CV, Weights((9, 9, 2, 4, 1), "hg"), ".CV.") == ["CV"]


def test_a_form_that_the_grammar_never_produces_has_no_input():
    assert optimise_lexicon(CV, ONLY_CV, "CVC", 5) == []


def test_stress_is_not_stored():
    document = OtDocument.generated("metrical-stress")
    initial = Ranking(read_ranking("FtNonfinal >> AllFeetLeft >> Parse", document.constraints))
    assert stored(document, initial, "[L1 H L]") == ["L H L"]
    assert stored(document, initial, "L H1 L") == []


def test_a_table_uses_its_own_inputs():
    tableaux = (
        TypedTableau.of("tag", ["tag", "tak"], [[1, 0], [0, 1]]),
        TypedTableau.of("tak", ["tag", "tak"], [[1, 1], [0, 0]]),
    )
    document = OtDocument(constraints=(Constraint("*VoicedCoda"), Constraint("Ident")), tableaux=tableaux)
    devoicing = Ranking(read_ranking("*VoicedCoda >> Ident", document.constraints))
    assert list(inventory(document, devoicing, 1)) == ["tak"]
    assert stored(document, devoicing, "tak") == ["tak"]
    assert stored(replace(document, tableaux=tableaux[:1]), devoicing, "tak") == ["tag"]


def test_too_many_inputs_are_refused():
    with pytest.raises(InputError, match="shorter length"):
        inventory(CV, ONLY_CV, 40)
