"""The pool of constraints, whose marks are counted without the automaton, and so are checked against it."""

import random

import numpy as np
import pytest

from workbench.core.ot.automaton.heard import Heard
from workbench.core.ot.automaton.machine import Machine
from workbench.core.ot.automaton.operations import Operations
from workbench.core.ot.automaton.search import Search
from workbench.core.ot.induction.evidence import Evidence
from workbench.core.ot.induction.pool import Pool
from workbench.core.ot.induction.textbook import from_library
from workbench.core.ot.paradigms.alternants import derivation
from workbench.core.ot.paradigms.segmentation import Affix
from workbench.core.phonology.classes import natural_classes
from workbench.core.phonology.inventory import Inventory
from workbench.core.phonology.likeness import likeness_of
from workbench.core.phonology.notation import read_definition

INVENTORY = Inventory.of(None, (), ["ptkbdsznmlt͡ʃaeiouyaː"])
FEATURES = tuple(sorted(map(INVENTORY.table.feature, ["voice", "back", "place", "long"])))
OPERATIONS = Operations(True, frozenset(INVENTORY.read("it")[0]), FEATURES)


def test_each_natural_class_is_read_back_as_its_members():
    for each in natural_classes(INVENTORY):
        assert read_definition(f"*{each.written()}", INVENTORY, {}).classes[0][1] == each.members


@pytest.mark.parametrize("seed", range(6))
def test_a_proposal_prefers_what_its_definition_does(seed):
    chance, likeness = random.Random(seed), likeness_of(INVENTORY)
    shapes = chance.sample(Pool(likeness, OPERATIONS).shapes, 30)
    # The simpler classes come first, and are the likelier to mark something.
    proposals = [
        shape.proposal(
            [
                min(chance.choices(range(len(each.classes)), k=3)) * chance.randint(0, 1)
                for each in shape.menus
            ]
        )
        for shape in shapes
    ]
    proposals += chance.sample(from_library(likeness), 8)
    mapping = derivation(
        *(tuple(chance.choices(range(len(INVENTORY)), k=3)),),
        Affix(INVENTORY.read("ta")[0], INVENTORY.read("di")[0]),
        (),
    )
    marked = 0
    for proposal in proposals:
        machine = Machine(INVENTORY, [read_definition(proposal.definition, INVENTORY, {})], OPERATIONS)
        word, paths = machine.word(mapping.input, mapping.morphemes), []
        for _ in range(8):
            output = [
                chance.choice([each, each, *INVENTORY.reachable(each, FEATURES)[:1]])
                for each in mapping.input
            ]
            output.insert(chance.randrange(len(output)), chance.choice(sorted(OPERATIONS.insertable)))
            del output[chance.randrange(len(output))]
            paths.append(Search(machine, [chance.randint(0, 1)]).best(word, Heard(tuple(output))).path)
        evidence = Evidence([[mapping.following(paths[0]), mapping.following(each)] for each in paths[1:]])
        evidence.propose([proposal])
        signs = np.sign([machine.marks(each)[0] - machine.marks(paths[0])[0] for each in paths[1:]])
        assert (evidence.w[0].astype(int) - evidence.l[0].astype(int)).tolist() == signs.tolist(), (
            proposal.definition
        )
        marked += signs.any()
    assert marked > 5
