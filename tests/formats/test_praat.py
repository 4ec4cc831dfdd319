import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from tests.formats import samples
from tests.formats.samples import DEVOICING, NAMES, contents
from workbench.core.errors import InputError
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.document import OtDocument
from workbench.core.ot.evaluation.pooling import optima
from workbench.core.ot.grammars.ranking import Ranking
from workbench.core.ot.grammars.weights import Weights
from workbench.core.ot.hierarchy import Hierarchy
from workbench.core.ot.source import Listed
from workbench.core.ot.tableau import TypedTableau
from workbench.formats import export, open_file, open_text, with_data
from workbench.formats.choices import Choices, doubts_in
from workbench.formats.sources import Pasted


@pytest.fixture
def praat(tmp_path):
    if not (program := shutil.which("praat_nogui") or shutil.which("praat")):
        pytest.skip("Praat is not installed")

    def run(script):
        (tmp_path / "script.praat").write_text(script, encoding="utf-8")
        command = [program, "--run", "--no-pref-files", "script.praat"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=60)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run


def test_values_are_a_stream_and_codes_become_symbols():
    for text in (samples.PRAAT, samples.PRAAT.replace("\n   candidate", " candidate").replace("\n", "\r")):
        document = open_text(text).document
        assert [each.name for each in document.constraints] == NAMES
        assert contents(document) == [
            (input, [(form, 0, marks) for form, _, marks in rows]) for input, rows in DEVOICING
        ]
        assert (document.start.values, document.fixed) == ((105, 90, 100.5), ((2, 1),))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3 constraints", "2 constraints", "declares 2 constraints but lists 3"),
        ("2 tableaus", "3 tableaus", "declares 3 tableaux but lists 2"),
        ('"bed" 3', '"bed" 4', "line 16: “bed” declares 4 candidates but lists 3"),
        ('"bed" 3', '"bed" 2', "line 19: .* more candidates than it declares"),
        ('"be" 0 0 1', '"be" 0 1', "line 19: “be” has 2 marks for 3 constraints"),
        ('"be" 0 0 1', '"be" 0 0 1x', "line 19, mark 3: “1x”"),
        ('"be" 0', '"be 0', "quotation mark is missing"),
        ("   3 2", "   3 4", "does not name two of the 3"),
        ("OTGrammar 2", "OTMulti 2", "holds “OTMulti”"),
    ],
)
def test_a_slip_in_editing_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        open_text(samples.PRAAT.replace(old, new))


def test_reading_stops_at_the_declared_count_and_says_so():
    document, notes = open_text(samples.PAIRS.replace("3 pairs", "1 pairs"))
    assert len(document.tableaux) == 1
    assert any("declares 1 pair but lists 3" in note for note in notes)


@pytest.mark.parametrize("kind", ["ranking", "strata", "hg"])
def test_praat_picks_our_winners(praat, tmp_path, kind):
    random = np.random.default_rng(1)
    forms = ['"ʃa', "a\\b", "=la !", "ŋə→", "<C>"]
    tableaux = tuple(TypedTableau.of(f"ɪn {at}", forms, random.integers(-1, 4, (5, 8))) for at in range(60))
    grammar = {
        "ranking": Ranking(Hierarchy(tuple(random.permutation(8).tolist()))),
        "strata": Ranking(Hierarchy((1, 0, 0, 2, 1, 2, 3, 3))),
        "hg": Weights(tuple(random.uniform(0, 9, 8).tolist()), "hg"),
    }[kind]
    constraints = tuple(Constraint(f'*"ð" {at}') for at in range(8))
    export(OtDocument(constraints=constraints, tableaux=tableaux, start=grammar), tmp_path / "g.OTGrammar")
    winners = praat(
        'Read from file: "g.OTGrammar"\nfor t to 60\nw = Get winner: t\nappendInfoLine: w - 1\nendfor\n'
    )
    for tableau, winner in zip(tableaux, map(int, winners), strict=True):
        assert winner in grammar.evaluate(Listed(constraints, tableau), pool=True).optimal


def test_praat_learns_from_our_pairs_and_we_read_what_it_saves(praat, tmp_path):
    document = replace(open_text(samples.OTSOFT.replace("bét", "bɛt")).document, fixed=((2, 1),))
    export(document, tmp_path / "g.OTGrammar")
    said = praat(
        'g = Read from file: "g.OTGrammar"\np = Read from file: "g.PairDistribution"\nplusObject: g\n'
        'Learn: 2, "symmetric all", 1, 2000, 0.1, 2, 0.1, "yes", 1\n'
        "selectObject: g, p\nright = Get fraction correct: 0, 100\nappendInfoLine: right\n"
        'selectObject: g\nSave as text file: "saved.txt"\n'
        'selectObject: p\nSave as short text file: "pairs.txt"\n'
    )
    assert said == ["1"]
    assert (tmp_path / "saved.txt").read_bytes().startswith(b"\xfe\xff")
    saved = with_data(open_file(tmp_path / "saved.txt").document, tmp_path / "pairs.txt").document
    assert (contents(saved), saved.fixed) == (contents(document), document.fixed)
    assert not saved.problem.wrong(saved.start.hierarchy)


def test_praat_interprets_our_overt_forms(praat, tmp_path):
    document = replace(open_text(samples.OVERT).document, start=Ranking(Hierarchy(tuple(range(12)))))
    export(document, tmp_path / "g.OTGrammar")
    *_, parse, first = praat(
        'Read from file: "g.OTGrammar"\np$ = Get interpretive parse: "[L H1 L]"\nappendInfoLine: p$\n'
        'Read from file: "g.Distributions"\nl$ = Get row label: 1\nappendInfoLine: l$\n'
    )
    tableau = document.problem.tableaux[1]
    [best] = optima(tableau.violations, document.start.hierarchy, tableau.parses["L H1 L"])
    assert f"/{tableau.forms[best]}/" in parse
    assert first == "[L1 L]"
    back = with_data(open_file(tmp_path / "g.OTGrammar").document, tmp_path / "g.Distributions").document
    assert [each[2:] for each in back.problem.data] == [each[2:] for each in document.problem.data]


def test_praat_learns_from_our_overt_forms_and_is_given_no_pairs_that_it_cannot_use(praat, tmp_path):
    document = open_text(samples.OVERT).document
    export(document, tmp_path / "g.OTGrammar")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["g.Distributions", "g.OTGrammar"]
    with pytest.raises(InputError, match="Learn from partial outputs"):
        export(document, tmp_path / "g.PairDistribution")
    right = praat(
        "random_initializeWithSeedUnsafelyButPredictably (1)\n"
        'g = Read from file: "g.OTGrammar"\nd = Read from file: "g.Distributions"\nplusObject: g\n'
        'Learn from partial outputs: 1, 2, "symmetric all", 1, 2000, 0.1, 2, 0.1, "yes", 1, 0\n'
        "selectObject: g, d\nright = Get fraction correct: 1, 0, 100\nappendInfoLine: right\n"
    )
    assert right == ["1"]


def grammar_file(*, second='"B" 90 90 1', candidates=('"p\\sw" 1 0', '"pa" 0 1'), first='"A" 100 100 1'):
    head = 'File type = "ooTextFile"\nObject class = "OTGrammar 2"\n<OptimalityTheory>\n0\n2 constraints\n'
    return head + "\n".join([first, second, "0 fixed rankings", "1 tableaus", '"p\\sw" 2', *candidates, ""])


@pytest.mark.parametrize(("rival", "forms"), [("pa", ("pə", "pa")), ("pə", ("p\\sw", "pə"))])
def test_backslash_codes_survive_a_round_trip_through_a_project(praat, tmp_path, rival, forms):
    pairs = tmp_path / "own.PairDistribution"
    pairs.write_text('"ooTextFile"\n"PairDistribution"\n1\n"p\\sw" "p\\sw" 1\n')
    document = open_text(grammar_file(candidates=('"p\\sw" 0 1', f'"{rival}" 1 0'))).document
    assert document.tableaux[0].forms == forms
    assert with_data(document, pairs).document.tableaux[0].frequencies.tolist() == [1, 0]
    export(document, tmp_path / "saved.toml")
    export(open_file(tmp_path / "saved.toml").document, tmp_path / "g.OTGrammar")
    right = praat(
        'g = Read from file: "g.OTGrammar"\np = Read from file: "own.PairDistribution"\nplusObject: g\n'
        "right = Get fraction correct: 0, 10\nappendInfoLine: right\n"
    )
    assert right == ["1"]


def test_disharmonies_rank_where_the_values_do_not(praat, tmp_path):
    (path := tmp_path / "g.OTGrammar").write_text(grammar_file(first='"A" 100 90 1', second='"B" 100 110 1'))
    document, notes = open_file(path)
    assert document.grammar.hierarchy.strata == ((1,), (0,)) and "disharmonies give the ranking" in " ".join(
        notes
    )
    assert praat('Read from file: "g.OTGrammar"\nw = Get winner: 1\nappendInfoLine: w\n') == ["1"]
    assert "disharmonies" in " ".join(open_text(grammar_file(second='"B" 99 101 1')).notes)


def test_a_collection_in_the_short_form_pairs_each_grammar_with_its_own_data():
    grammar = '"OTGrammar 2"\n"{}"\n<OptimalityTheory>\n0\n1\n"A" 1 1 1\n0\n1\n"x" 2\n"a" 1\n"b" 0\n'
    pairs = '"PairDistribution"\n"{}"\n1\n"x"\n"{}"\n1\n'
    objects = (
        grammar.format("one") + grammar.format("two") + pairs.format("two", "b") + pairs.format("one", "a")
    )
    text = Pasted(f'File type = "ooTextFile"\nObject class = "Collection"\n\n4\n{objects}')
    document, notes = open_file(text)
    assert document.problem.data[0].form == "a" and "not “OTGrammar two”" in doubts_in(notes)[0]
    assert open_file(text, Choices(sheet="OTGrammar two")).document.problem.data[0].form == "b"
