"""Stratal OT against brute force, and on Canadian raising."""

from itertools import permutations, product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.core.ot.brute_force import refinements
from tests.core.ot.derivations import plainly
from tests.core.ot.words import TABLE, words
from workbench import api
from workbench.core.errors import InputError

MARKEDNESS = ["*[-son,+voice]#", "*CC", "*V[-voice]V", "*m", "*i(C)a", "Agree(voice) in [-son]", "*#V"]
FAITHFULNESS = ["Max", "Ident(voice)", "Ident(high)", "Ident(son) in [+son]"]


@given(st.randoms(use_true_random=True))
def test_the_learner_finds_levels_just_when_there_are_some_and_they_differ_by_the_least(chance):
    names = (*chance.sample(MARKEDNESS, 2), *chance.sample(FAITHFULNESS, 2))
    inputs = list({"".join(chance.choices("pbmaai", k=3)): None for _ in range(4)})
    grammars = list(product(permutations(range(4)), repeat=2))
    languages = {each: [plainly.stratal(input, names, each) for input in inputs] for each in grammars}
    # Grammars whose levels must differ are rare, so each language is as likely as any other.
    heard = chance.choice(sorted({tuple(map(min, each)) for each in languages.values()}))
    if chance.random() < 0.3:
        heard = (min(languages[chance.choice(grammars)][0]), *heard[1:])
    assume("∅" not in heard)
    fitting = {each for each in grammars if languages[each] == [{form} for form in heard]}
    learned, report = api.learn(words(zip(inputs, heard, strict=True), names, TABLE, stratal=True))
    assert report["converged"] == bool(fitting) and not report["cut_short"]
    if fitting:
        assert set(product(*map(refinements, learned.grammar.hierarchies(2)))) <= fitting
        assert report["fewest_moves"] and len(report["moves"]) == min(
            plainly.moves(*each) for each in fitting
        )


def test_an_affix_of_the_word_level_comes_too_late_to_save_a_stem():
    project = words([["ab+a"], ["ab#a"], ["ab##a"]], ["*[-son,+voice]#", "Ident(voice)"], TABLE, stratal=True)

    def outputs(*levels):
        ranking = "; ".join("*[-son,+voice]# >> Ident(voice)" if each else "Ident(voice)" for each in levels)
        return [each["overt"] for each in api.evaluate(project, ranking)]

    assert outputs(True, False, False) == ["aba", "apa", "apa"]
    assert outputs(False, True, False) == ["aba", "aba", "apa"]
    assert outputs(False, False, True) == ["aba", "aba", "aba"]


def test_canadian_raising_needs_levels():
    project = api.load("canadian-raising")
    learned, report = api.learn(project)
    assert report["converged"] and report["fewest_moves"]
    assert sorted(each["constraint"] for each in report["moves"]) == ["Flap", "Raise"]
    tighter, tidier = api.evaluate(learned, inputs=["taɪt#ɚ", "taɪd#ɚ"])
    assert (tighter["derivation"], tidier["form"]) == (["taɪt#ɚ", "tʌɪt#ɚ", "tʌɪɾɚ"], "taɪɾɚ")
    for theory in ("parallel", "serial"):
        report = api.learn(project.under(theory)).report
        assert not report["converged"] and report["conflict"]


def test_the_ranking_arguments_name_their_levels():
    found = api.analyse(api.load("canadian-raising"))
    assert found["consistent"] and {"w": ["Raise (stem)"], "l": ["Ident(low) (stem)"]} in [
        {"w": each["w"], "l": [name]} for each in found["most_informative_basis"] for name in each["l"]
    ]


def test_what_needs_one_ranking_is_refused():
    with pytest.raises(InputError, match="Stratal OT has several"):
        api.typology(api.load("canadian-raising"))
