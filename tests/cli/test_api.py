"""The functions give what the commands print."""

import pytest

from workbench import api


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        (["analyse", "subjects", "--ercs"], lambda project: api.analyse(project, ercs=True)),
        (["analyse", "ranking-paradox"], api.analyse),
        (["typology", "cv-syllables", "--longest", "3"], lambda project: api.typology(project, longest=3)),
        (
            ["typology", "cv-syllables", "--where", "VCVC=.V.CVC.", "--t-order"],
            lambda project: api.typology(project, where=["VCVC=.V.CVC."], t_order=True),
        ),
        (
            ["sweep", "subjects", "--sample", "2", "--learner", "edcd", "rcd", "--runs", "2", "--jobs", "1"],
            lambda project: api.sweep(project, learners=["edcd", "rcd"], sample=2, runs=2, jobs=1),
        ),
    ],
)
def test_a_function_returns_the_commands_json(workbench, arguments, call):
    assert call(api.load(arguments[1])) == workbench(*arguments, "--json")


def test_a_sweep_reads_its_languages_from_a_file(tmp_path):
    (path := tmp_path / "two.tsv").write_text("language\tovert\nleft\tL1 L\nright\tL L1\n")
    found = api.sweep(api.load("metrical-stress"), path, "idl", jobs=1)
    assert [(each["language"], each["learned"]) for each in found["runs"]] == [
        ("left", True),
        ("right", True),
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: api.analyse(api.load("english")), "this is a Parsifal project"),
        (lambda: api.typology(api.load("subjects"), where=["nothing"]), "is not INPUT=OUTPUT"),
        (lambda: api.sweep(api.load("subjects"), runs=0), "at least 1"),
        (lambda: api.sweep(api.load("subjects"), options={"nope": 1}), "there is no option"),
        (lambda: api.save(api.load("subjects"), "a.png"), "write them with `workbench convert`"),
    ],
)
def test_what_cannot_be_done_is_an_input_error(call, cause):
    with pytest.raises(api.InputError, match=cause):
        call()
