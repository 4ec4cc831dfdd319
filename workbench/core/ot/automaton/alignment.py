"""How an output lines up with its input, whatever the constraints say of it."""

from collections.abc import Iterable

from workbench.core.ot.automaton.gen_and_con import Blueprint, Con, con_of
from workbench.core.ot.automaton.operations import Operations
from workbench.core.phonology.definition import Definition
from workbench.core.phonology.features import Feature
from workbench.core.phonology.inventory import Class, Inventory
from workbench.core.wording import listed


def general_faithfulness(inventory: Inventory, operations: Operations) -> tuple[Definition, ...]:
    """Return constraints under which every edit costs something, so that the best parse makes few."""
    everything = inventory.everything
    return (
        *(Definition(kind, None, everything) for kind in ("Max", "Dep", "Linearity", "Uniformity")),
        *(Definition("Ident", None, everything, (each,)) for each in operations.changeable),
    )


def unrestricted(inventory: Inventory, operations: Operations) -> Operations:
    """Widen the operations so that any input can become any output."""
    features = tuple(Feature(name, (column,)) for column, name in enumerate(inventory.table.features))
    return operations._replace(deletes=True, insertable=inventory.everything, changeable=features)


def _aligner(inventory: Inventory, operations: Operations) -> Con:
    operations = operations._replace(syllables="none", stressed=frozenset())
    return con_of(Blueprint(inventory, general_faithfulness(inventory, operations), operations))


def inserted_in(pairs: Iterable[tuple[str, str]], inventory: Inventory, operations: Operations) -> Class:
    """Find the segments that some outputs have inserted, if each changes as little as Gen allows."""
    aligner = _aligner(inventory, operations._replace(insertable=inventory.everything))
    return frozenset().union(*(_inserted(aligner, *pair) for pair in pairs))


def _inserted(aligner: Con, input: str, output: str) -> Class:
    before, after = (aligner.inventory.read(each)[0] for each in (input, output))
    if len(before) == len(after) and all(map(aligner.machine.may_become, before, after)):
        return frozenset()
    symbols = (arc.edit.symbol for arc in aligner.plainest_path(input, output))
    return frozenset(each.segment for each in symbols if each.action == "insert")


def obstacle(con: Con, input: str, output: str) -> str:
    """Say why Gen does not build an output from an input."""
    inventory, operations = con.inventory, con.blueprint.operations
    path = _aligner(
        inventory, unrestricted(inventory, operations._replace(swaps=False, fuses=False))
    ).plainest_path(input, output)
    underlying = iter(inventory.read(input)[0])
    for symbol in (arc.edit.symbol for arc in path[1:-1]):
        spelling = inventory.spellings[symbol.segment]
        if symbol.action == "insert":
            if symbol.segment not in operations.insertable:
                cause = (
                    "it is not among the segments to insert" if operations.insertable else "there is no Dep"
                )
                return f"{spelling} would have to be inserted, and {cause}"
            continue
        original = next(underlying)
        if symbol.action == "delete" and not operations.deletes:
            return f"{spelling} would have to be deleted, and there is no Max"
        if columns := inventory.unexplained(original, symbol.segment, operations.changeable):
            features = listed([inventory.table.features[each] for each in sorted(columns)])
            change = f"{inventory.spellings[original]} would have to become {spelling}"
            return f"{change}, and no Ident names {features}"
    if operations.stressed and sum(map(operations.stressed.__contains__, inventory.read(output)[0])) != 1:
        return "it does not have exactly one main stress"
    shape = "of the shape (C)V(C)" if operations.syllables == "simple" else "that each have a vowel"
    return f"it cannot be divided into syllables {shape}"
