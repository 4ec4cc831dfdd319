from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.ot.systems import table
from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.patterns import Pattern, count_marks

CLASSES = (("V", "a aː e i o u"), ("C", "ptkbdgn"), ("Voiced", "b, d, g, d͡ʒ"))


@pytest.mark.parametrize(
    ("pattern", "form", "marks"),
    [
        ("VV", "aia", 2),
        ("V V", "taːi", 1),
        ("C#", "tak", 1),
        ("C#", "tak nat", 2),
        ("C#", "[tak]", 1),
        ("C#", "/.tak./ (nat)", 2),
        ("C#", "[tak.ta]", 0),
        ("#C", "[.ta.] [ˈna]", 2),
        ("#C", "a.ˈta", 0),
        ("C#V", "[tak] [a]", 1),
        (r"(#|\.)C", "[.ta.ka.]", 2),
        ("#V", "ata", 1),
        ("#V", "tata", 0),
        ("Voiced#", "bad͡ʒ", 1),
        ("Voiced", "bada", 2),
        (r"C(\.|#)", "tak.tan", 2),
        ("é", "te\u0301", 1),
        ("[ptk]n", "akna", 1),
        ("[12]#", "L2 L (H1 L) (H2)", 1),
        ("[12]#", "L2 L H1 L", 0),
        (r"#\(", "(L1 L) (L2 L)", 1),
        (r"\(H[12] L\)", "(H2 L) L (H1 L)", 2),
        (r"[12]\s.2", "L1 L2 L2", 2),
        ("C#", "t a k a t", 1),
        ("C#", "t a k # t a t", 2),
        ("K#", "B AE K IH NG", 0),
        ("[nŋ][pb]", "an.pa", 1),
        ("[nŋ][pb]", "an+pa an-ˈpa (an)(ba) an=pa", 4),
        ("[nŋ][pb]", "an pa", 0),
        ("[nŋ][pb] as written", "an.pa anpa", 1),
        (r"n\+p", "an+pa anpa an.pa", 1),
        (r"CC\.", "ak.ta.nk.", 1),
        ("[a-z]p(?=a)", "an-p-a", 1),
    ],
)
def test_a_mark_for_each_match(pattern, form, marks):
    assert count_marks(pattern, CLASSES, [form]) == [marks]


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(VV", "malformed"),
        ("[Vx]", "cannot stand inside"),
        ("((a{99}){99}){99}", "at most"),
        (r"(a|aa|\w)+\1\d", "too long"),
    ],
)
def test_a_bad_pattern_is_explained(pattern, cause):
    with pytest.raises(InputError, match=cause):
        count_marks(pattern, CLASSES, ["a" * 80])


def test_a_pattern_that_matches_nothing_is_listed_as_a_problem():
    constraints = (Constraint("NoHiatus", pattern="VV"), Constraint("NoCoda", pattern="C#"))
    document = replace(table("AB", [[0, 0], [0, 1]]), constraints=constraints)
    [fault] = document.faults()
    assert "NoHiatus matches no candidate" in fault.message


PARTS = ["V", "C", "#", r"\.", r"\(", "[12]", "C+", "V?", "(V|CC)", "(?!V)", "(?=CV)", "^", "$", "[^a]", ".*"]


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(PARTS), min_size=1, max_size=3), st.lists(st.text("at.", max_size=3), max_size=4)
)
def test_a_word_read_in_pieces_gets_the_marks_of_the_whole(parts, pieces):
    pattern, pending, total = Pattern("".join(parts), CLASSES), "", 0
    for place, piece in enumerate([*pieces, "a"]):
        pending, marks = pattern.read_on(pending, piece, last=place == len(pieces))
        total += marks
    assert [total] == pattern.marks(["".join(pieces) + "a"])
