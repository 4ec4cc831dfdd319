import pytest

from tests.formats import samples
from tests.formats.samples import DEVOICING, contents
from workbench.core.errors import InputError
from workbench.core.ot.document import OtDocument
from workbench.formats import is_companion, languages, open_file, open_text, with_data
from workbench.formats.choices import Ambiguous, Choices

TWO = "language,input,overt\nfirst,L L,L1 L\nsecond,L L,L L1\n,L H,L H1\n"


@pytest.fixture
def file(tmp_path):
    def write(text, name="data.txt"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def stress():
    return OtDocument.generated("metrical-stress")


def heard(document):
    return [
        (document.problem.tableaux[each.tableau].input, each.form, each.frequency)
        for each in document.problem.data
    ]


@pytest.mark.parametrize(
    "text",
    [
        samples.OVERT,
        "Overt;Gloss;Input;Freq\n[L1 L];dog;|L L|;3\n[L H1 L];cat;|L H L|;1\n",
        "[L1 L]\t\n[L H1 L]\n[L1 L]\n[L1 L]\n",
        "L L\tL1 L\t3\nL H L\tL H1 L\t1\n",
        "L1 L,3\nL H1 L,1\n",
        '"ooTextFile"\n"Distributions"\n1 "a" 2\n"[L1 L]" 3\n"[L H1 L]" 1\n',
        '"ooTextFile"\n"Strings"\n4\n"L1 L"\n"L1 L"\n"L H1 L"\n"L1 L"\n',
    ],
)
def test_overt_forms_join_a_generated_system_or_find_it(stress, file, text):
    for document in (with_data(stress, file(text)).document, open_file(file(text)).document):
        assert (document.system, document.hidden) == ("metrical-stress", True)
        assert heard(document) == [("L L", "L1 L", 3), ("L H L", "L H1 L", 1)]


def test_full_parses_are_not_hidden(stress, file):
    document = with_data(stress, file("input,output\nL H L,L (H1 L)\n")).document
    assert (document.hidden, heard(document)) == (False, [("L H L", "L (H1 L)", 1)])


def test_a_form_that_no_candidate_has_is_named_and_the_rest_kept(stress, file):
    document, notes = with_data(stress, file(samples.OVERT + "L L\tL1 L1\t1\n"))
    assert len(document.problem.data) == 2
    assert notes[1].startswith("Left out row 4")
    with pytest.raises(InputError, match=r"data\.txt: none of the data fit the grammar; row 2"):
        with_data(open_text(samples.OTSOFT).document, file(samples.OVERT))


def test_several_languages_must_be_chosen_among(stress, file):
    with pytest.raises(InputError, match=r"2 languages \(first, second\)"):
        with_data(stress, file(TWO))
    assert heard(with_data(stress, file(TWO), Choices(language="second")).document) == [
        ("L L", "L L1", 1),
        ("L H", "L H1", 1),
    ]
    assert [len(each.document.entries) for each in languages(stress, file(TWO)).values()] == [1, 2]
    assert "This is the first" in open_file(file(TWO)).notes[-1]


@pytest.mark.parametrize(
    "text", [samples.PAIRS, "input,output\nbed,bét\n/abd/,[apt]\n", "bét\napt\n", samples.FRAME]
)
def test_winners_join_a_praat_grammar(file, text):
    document = with_data(open_text(samples.PRAAT).document, file(text)).document
    assert (contents(document), document.hidden) == (DEVOICING, False)


@pytest.mark.parametrize("text", [samples.SUITE_DATA, "input,overt,frequency\nL L,L1 L,5\n"])
def test_candidates_with_one_name_are_parses_of_an_overt_form(file, text):
    document = with_data(open_text(samples.SUITE_GRAMMAR).document, file(text)).document
    assert [(each.parses, each.frequency) for each in document.problem.data] == [((0, 1), 5)]
    assert document.start.hierarchy.strata == ((1,), (0,))


def test_a_sibling_grammar_is_mentioned_and_not_loaded(file):
    file(samples.PRAAT, "dutch.OTGrammar")
    document, notes = open_file(path := file(samples.PAIRS, "dutch.PairDistribution"))
    assert not document.constraints
    assert "dutch.OTGrammar" in notes[-1]
    assert is_companion(path) and not is_companion(path.with_suffix(".OTGrammar"))


def test_a_priori_rows_dominate_columns_in_any_order(file):
    document = open_text(samples.OTSOFT).document
    assert with_data(document, file(samples.APRIORI)).document.fixed == ((0, 1), (2, 1))
    assert with_data(document, file("\tMax\tId\nMax\t\tx\nId\n")).document.fixed == ((2, 1),)
    with pytest.raises(InputError, match="circle"):
        with_data(document, file("\tMax\tId\nMax\t\t1\nId\t1\n"))
    with pytest.raises(InputError, match="there is no constraint “Dep”"):
        with_data(document, file("\tMax\tDep\nMax\t\t1\nDep\n"))


@pytest.mark.parametrize(
    ("header", "tool", "sigmas"),
    [
        ("Constraint\tMu\tSigma\n", "", [4, 100, 9]),
        ("Constraint\tMu\tSigma squared\n", "", [2, 10, 3]),
        ("", "maxent.ot", [4, 100, 9]),
        ("", "grammar-tool", [2**0.5, 50**0.5, 4.5**0.5]),
    ],
)
def test_the_header_or_the_user_says_what_a_priors_third_column_is(file, header, tool, sigmas):
    document = open_text(samples.OTSOFT).document
    constraints = with_data(
        document, file(header + samples.PRIORS), Choices(priors=tool)
    ).document.constraints
    assert [each.mu for each in constraints] == [2, 0, 0.5]
    assert [each.sigma for each in constraints] == pytest.approx(sigmas)


def test_priors_with_no_header_are_not_guessed_at(file):
    with pytest.raises(Ambiguous, match=r"maxent\.ot, or 2σ², as in the MaxEnt Grammar Tool"):
        with_data(open_text(samples.OTSOFT).document, file(samples.PRIORS))


@pytest.mark.parametrize(
    "text",
    [
        "Well, the dog barks.\nYes, it does, Mary.\n",
        "The dog barks.\n",
        "Well, it barks.\nIt barks.\n",
        "It barks.\n" * 70 + "Yes, it does.\n",
    ],
)
def test_sentences_become_a_parsifal_project(file, text):
    assert [each.text for each in open_file(file(text)).document.training] == text.splitlines()
