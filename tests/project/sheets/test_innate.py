from dataclasses import replace

import pytest
from msgspec.structs import replace as amended

from tests.syntax_samples import project
from workbench.core.errors import InputError
from workbench.core.parsifal.grammar.schemas import NEVER, Revisions, endowment
from workbench.project.sheets.innate import InnateSheet

GIVEN = endowment("careful")
PRICED = next(each for each in GIVEN.schemas if each.cost in GIVEN.costs)
DEFAULT = f"{GIVEN.costs[PRICED.cost].value:g}"


def typed(sheet, name, text, key="cost"):
    return InnateSheet(sheet.changed({sheet.texts("name").index(name): {key: text}}))


def cost(sheet, name):
    return sheet.text(sheet.texts("name").index(name), "cost")


def test_costs_come_first_and_then_schemas_and_constraints():
    sheet = InnateSheet(project())
    assert list(dict.fromkeys(sheet.texts("kind"))) == ["cost", "schema", "constraint"]
    assert all(sheet.texts("says")) and not sheet.has_box(0)
    assert cost(sheet, PRICED.name) == f"{DEFAULT} ({PRICED.cost})"


def test_a_schema_follows_its_named_cost_until_it_has_a_price_of_its_own():
    sheet = typed(InnateSheet(project()), PRICED.cost, "7,5")
    assert (cost(sheet, PRICED.cost), cost(sheet, PRICED.name)) == (
        f"7.5 (was {DEFAULT})",
        f"7.5 ({PRICED.cost})",
    )
    sheet = typed(sheet, PRICED.name, f"0 ({PRICED.cost})")
    assert cost(sheet, PRICED.name) == f"0 (was {PRICED.cost}, 7.5)"
    assert sum(map(sheet.stands_out, range(len(sheet)))) == 2
    assert typed(typed(sheet, PRICED.name, ""), PRICED.cost, DEFAULT).document == project()


def test_what_is_forbidden_can_be_given_a_price_and_forbidden_again():
    name = next(each.name for each in GIVEN.schemas if each.cost == NEVER)
    sheet = typed(InnateSheet(project()), name, "3")
    assert cost(sheet, name) == "3 (was never)"
    assert typed(sheet, name, "never").document.revisions == Revisions()


@pytest.mark.parametrize("text", ["-1", "21", "nan", "inf", "cheap", "never"])
def test_a_price_out_of_range_is_refused(text):
    with pytest.raises(InputError, match=f"{PRICED.name}: “{text}” is not a number from 0 to 20"):
        typed(InnateSheet(project()), PRICED.name, text)


def test_the_list_of_1981_has_no_costs_and_no_list_takes_new_rows():
    sheet = InnateSheet(replace(project(), learned=amended(project().learned, endowment="1981")))
    assert "cost" not in [*(each.key for each in sheet.columns()), *sheet.texts("kind")]
    assert not typed(sheet, "Switch", "", "on").document.parser().parse("Will Mary kiss John?").accepted
    with pytest.raises(InputError, match="cannot be added"):
        sheet.changed({len(sheet): {"on": "yes"}})
