"""The phrase structure rules that the learned attachments amount to, such as NP → (Det) Adj* N."""

from collections import defaultdict

from workbench.core.parsifal.grammar.rules import Grammar, Rule

_HEADS = {"S": "VP", "NP": "N", "VP": "V", "PP": "P", "AP": "Adj"}
# The category that fills each slot. Where the rules do not show which of two slots comes first, this does.
_LABELS = {
    **{"front": "XP", "C": "C", "subj": "NP", "aux": "Aux", "neg": "Neg"},
    **{"det": "Det", "num": "Num", "deg": "Deg", "adj": "Adj", "noun": "N"},
    **{"obj": "NP", "adv": "Adv", "pp": "PP", "prt": "Prt", "ap": "AP", "clause": "S", "rel": "S"},
}
_REQUIRED = {("S", "subj"), ("PP", "obj")}


def base_rules(grammar: Grammar) -> list[str]:
    """Sum up a grammar as phrase structure rules, without its conditions on words and clause types."""
    rules = [rule for rule in grammar.rules if rule.active and not rule.diagnostic]
    lines = []
    for cat, head in _HEADS.items():
        own = [rule for rule in rules if rule.packet.split()[0] == cat]
        actions = {rule.action for rule in own}
        if actions & {f"attach {head}", "attach V2", "open VP"}:
            before, after = _dependents(cat, own, after=False), _dependents(cat, own, after=True)
            lines.append(" ".join([cat, "→", *before, head, *after]))
        if predicates := sorted({rule.item.split()[0] for rule in own if rule.action == "attach pred"}):
            lines.append(
                f"VP → Aux {predicates[0] if len(predicates) == 1 else '{' + ', '.join(predicates) + '}'}"
            )
        if "attach poss" in actions:
            lines.append("NP → NP Poss N")
        if ("attach and" if cat == "AP" else "attach conj") in actions:
            lines.append(f"{cat} → {cat} Conj {cat}")
    return lines


def _slot(rule: Rule) -> str:
    """Name the slot that a rule fills, or return "" if it fills none."""
    verb, *rest = rule.action.split()
    if verb == "open" and rest[0] == "S":
        return "rel" if rest[1] == "rel" else "clause" if rule.packet.startswith("VP") else ""
    return rest[0] if verb == "attach" else ""


def _place(rule: Rule) -> tuple[bool, str]:
    """Read off a rule's packet whether it applies after the head, and which slot was filled last."""
    cat, *rest = rule.packet.split()
    names = [{"name": "noun", "complement": "obj"}.get(name, name.split(".")[0]) for name in rest]
    after = _HEADS[cat] in names or "V2" in names
    if cat == "VP" and not after and len(names) == 1 and names[0] not in ("fin", "imp", "inf", "ing", "bare"):
        return after, "aux"
    return after, names[-1] if names[-1] in _LABELS else ""


def _dependents(cat: str, rules: list[Rule], after: bool) -> list[str]:
    """Write the dependents on one side of the head, in order: (X) is optional, and X* may repeat."""
    follows: dict[str, set[str]] = defaultdict(set)  # for each slot, those that can be filled next
    for rule in rules:
        side, dot = _place(rule)
        if side == after and "V2" not in rule.packet:
            follows[dot].add(_slot(rule))
    slots = [slot for slot in _LABELS if any(slot in each for each in follows.values())]
    # A slot stands later for each other slot that it follows but never precedes.
    slots.sort(
        key=lambda slot: sum(slot in follows[other] and other not in follows[slot] for other in _LABELS)
    )
    parts = []
    for slot in slots:
        label = _LABELS[slot]
        if (cat, slot) in _REQUIRED or (
            cat == "NP" and slot == "det" and not after and "N" not in follows[""]
        ):
            parts.append(label)
        elif slot == "obj":
            parts += ["(NP)", "(NP)"] if slot in follows[slot] else ["(NP)"]
        else:
            parts.append(f"{label}*" if slot in follows[slot] and cat != "S" else f"({label})")
    return parts
