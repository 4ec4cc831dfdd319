"""Files that linguists have published, against the counts recorded with them."""

import csv
import re

import pytest

from tests.formats.samples import contents
from workbench.core.errors import InputError
from workbench.formats import open_file, with_data
from workbench.formats.choices import Choices

REFUSED = {
    "hu_500simuls_wts.txt": "no header",  # It holds sampled weights, and no tableau.
    "boersma-infant-binary.OTGrammar": "binary",
    "jou-ilokano-malformed.txt": "declares 9 .* lists 11",
}


def test_every_file_opens_with_its_counts(corpora):
    rows = csv.DictReader((corpora / "SOURCES.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t")
    checked = 0
    for row in (each for each in rows if re.match("ot/(?!typologies/)", each["file"])):
        if (path := corpora / row["file"]).name in REFUSED:
            with pytest.raises(InputError, match=REFUSED[path.name]):
                open_file(path)
            continue
        problem = open_file(path).document.problem
        assert problem.constraints or problem.tableaux
        if counts := re.match(r"(\d+) constraints, (\d+) .*?tableaux, (\d+) candidates", row["notes"]):
            found = len(problem.constraints), len(problem.tableaux), sum(map(len, problem.tableaux))
            assert found == tuple(map(int, counts.groups())), path.name
            checked += 1
    assert checked > 20


def test_twins_agree(corpora):
    grammar = open_file(corpora / "ot/praat/gouskova-chukchee.OTGrammar").document
    praat = with_data(grammar, corpora / "ot/praat/gouskova-chukchee.PairDistribution").document
    otsoft = open_file(corpora / "ot/otsoft/gouskova-chukchee.txt").document
    assert {input: sorted(rows) for input, rows in contents(praat)} == {
        input: sorted(rows) for input, rows in contents(otsoft)
    }


@pytest.mark.parametrize(
    "grammar", ["hss/ts2000-grammar.txt", "praat/jou-metrics-LARGE.txt", "hidden-csv/prickett-ts1.csv"]
)
@pytest.mark.parametrize("data", ["hss/ts1-dist.txt", "overt/jou-hypo01.txt", "stress/ts124.tsv"])
def test_each_tools_stress_data_fit_each_tools_grammar(corpora, grammar, data):
    document = open_file(corpora / "ot" / grammar).document
    document = with_data(
        document, corpora / "ot" / data, Choices(language="1" if "124" in data else "")
    ).document
    assert (document.hidden, len(document.problem.data)) == (True, 62)


@pytest.mark.parametrize(
    ("name", "count"), [("childes/Adam_Brown_eud_gold.conllu", 2000), ("colag/EngFrJapGerm.txt", 300)]
)
def test_corpora_open_as_parsifal_projects(corpora, name, count):
    assert len(open_file(corpora / "syntax" / name).document.training) > count
