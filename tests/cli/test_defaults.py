"""What the commands answer when no option is given, and the options that give the published behaviour."""

import pytest

BOUNDED = "\t\t\tA\tB\nx\ta\t\t3\t\n\tb\t\t\t3\n\tc\t\t1\t1\n"
FIXED = (
    'format = 1\nkind = "ot"\n[ot]\nfixed = [[1, 2]]\ntableaux = """\nx\na\t\t1\t0 2 0\nb\t\t0\t1 0 0\n"""\n'
    + "".join(f'[[ot.constraints]]\nname = "{name}"\n' for name in "ABC")
)


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


def test_evaluate_gives_what_wins_under_some_ordering_unless_marks_are_pooled(workbench, saved):
    file = saved("bounded.txt", BOUNDED)
    [optimum] = workbench("evaluate", file, "--json")["optima"]
    assert (optimum["form"], optimum["ties"], optimum["undecided"]) == ("a", ["b"], True)
    assert "Undecided" in workbench("evaluate", file)
    [pooled] = workbench("evaluate", file, "--pooled", "--json")["optima"]
    assert (pooled["form"], pooled["ties"]) == ("c", [])


def test_convert_pools_marks_only_on_request(workbench, saved, tmp_path):
    def hands(*options):
        workbench("convert", saved("bounded.txt", BOUNDED), tmp_path / "out.html", *options)
        return (tmp_path / "out.html").read_text("utf-8").count(">☞")

    assert (hands(), hands("--pooled")) == (2, 1)


def test_evaluate_takes_weights(workbench, saved):
    file = saved("bounded.txt", BOUNDED)
    winners = [
        workbench("evaluate", file, "--weights", weights, "--json")["optima"][0]["form"]
        for weights in ("A=1, B=1.5", "A=1, B=2.5", "A=1")
    ]
    assert winners == ["c", "a", "b"]
    assert "Z" in workbench("evaluate", file, "--weights", "Z=1", status=2)


def test_a_partial_ranking_is_completed_by_the_fixed_ones_and_may_not_contradict_them(
    workbench, saved, tmp_path
):
    file = saved("fixed.toml", FIXED)
    assert workbench("evaluate", file, "--ranking", "B", "--json")["optima"][0]["form"] == "a"
    for command in (
        ("evaluate", file, "--ranking"),
        ("convert", file, tmp_path / "out.tex", "--ranking"),
        ("learn", file, "--start"),
    ):
        assert "fixed" in workbench(*command, "B >> A", status=2)


def test_priors_with_no_header_need_their_tool_named(workbench, saved):
    learn = ("learn", saved("one.txt", "\t\t\tA\nin\tx\t10\t\n\ty\t\t1\n"), "--learner", "maxent", "--json")
    data = ("--data", saved("priors.txt", "A\t0\t8\n"))
    assert "--priors maxent.ot or --priors grammar-tool" in workbench(*learn, *data, status=2)
    for tool, sigma in [("maxent.ot", 8), ("grammar-tool", 2)]:
        expected = workbench(*learn, "--set", f"sigma={sigma}")["weights"]
        assert workbench(*learn, *data, "--priors", tool)["weights"] == pytest.approx(expected)


def test_the_english_lexicon_is_lent_only_on_request(workbench, saved):
    learn = ("learn", saved("heard.txt", "John kissed Mary.\nMary kissed the boy.\n" * 5), "--json")
    assert not workbench(*learn)["rules"]
    assert workbench(*learn, "--lexicon", "english")["converged"]


def test_thousands_of_constraints_are_analysed_and_too_many_weights_are_refused(workbench, saved):
    names = "\t".join(f"C{each}" for each in range(3000))
    rows = ["x\ta\t2\t" + "\t".join("01" * 1500), "\tb\t1\t" + "\t".join("10" * 1500)]
    file = saved("wide.txt", "\n".join([f"\t\t\t{names}", *rows]))
    analysis = workbench("analyse", file, "--json")
    assert (len(analysis["unnecessary"]), len(analysis["removable_together"])) == (3000, 2999)
    languages = workbench("typology", file, "--json")["languages"]
    assert [each["rankings"] for each in languages] == [None, None]  # Each would have over 9,000 digits.
    assert "2 languages" in workbench("typology", file)
    assert "the limit is 1,000" in workbench("learn", file, "--learner", "maxent", status=2)
