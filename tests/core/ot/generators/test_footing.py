from workbench.core.ot.analysis.rich_base import optimise_lexicon
from workbench.core.ot.document import OtDocument
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.hierarchy import Hierarchy


def test_the_input_behind_a_stress_pattern_is_its_syllables():
    document = OtDocument.generated("footing")
    grammar = Ranking(Hierarchy.total(range(len(document.constraints))))
    [found] = optimise_lexicon(document, grammar, "SsSs", 3)
    assert (found.mapped.input, found.mapped.parse) == ("ssss", "TtTt")
