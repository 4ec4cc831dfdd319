import pytest

from tests.core.ot.weighted.tables import counted
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.weighted.frequencies import compare


def test_every_candidate_of_every_input_is_predicted():
    document = counted("A B C", [(0, [0, 0, 0])], [(4, [0, 0, 1]), (0, [0, 1, 0]), (0, [1, 0, 0])])
    found = compare(document.problem, Ranking(Hierarchy((0, 1, 1))))
    assert [each[1:] for each in found.outputs] == [
        ("out1a", 0, None, 1, 0, (0,)),
        ("out2a", 4, 1, 0.5, 1, (0,)),
        ("out2b", 0, 0, 0.5, 1, (1,)),
        ("out2c", 0, 0, 0, 1, (2,)),
    ]
    assert found.right == 0.5


def test_overt_forms_add_up_their_parses():
    document = counted("A B", [(9, [1, 0], "x"), (1, [0, 0], "y"), (0, [0, 1], "x")], hidden=True)
    x, y = compare(document.problem, Weights((0, 0), "maxent")).outputs
    assert (x.form, x.rows, x.observed, x.predicted) == ("x", (0, 2), 0.9, pytest.approx(2 / 3))
    assert (y.form, y.predicted) == ("y", pytest.approx(1 / 3))
