"""What a Parsifal project of an earlier format needs, so that it parses what it did."""

import dataclasses

from msgspec.structs import replace

from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.rules import Grammar, Rule


def migrated(document: ParsifalDocument, format: int) -> ParsifalDocument:
    if format > 4:
        return document
    start, learned = (each and _from_format_4(each) for each in (document.start, document.learned))
    return dataclasses.replace(document, start=start, learned=learned)


def _from_format_4(grammar: Grammar) -> Grammar:
    """Until format 5 every finite auxiliary in a command was `tensed`, and now only one with no agreement is.

    A rule for such an auxiliary gets a twin without that word, so that both kinds are still taken.
    """
    present = {rule.text for rule in grammar.rules}
    twins = (_untensed(rule) for rule in grammar.rules if _is_for_tensed_command(rule))
    needed = enumerate((each for each in twins if each.text not in present), grammar.next_number())
    return replace(grammar, rules=(*grammar.rules, *(replace(rule, number=at) for at, rule in needed)))


def _is_for_tensed_command(rule: Rule) -> bool:
    words = rule.item.split()
    return rule.packet == "VP imp" and "tensed" in words and "do" not in words


def _untensed(rule: Rule) -> Rule:
    return replace(rule, item=" ".join(word for word in rule.item.split() if word != "tensed"), uses=0)
