"""Test languages with known answers, and how to read agents and themes off a tree."""

import re

from workbench.core.parsifal.grammar.lexicon import Entry

GIBSON_WEXLER_LEXICON = (
    *(Entry(word, "N", f"name {case}") for word, case in (("S", "nom"), ("O1", "acc"), ("O2", "dat"))),
    *(Entry("V", "V"), Entry("Aux", "Aux"), Entry("Adv", "Adv")),
)


def gibson_wexler(specifier_first, complement_first, verb_second):
    """The degree-0 strings of one of the eight languages of Gibson and Wexler (1994). O1 is their O."""
    strings = set()
    for objects in ([], ["O1"], ["O1", "O2"]):
        for auxiliary in ([], ["Aux"]):
            verb_phrase = [*auxiliary, "V", *objects][:: -1 if complement_first else 1]
            base = ["S", *verb_phrase] if specifier_first else [*verb_phrase, "S"]
            if not verb_second:
                strings |= {" ".join(base), " ".join(["Adv", *base])}
                continue
            finite = "Aux" if auxiliary else "V"
            for first in ("S", "Adv", *objects):
                strings.add(
                    " ".join([first, finite, *(each for each in base if each not in (first, finite))])
                )
    return sorted(strings)


def cogs_roles(logical_form):
    """Every relation of a logical form, between word positions. A name stands for itself."""
    relation = r"\. (agent|theme|recipient|ccomp|xcomp|nmod)(?: \. \w+)? \( x _ (\d+) , (?:x _ )?(\w+) \)"
    return {(int(head), role, who) for role, head, who in re.findall(relation, logical_form)}


def _daughters(tree, slot):
    return [each for each in tree.children if each.slot == slot]


def tree_roles(tree):
    """The same, from positions and traces. A lone subject is “sole”: only its verb says which role it has."""
    antecedents = {each.index: each for each in tree.walk() if each.index and not each.null}

    def referent(phrase):
        heads = _daughters(antecedents.get(phrase.index, phrase), "N")
        if not heads:
            return "?"
        return heads[0].word if heads[0].word[0].isupper() else str(heads[0].position)

    def verbs(clause):
        return [(phrase, verb) for phrase in _daughters(clause, "VP") for verb in _daughters(phrase, "V")]

    roles = set()
    for node in tree.walk():
        for noun in _daughters(node, "N"):
            roles |= {(noun.position, "nmod", referent(pp.children[-1])) for pp in _daughters(node, "pp")}
        for phrase, verb in verbs(node):
            objects = _daughters(phrase, "obj")
            passive = bool(objects) and objects[0].null == "NP-trace"
            found = set(zip(("theme", "recipient"), map(referent, reversed(objects)), strict=False))
            for pp in _daughters(phrase, "pp"):
                role = {"to": "recipient", "by": "agent"}.get(pp.children[0].word, "other")
                found.add((role, referent(pp.children[-1])))
            for slot, role in (("comp", "ccomp"), ("inf", "xcomp")):
                found |= {
                    (role, str(each.position)) for s in _daughters(phrase, slot) for _, each in verbs(s)
                }
            if not passive:
                found |= {("agent" if found else "sole", referent(each)) for each in _daughters(node, "subj")}
            roles |= {(verb.position, *each) for each in found}
    return roles


def same_roles(found, gold):
    def resolved(verb, role, who):
        return (
            (verb, "theme" if (verb, "theme", who) in gold else "agent", who)
            if role == "sole"
            else (verb, role, who)
        )

    return {resolved(*each) for each in found} == gold
