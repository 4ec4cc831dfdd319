"""The commands on words, and on tables whose constraints have definitions."""

import math
from unicodedata import normalize

import pytest

from workbench import api
from workbench.core.ot.learners import learners

EXAMPLES = ["final-devoicing", "nasal-assimilation", "epenthesis", "vowel-harmony"]
GERMAN = "input\toutput\nrad\trat\nrad+ə\tradə\nrat+ə\tratə\ntag\ttak\ntag+ə\ttagə\n"
CON = "Final\t*[-son,+voice]#\nMax\nDep\nIdent(voice)\n"


@pytest.fixture
def files(tmp_path):
    def written(pairs=GERMAN, con=CON):
        (tmp_path / "pairs.tsv").write_text(pairs, "utf-8")
        (tmp_path / "constraints.txt").write_text(con, "utf-8")
        return tmp_path / "pairs.tsv", "--constraints", tmp_path / "constraints.txt"

    return written


def first_fault(arguments):
    return next(
        each.message
        for each in api.load(arguments[0], constraints=arguments[2]).faults()
        if each.sheet == "inputs"
    )


def test_a_ranking_is_learned_saved_and_applied_to_new_words(workbench, files, tmp_path):
    report = workbench("learn", *files(), "--save", tmp_path / "german.toml", "--json")
    assert report["converged"] and report["strata"] == [["Final", "Max", "Dep"], ["Ident(voice)"]]
    assert report["constraints"][0] == {"name": "Final", "definition": "*[-son,+voice]#", "found": False}
    [optimum] = workbench("evaluate", tmp_path / "german.toml", "--input", "ʒard", "--json")["optima"]
    assert (optimum["form"], optimum["violations"], optimum["ties"]) == ("ʒart", [0, 0, 0, 1], [])


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("learner", learners())
def test_every_learner_learns_every_example(example, learner):
    project = api.load(example)
    assert not project.faults() and not project.grammar.gives_winners(project.problem)
    learned, report = api.learn(project, learner)
    assert report["converged"]
    said = [each["overt"] for each in api.evaluate(learned, pooled=learner == "rip-cd")]
    assert said == [each.form for each in project.entries]


@pytest.mark.parametrize(
    "con",
    [
        "\ufeff# German\r\nname\tdefinition\r\n\r\nFinal\t*[-son,+voice]#\r\nMax\r\nDep\r\nIdent(voice)",
        "Final: *[−son, +voi]#\nMax\nDep\nIdent(voice)\t\n",
        "Final   *FinalVoice\nMax\nDep\nIdent(voice)\n",
    ],
)
def test_files_as_people_type_them(workbench, files, con):
    pairs = normalize("NFD", GERMAN).replace("\t", ",").replace("rad+ə", "/rad-ə/").replace("tagə", "[taɡə]")
    assert workbench("learn", *files(pairs, con), "--json")["strata"] == [
        ["Final", "Max", "Dep"],
        ["Ident(voice)"],
    ]


def test_a_winner_that_a_forgotten_candidate_bounds_is_found_out(workbench, files):
    report = workbench("learn", *files("input\toutput\nbad\tpat\n"), "--json")
    assert not report["converged"]
    assert report["conflict"] == [{"input": "bad", "winner": "pat", "loser": "bat"}]


def test_a_tie_is_never_a_success(workbench, files):
    command = "learn", *files("input\toutput\nkat\tkata\nki\tki\n", "*C#\nMax\nDep\n"), "--json"
    assert workbench(*command)["converged"]
    report = workbench(*command, "--system", "insert=a,i")
    assert not report["converged"] and "Nothing decides between kata and kati" in report["message"]
    assert report["ties"] == [{"input": "kat", "winner": "kata", "loser": "kati"}]


def test_a_form_that_gen_does_not_build_is_never_a_success(workbench, files):
    arguments = files(con="*[-son,+voice]#\nMax\n")
    assert "d would have to become t, and no Ident names voice" in first_fault(arguments)
    report = workbench("learn", *arguments, "--json")
    assert not report["converged"] and report["beyond_gen"][0] == {"input": "rad", "form": "rat"}


def test_an_unknown_symbol_names_its_word_and_the_rest_are_kept(workbench, files):
    arguments = files(GERMAN + "baQ\tbaQ\n")
    assert "Row 6: “baQ”: “Q” is not in the feature table" in first_fault(arguments)
    report = workbench("learn", *arguments, "--json")
    assert report["converged"] and report["left_out"] == 1


def test_other_parses_are_tried_before_no_ranking_is_said_to_fit(workbench, files):
    # If the b of abra were a coda, as is plainest, it would have to devoice as that of abta does.
    pairs = "input\toutput\nab\tap\nabra\tabra\nabta\tapta\nba\tba\n"
    report = workbench(
        "learn", *files(pairs, "*VoicedCoda\nOnset\n*Complex\nOnsetRise\nIdent(voice)\n"), "--json"
    )
    assert report["converged"] and "was given others" in report["message"]
    assert "*Complex" in report["strata"][-1]


def test_data_that_show_syllables_are_held_to_them(workbench, files):
    con = "Onset\nNoCoda\n*Complex\n"
    for output, lower in (("a.pra", "*Complex"), ("ap.ra", "NoCoda")):
        report = workbench("learn", *files(f"input\toutput\napra\t{output}\n", con), "--json")
        assert report["converged"] and lower in report["strata"][1]


@pytest.mark.parametrize(
    ("input", "con", "output"),
    [
        ("aska", "*sk\nMax\nLinearity\n", "aksa"),
        ("pa+i", "*VV\nMax\nIdent(+low)\nIdent(-high)\nUniformity\nIdent(low,high,front)\n", "pa"),
    ],
)
def test_metathesis_and_coalescence(workbench, files, input, con, output):
    arguments = files(f"input\toutput\n{input}\t{output}\n", con)
    [optimum] = workbench("evaluate", *arguments, "--ranking", " >> ".join(con.split()), "--json")["optima"]
    assert optimum["form"] == output and optimum["violations"][:2] == [0, 0]


def test_a_table_of_the_user_s_own_with_spaces_between_segments(workbench, files, tmp_path):
    (table := tmp_path / "features.txt").write_text("\tsyl\tvoice\nB\t-\t+\nP\t-\t-\nIH\t+\t+\n")
    arguments = (
        *files("input\toutput\nB IH B\tB IH P\n", "*[+voi,-syl]#\nIdent(voice)\n"),
        "--features",
        table,
    )
    workbench("learn", *arguments, "--save", tmp_path / "own.toml")
    [optimum] = workbench("evaluate", tmp_path / "own.toml", "--input", "IH B B", "--json")["optima"]
    assert optimum["form"] == "IH B P"


def test_variation_is_fitted_by_maxent_over_all_of_gen(workbench, files):
    pairs = "input\toutput\tfrequency\npast\tpast\t30\npast\tpas\t70\n"
    report = workbench("learn", *files(pairs, "*CC#\nMax\nMax(V)\nMax / #_\nContiguity\n"), "--json")
    cluster, deletion = report["weights"]["*CC#"], report["weights"]["Max"]
    # Beside past and pas, the likeliest candidate is pa, which deletes twice.
    odds = [math.exp(-cluster), math.exp(-deletion), math.exp(-2 * deletion)]
    assert report["learner"] == "maxent" and odds[0] / odds[1] == pytest.approx(30 / 70, rel=0.01)
    assert report["log_likelihood"] == pytest.approx(
        30 * math.log(odds[0] / sum(odds)) + 70 * math.log(odds[1] / sum(odds)), abs=0.01
    )


def test_basic_cv_theory_from_words(workbench, files):
    arguments = files("input\toutput\nCV\tCV\n", "Onset\nNoCoda\nMax\nDep(V)\nDep(C)\n")
    found = workbench("typology", *arguments, "--longest", 3, "--theory", "hg", "--json")
    assert (found["ot_languages"], len(found["languages"])) == (12, 23)


def test_a_language_of_the_typology_becomes_a_project_with_the_same_gen(workbench, tmp_path):
    for number in range(1, len(workbench("typology", "epenthesis", "--json")["languages"]) + 1):
        workbench("typology", "epenthesis", "--target", number, tmp_path / "target.toml")
        target = api.load(tmp_path / "target.toml")
        assert target.words.con.blueprint.operations == api.load("epenthesis").words.con.blueprint.operations
        report = api.learn(target).report
        assert report["converged"] or report["ties"]


def test_sets_of_constraints_are_compared_by_what_is_heard(workbench):
    sets = "--compare", "Onset, NoCoda, *Complex, Max, Dep", "--compare", "Max, Dep"
    [shared] = workbench("typology", "epenthesis", *sets, "--json")["both"]
    assert shared["outputs"][0][0].replace(".", "") == "ʔilkhin"


def test_an_experiment_on_sampled_languages(workbench):
    runs = workbench("sweep", "final-devoicing", "--sample", 4, "--learner", "rcd", "--jobs", 1, "--json")[
        "runs"
    ]
    assert len(runs) == 4 and all(each["converged"] or each["ties"] for each in runs)


@pytest.mark.parametrize("name", ["out.txt", "out.xlsx", "out.OTGrammar"])
def test_an_exported_table_requires_what_all_of_gen_does(workbench, tmp_path, name):
    workbench("convert", "vowel-harmony", tmp_path / name)
    data = ["--data", tmp_path / "out.PairDistribution"] if name.endswith("Grammar") else []
    table, words = (
        workbench("analyse", *each, "--json") for each in ([tmp_path / name, *data], ["vowel-harmony"])
    )
    assert table["rankings"] == words["rankings"]


def test_convert_takes_a_file_of_constraints_and_the_columns_to_print(workbench, files, tmp_path):
    workbench("convert", *files(), tmp_path / "out.html", "--learn", "--constraints", "Final, Ident(voice)")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "Ident(voice)</th>" in page and "Max</th>" not in page and ">rad<" in page


@pytest.mark.parametrize(
    ("con", "options", "cause"),
    [
        ("Max\nFinal\t*[+vioce]#\n", [], "constraints.txt: line 2, Final: “*[+«vioce»]#”, at character 4"),
        ("Max\nMax\n", [], "line 2: “Max” is on line 1 too"),
        ("Max\nFar\t*r[][][][][][][][][]t\n", [], "line 2, Far: following it takes more than 300 states"),
        (
            "".join(f"*{each}[][][][][][]{each}\n" for each in "radtəgk"),
            [],
            "more than 50,000 states together",
        ),
        (CON, ["--system", "insert=Q"], "insert: “Q” is not in the feature table"),
    ],
)
def test_refusals(workbench, files, con, options, cause):
    assert cause in workbench("learn", *files(con=con), *options, status=2)


TABLE = (
    "input\tcandidate\tfrequency\tFinal\tMax\tIdent(voice)\n"
    "bad\tpat\t1\t\t\t2\n\tbad\t\t1\t\t\n\tba\t\t\t1\t\n"
    "dab\tdap\t1\t\t\t1\n\tdab\t\t2\t\t\n"
)


def test_a_table_is_checked_and_put_right(workbench, files, tmp_path):
    arguments = files(TABLE, "Final\t*[-son,+voice]#\n")
    found = workbench("check", *arguments, "--save", tmp_path / "right.toml", "--json")
    assert found == api.check(api.load(arguments[0]), arguments[2])
    assert found["miscounted"] == [
        {"input": "dab", "form": "dab", "constraint": "Final", "typed": 2, "counted": 1}
    ]
    assert [(each["winner"], each["form"], each["bounds"]) for each in found["forgotten"]] == [
        ("pat", "bat", True),
        ("dap", "da", False),
    ]
    again = workbench("check", tmp_path / "right.toml", "--json")
    assert again["miscounted"] == again["forgotten"] == []
    assert not workbench("learn", tmp_path / "right.toml", "--json")["converged"]


def test_a_table_is_checked_as_far_as_its_constraints_are_defined(workbench, files):
    found = workbench("check", files(TABLE)[0], "--json")
    assert found["undefined"] == ["Final"] and found["forgotten"] == []
    assert "to search for forgotten candidates, define Final" in found["message"]
