"""The rules and the word order of a Parsifal grammar, as they are at the timeline's cursor."""

import textwrap
from collections.abc import Collection, Sequence
from functools import cached_property

from msgspec.structs import replace as amended

from workbench.core.errors import InputError
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.base_rules import base_rules
from workbench.core.parsifal.grammar.rule_check import RuleCheck
from workbench.core.parsifal.grammar.rules import PARAMETERS, Parameter, Rule, in_order, read_rule
from workbench.project.parsifal_edits import starting_from
from workbench.project.sheets.base import Changes, Column, RecordSheet, Sheet


class RulesSheet(RecordSheet[ParsifalDocument, Rule]):
    name = "rules"
    title = "Rules"
    blank = Rule(0, "S", "", "close")
    hint = (
        "In its packet, with this item first in the buffer, a rule takes its action. "
        "Edit one, switch it off, or add one: the next run starts from your version."
    )

    def __init__(self, document: ParsifalDocument) -> None:
        super().__init__(document)
        if document.start is not None:
            self.hint = "Runs start from the rules as you left them. More > Forget All Rules undoes that."

    @cached_property
    def records(self) -> Sequence[Rule]:
        return self.document.grammar.rules

    @cached_property
    def _check(self) -> RuleCheck:
        return self.document.rule_check()

    def columns(self) -> Sequence[Column]:
        packet = (
            "The open node and its last filled slot, as the inspector names them. "
            "You can also type a whole rule here: VP V: [NP] -> attach obj"
        )
        item = "What the first cell must be; for close, what the node must be. It is never generalized."
        pattern = (
            "Features of the five cells, such as 2:Det or node:root. "
            "After “only if”, the rule needs an exact match."
        )
        return [
            Column("number", "No.", width=0, editable=False),
            Column("packet", "Packet", packet, 15),
            Column("item", "Item", item, 8),
            Column(
                "action", "Action", "Such as attach obj, open NP, close, switch, insert you, trace wh.", 10
            ),
            Column("uses", "Uses", "How often it has fired in training.", 0, editable=False),
            Column(
                "status", "On", "yes or no. A provisional rule waits for a second sentence that needs it.", 0
            ),
            Column("pattern", "Pattern", pattern, 30),
            Column("priority", "Priority", "Of two rules that match, the higher fires.", 0),
            Column("kind", "Kind", width=13, editable=False),
            Column(
                "sources",
                "Made by",
                "The first sentences that made or changed it.",
                60,
                editable=False,
                linguistic=True,
            ),
        ]

    def text(self, row: int, key: str) -> str:
        rule = self.records[row]
        if key == "status":
            return "no" if rule.disabled else "provisional" if rule.provisional else "yes"
        if key == "pattern":
            return _pattern(rule)
        if key == "sources":
            return "  ·  ".join(rule.sources) or "(written by hand)"
        return str(getattr(rule, key))

    def history(self, row: int) -> str:
        """The columns that a narrow editor has no room for, in brief."""
        rule = self.records[row]
        made = " ".join(f"“{each}”" for each in rule.sources)
        made = f"made by {textwrap.shorten(made, 80, placeholder='…')}" if made else "written by hand"
        return f"Rule {rule.number} ({rule.kind}), {made}"

    def with_text(self, record: Rule, key: str, text: str) -> Rule:
        if key == "status":
            return _switched(record, text)
        if key == "priority" and not (text.isdecimal() and len(text) < 5):
            raise InputError(f"“{text}” is not a whole number from 0 to 9999")
        whole_rule = key == "packet" and ("->" in text or "→" in text)
        if whole_rule:
            notation = text
        else:
            parts = {"pattern": _pattern(record), key: text.strip("[]")}
            packet, item, action, priority = (
                parts.get(name, getattr(record, name)) for name in ("packet", "item", "action", "priority")
            )
            tests = parts["pattern"].removeprefix("if ")
            tests = tests if tests.startswith("only if") else f"if {tests}"
            notation = f"{packet}: [{item}] {tests} → {action} @{priority}"
        rule = read_rule(notation, record.number)
        for part, fault in self._check.faults(rule).items():
            # A rule is changed a cell at a time, so its action need not suit the other cells yet.
            retyped = part == key and part != "action" and getattr(rule, part) != getattr(record, part)
            if whole_rule or retyped:
                raise InputError(fault)
        kept = {name: getattr(record, name) for name in ("provisional", "disabled", "uses", "sources")}
        return amended(rule, **kept)

    def with_records(self, records: list[Rule], sources: list[int | None]) -> ParsifalDocument:
        grammar = self.document.grammar
        fresh = iter(range(grammar.next_number(), grammar.next_number() + len(records)))
        rules = tuple(each if each.number else amended(each, number=next(fresh)) for each in records)
        return starting_from(self.document, amended(grammar, rules=rules))


def _pattern(rule: Rule) -> str:
    features = in_order(rule.pattern)
    return " ".join(["only if", *features] if rule.diagnostic else features)


def _switched(rule: Rule, text: str) -> Rule:
    if text.lower() in ("yes", "y", "on"):
        return amended(rule, disabled=False, provisional=False)
    if text.lower() in ("no", "n", "off", ""):
        return amended(rule, disabled=True)
    if text.lower() == "provisional":
        return amended(rule, disabled=False, provisional=True)
    raise InputError(f"“{text}” is neither yes nor no")


class BaseSheet(Sheet[ParsifalDocument]):
    """The base rules, which sum up other rules and so cannot be typed over, and then the parameters."""

    name = "base"
    title = "Base rules"
    hint = (
        "The phrase structure that the rules amount to, then the word order learned so far. "
        "To set an order yourself, type before or after over it."
    )

    @cached_property
    def _rules(self) -> list[str]:
        return base_rules(self.document.grammar)

    def columns(self) -> Sequence[Column]:
        return [Column("text", "Base rules and word order", width=30)]

    def __len__(self) -> int:
        return len(self._rules) + len(PARAMETERS)

    def starts_group(self, row: int) -> bool:
        return row == len(self._rules)

    def text(self, row: int, key: str) -> str:
        if row < len(self._rules):
            return self._rules[row]
        name = list(PARAMETERS)[row - len(self._rules)]
        unset = f"unset: {PARAMETERS[name]}"
        return next((str(each) for each in self.document.grammar.parameters if each.name == name), unset)

    def changed(self, changes: Changes) -> ParsifalDocument:
        grammar = self.document.grammar
        sides = {each.name: each.before for each in grammar.parameters}
        for row, cells in changes.items():
            if not len(self._rules) <= row < len(self):
                raise _derived()
            name, words = list(PARAMETERS)[row - len(self._rules)], cells["text"].lower().split()
            if words and ("before" in words) == ("after" in words):
                raise InputError("type before or after, or clear the cell to leave the order to the learner")
            sides[name] = "before" in words
            if not words:
                del sides[name]
        parameters = tuple(Parameter(*each) for each in sides.items())
        return starting_from(self.document, amended(grammar, parameters=parameters))

    def with_row_at(self, row: int) -> ParsifalDocument:
        raise _derived()

    def without_rows(self, rows: Collection[int]) -> ParsifalDocument:
        return self.changed({row: {"text": ""} for row in rows})


def _derived() -> InputError:
    return InputError("a base rule sums up the attach and open rules; change those under Rules")
