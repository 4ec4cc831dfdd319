"""The marks of candidates that a user has typed, which need not be ones that Gen builds."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from workbench.core.errors import InputError, blamed_on
from workbench.core.ot.automaton.alignment import general_faithfulness, unrestricted
from workbench.core.ot.automaton.gen_and_con import Con, con_of
from workbench.core.ot.constraint import Constraint
from workbench.core.ot.generators.base import Entry, Material
from workbench.core.ot.generators.word_options import EVERYTHING, INSERT
from workbench.core.ot.generators.words import Words
from workbench.core.ot.tableau import Candidate
from workbench.core.phonology.forms import DELETED, SYLLABLE_BREAK
from workbench.core.phonology.notation import read_definition
from workbench.core.wording import quoted

# Where a candidate shows no syllables, it gets those with onsets and without clusters, as far as it can.
_USUAL_SYLLABLES = ("Onset", "*Complex")


class MarkCounter:
    """It counts the marks of some defined constraints, for these rows of an input and a candidate."""

    def __init__(
        self, constraints: Sequence[Constraint], material: Material, rows: Sequence[tuple[str, str]]
    ) -> None:
        entries = [Entry(*row) for row in rows]
        self._words = Words({INSERT.name: EVERYTHING}, constraints, material._replace(entries=entries))
        for place, mistake in self._words.mistakes.items():
            raise mistake.at(constraints[place].name or "a constraint")
        self._size, definitions = len(constraints), self._words.con.blueprint.definitions
        self._faithful = any(each and each.kind != "markedness" for each in definitions)

    def _con(self, *, restricted: bool) -> Con:
        """Further constraints, whose marks are not given out, choose among the parses."""
        blueprint = self._words.con.blueprint
        inventory, operations = blueprint.inventory, blueprint.operations
        operations = operations if restricted else unrestricted(inventory, operations)
        further = general_faithfulness(inventory, operations)
        if operations.syllables != "none":
            operations = operations._replace(syllables="complex")
            further += tuple(read_definition(each, inventory, {}) for each in _USUAL_SYLLABLES)
        return con_of(blueprint._replace(definitions=blueprint.definitions + further, operations=operations))

    @cached_property
    def _restricted(self) -> Con:
        return self._con(restricted=True)

    @cached_property
    def _unrestricted(self) -> Con:
        return self._con(restricted=False)

    def parses(self, input: str, form: str) -> Iterator[Candidate]:
        """Yield the parse that a linguist would mean, and then the others that could be the best.

        The edits that the constraints provide for are tried first, and any others only if those fail.
        """
        input = input if self._faithful else form  # The input may then be only a label.
        for text in (input, form):
            with blamed_on(quoted(text)):
                self._words.inventory.read(text)
        with blamed_on(quoted(form)):
            con = self._restricted if self._restricted.plainest(input, form) else self._unrestricted
            if not (plainest := con.plainest(input, form)):
                raise InputError("it cannot be divided into syllables that each have a vowel")
        shown = _with_deletions(con, input, form) if DELETED.search(form) else []
        yield self._own((shown or [plainest])[0])
        yield from map(self._own, con.unbounded(input, form))

    def _own(self, parse: Candidate) -> Candidate:
        return parse._replace(marks=parse.marks[: self._size])


def _with_deletions(con: Con, input: str, form: str) -> list[Candidate]:
    """Find the parses that delete and insert just as the form shows."""

    def bare(text: str) -> str:
        return "".join(text.replace("<", "⟨").replace(">", "⟩").replace(SYLLABLE_BREAK, "").split())

    parses = sorted(con.unbounded(input, form), key=lambda each: each.cost(con.plain_costs))
    return [each for each in parses if bare(each.form) == bare(form)]
