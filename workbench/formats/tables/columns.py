"""Giving each column its role, from its heading, its place and its contents.

The rules run in order, from the surest to the least sure, and none changes what an earlier one decided.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.formats.cells import is_text, is_yes_or_no
from workbench.formats.tables.calculations import find_calculations, sums_to_one
from workbench.formats.tables.column import Column, first_with
from workbench.formats.tables.grouping import filled_down, tableau_rows
from workbench.formats.tables.header import OTSOFT_LEAD
from workbench.formats.tables.roles import FORMS, Role, could_name_constraint
from workbench.formats.tables.signs import is_sign

_MANY_MARKS = 30  # A cell of a tableau seldom has more; a count of tokens often does.
_FAR_LARGER = 5  # how many times larger than any mark a count must be to stand out as a frequency
_CONVINCING_COUNT = 6  # rows that count up from 1 are no accident


def decide_roles(columns: Sequence[Column], openers: Sequence[bool]) -> None:
    """`openers` says which of the rows come straight after an input that has a row of its own."""
    table = _Table(columns)
    table.forms_by_heading()
    table.forms_by_place()
    table.texts()
    table.frequency_before_marks()
    tableaux = table.tableaux(openers)
    table.numbered_labels(tableaux)
    find_calculations(columns, tableaux)
    table.frequency_elsewhere(tableaux)
    table.constraints()
    _doubt_odd_constraints(columns)


class _Table:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns

    def first(self, *roles: Role) -> Column | None:
        return first_with(self.columns, *roles)

    def undecided(self) -> Iterator[Column]:
        return (each for each in self.columns if not each.role)

    @property
    def lead(self) -> int:
        """How many columns come before the first that is named like a constraint and holds no words."""
        forms = self.first(*FORMS)
        headed = next((each for each in self.columns if each.heading), self.columns[0])
        if (
            headed.place == OTSOFT_LEAD
            and (headed.short or not headed.suggested)
            and not (headed.wordy and headed.full)
        ):
            return OTSOFT_LEAD
        start = forms.place + 1 if forms else 1
        for each in self.columns[start:]:
            named = (
                each.heading and not each.wordy and (not each.suggested or each.suggested is Role.CALCULATION)
            )
            if each.role is Role.CONSTRAINT or (named and not each.role):
                return each.place
        return len(self.columns)

    def forms_by_heading(self) -> None:
        """Among the marks, a column of numbers is a constraint even if it is called Form or SR."""
        lead = self.lead
        for role in (Role.INPUT, *FORMS, Role.LANGUAGE, Role.SCALE):
            headed = [each for each in self.undecided() if each.suggested is role]
            if role not in (Role.LANGUAGE, Role.SCALE):
                headed = [each for each in headed if each.place < lead or each.wordy]
            if role not in (Role.INPUT, Role.OUTPUT):
                headed = [each for each in headed if each.filled or not each.cells]
            if headed and not self.first(role):
                # Beside the candidates, a column headed SR or Output repeats the one that wins.
                max(headed, key=lambda each: each.variety if role is Role.OUTPUT else 0).role = role

    def forms_by_place(self) -> None:
        """With no headings to go by, the candidates are the text nearest the marks that every row has."""
        forms, lead = self.first(*FORMS), self.lead
        before = [each for each in self.columns[: forms.place if forms else lead] if not each.role]
        before = [each for each in before if each.filled and not all(map(is_sign, each.filled))]
        if not forms and self._is_otsoft(lead):
            self.columns[0].role, self.columns[1].role = Role.INPUT, Role.OUTPUT
            return
        texts = [each for each in before if each.wordy and not _says_who_wins(each)]
        if not forms and not texts:  # They may come after the marks, or be written in digits.
            after = [each for each in self.undecided() if each.wordy and each.full]
            texts = after[:1] or [each for each in before if not each.heading or each.place == 0][:1]
        if not forms and texts:
            forms = max(reversed(texts), key=lambda each: (len(each.filled), each.variety))
            forms.role = Role.OUTPUT
            if len(texts) > 2:
                forms.doubt = "several columns hold text, and no heading says which has the candidates"
        earlier = [each for each in texts if forms and each.place < forms.place]
        if earlier and not self.first(Role.INPUT):
            unlabelled = [each for each in earlier if each.suggested is not Role.LABEL]
            (unlabelled or earlier[-1:])[0].role = Role.INPUT

    def _is_otsoft(self, lead: int) -> bool:
        """Whether this is OTSoft's layout, whose forms are known by place even if they look like numbers."""
        if lead not in (OTSOFT_LEAD - 1, OTSOFT_LEAD) or lead == len(self.columns):
            return False
        inputs, forms, third = self.columns[:OTSOFT_LEAD]
        if inputs.role or forms.role or is_text(forms.heading):
            return False
        if self.columns[lead].short and not third.heading and lead == OTSOFT_LEAD:
            return True
        if lead < OTSOFT_LEAD:
            return forms.full and bool(inputs.filled) and not inputs.full and not inputs.heading
        return not third.wordy or len(third.filled) < 2 or _says_who_wins(third)

    def texts(self) -> None:
        """The other columns that hold no numbers point out the winners, or are labels or remarks."""
        if forms := self.first(*FORMS):
            lead = self.lead
            for column in self.undecided():
                if column.filled:
                    column.role = self._role_of_text(column, forms, lead)
                if column.role is Role.LABEL and column.place >= lead and not column.suggested:
                    sure = column.full and not _says_who_wins(column)
                    column.doubt = "" if sure else "it holds text, though it stands among the constraints"

    def _role_of_text(self, column: Column, forms: Column, lead: int) -> Role | None:
        leads = column.place < lead
        if all(map(is_sign, column.filled)) and (leads or not column.heading or column.suggested):
            return Role.WINNER
        if not column.wordy or self._is_frequency_by_place(column, lead):
            return None
        if _says_who_wins(column) and (column.suggested is Role.FREQUENCY or not column.heading):
            return Role.WINNER if self.first(Role.FREQUENCY) else Role.FREQUENCY
        if _names_winners(column, forms):
            return Role.WINNER
        if column.named is Role.REMARK or not column.heading:
            return Role.REMARK
        if column.suggested is Role.CALCULATION and all(re.search(r"\d", cell) for cell in column.filled):
            return Role.CALCULATION  # An accountant's format writes −1.5 as (1.5).
        if leads:
            return None if column.named is Role.FREQUENCY else Role.LABEL
        return None if column.suggested is Role.FREQUENCY or _may_be_mistyped_marks(column) else Role.LABEL

    def _is_frequency_by_place(self, column: Column, lead: int) -> bool:
        forms = self.first(*FORMS)
        return bool(forms and not column.heading and forms.place + 1 == column.place == lead - 1)

    def frequency_before_marks(self) -> None:
        """Find a frequency left of the marks. There a vague heading will do, or none, as OTSoft has it."""
        forms, lead = self.first(*FORMS), self.lead
        leading = [each for each in self.columns[:lead] if not each.role]
        possible = [each for each in leading if each.suggested is Role.FREQUENCY and not each.starred]
        possible += [each for each in leading if forms and not each.heading and each.place > forms.place]
        if any(each.named is Role.FREQUENCY and each.filled for each in self.undecided()):
            possible = [each for each in possible if each.filled]
        if not possible or self.first(Role.FREQUENCY):
            return
        max(possible, key=_merit_as_frequency).role = Role.FREQUENCY
        for other in (each for each in possible if not each.role and not each.weight):
            if other.named or not other.counts:
                other.role = Role.CALCULATION if other.filled else Role.REMARK
            elif other.heading and not other.short and not could_name_constraint(other.heading):
                other.doubt = "another column has the frequency"

    def tableaux(self, openers: Sequence[bool]) -> NDArray[np.intp]:
        """The number of each row's tableau, as far as can be told before the labels are known."""
        inputs, forms = self.first(Role.INPUT), self.first(*FORMS)
        numbers = np.cumsum(openers, dtype=np.intp)
        if inputs and forms:
            for number, rows in enumerate(tableau_rows(inputs.cells, forms.cells)):
                numbers[rows] = number
        return numbers

    def numbered_labels(self, tableaux: NDArray[np.intp]) -> None:
        """Numbers that say which subject, item or candidate a row is."""
        if not (forms := self.first(*FORMS)):
            return
        marks_follow = any(
            each.place > forms.place and each.heading and not each.suggested for each in self.undecided()
        )
        for column in self.undecided():
            if not column.filled or column.weight:
                continue
            leads, suggested = column.place < forms.place, column.suggested is Role.LABEL
            identifies = column.full and _identifies(column, tableaux)
            if leads and not column.heading:
                column.role = Role.REMARK
            elif (
                column.named is Role.LABEL
                or (leads and suggested and marks_follow)
                or (identifies and (leads or suggested))
            ):
                column.role = Role.LABEL
            elif len(column.cells) >= _CONVINCING_COUNT and tableaux[-1] and _counts_up(column):
                column.role, column.doubt = Role.LABEL, "its numbers count the rows"
            elif leads and marks_follow and not column.suggested:
                column.role, column.doubt = Role.LABEL, "it stands apart from the constraints"

    def frequency_elsewhere(self, tableaux: NDArray[np.intp]) -> None:
        """Find a frequency among the marks, by a clear heading or by numbers that no constraint has."""
        numeric = [each for each in self.undecided() if each.filled and not each.weight]
        for column in numeric:
            shares = not column.whole and sums_to_one(column, tableaux)
            if column.named is Role.FREQUENCY or (
                column.suggested is Role.FREQUENCY and shares and not column.short
            ):
                column.role = Role.CALCULATION if self.first(Role.FREQUENCY) else Role.FREQUENCY
        if self.first(Role.FREQUENCY, Role.WINNER) or not numeric:
            return
        for column in (each for each in numeric if not each.role):
            others = [each for each in self.undecided() if each is not column and each.filled]
            if column.suggested is Role.FREQUENCY and column is numeric[-1] and sums_to_one(column, tableaux):
                column.role, column.doubt = Role.FREQUENCY, "each tableau has one winner in it"
            elif column in (numeric[0], numeric[-1]) and others and _unlike_marks(column, others, tableaux):
                column.role, column.doubt = Role.FREQUENCY, "its numbers are unlike those of the constraints"
            if column.role:
                return

    def constraints(self) -> None:
        """What is left and has a name is a constraint, unless it is part of something beside the table."""
        only_data = self.first(Role.OVERT) and not self.first(Role.OUTPUT, Role.HIDDEN)
        begun = aside = False
        for earlier, column in pairwise([self.columns[0], *self.columns]):
            after_gap = begun and not (earlier.heading or earlier.filled)
            aside |= after_gap and (not column.heading or bool(column.role)) and bool(column.filled)
            if aside and column.role in (None, Role.LABEL):
                like_marks = column.heading and column.full and column.counts and not column.wordy
                column.role = Role.REMARK
                column.doubt = "it stands beside the table" if like_marks and not column.suggested else ""
            elif column.role:
                continue
            elif column.heading and only_data:
                column.role = Role.LABEL
            elif not column.filled and (not column.heading or column.named):
                column.role = Role.REMARK
            elif column.heading:
                column.role, begun = Role.CONSTRAINT, True


def _doubt_odd_constraints(columns: Sequence[Column]) -> None:
    """Working that no rule has recognised would be a constraint with fractions, or with no weight."""
    marks = [each for each in columns if each.role is Role.CONSTRAINT]
    weighted = any(each.weight for each in marks)
    for column in (each for each in marks if not (each.counts or each.weight or each.chosen)):
        if weighted:
            column.doubt = "it has no weight, and its marks are not counts"
        elif column is marks[-1] and marks[0].whole and not (column.whole or column.short):
            column.doubt = "its fractions do not follow from the other columns"


def _merit_as_frequency(column: Column) -> tuple[bool, bool, bool]:
    """Counts say more than proportions, and than a 1 for the winner."""
    clear = column.whole and bool(column.named or not column.heading)
    return bool(column.filled), clear, column.counts and bool(column.values.max(initial=0) > 1)


def _says_who_wins(column: Column) -> bool:
    return all(map(is_yes_or_no, column.filled))


def _names_winners(column: Column, forms: Column) -> bool:
    """Whether it gives each input's winner by its form."""
    if column.suggested is Role.FREQUENCY and forms.heading.casefold().startswith("loser"):
        return True
    matched = any(map(str.__eq__, filled_down(column.cells), forms.cells))
    return matched and column.suggested in (Role.FREQUENCY, Role.OUTPUT) and column.variety < forms.variety


def _may_be_mistyped_marks(column: Column) -> bool:
    """Such a column stays a constraint, so that its bad cells are pointed out and not passed over."""
    letters = all(len(set(cell)) == 1 for cell in column.filled) and not (column.full and column.variety)
    return not column.suggested and (letters or bool(column.short or column.weight))


def _counts_up(column: Column) -> bool:
    """Whether it goes 1, 2, 3 down all its rows."""
    return bool((column.values == np.arange(len(column.cells)) + 1).all())


def _identifies(column: Column, tableaux: NDArray[np.intp]) -> bool:
    """Whether it has one number for each tableau, or one that rises by one from row to row."""
    steps = np.diff(column.values)[np.diff(tableaux) == 0]
    return bool(column.values.all() and ((steps == 0).all() or (steps == 1).all()))


def _unlike_marks(column: Column, others: Sequence[Column], tableaux: NDArray[np.intp]) -> bool:
    if (column.values < 0).any():
        return False
    if all(each.weight for each in others):
        return True
    shares = not column.whole and sums_to_one(column, tableaux) and all(each.whole for each in others)
    largest = max(np.nan_to_num(abs(each.values)).max() for each in others)
    return shares or np.nan_to_num(column.values).max() > max(_MANY_MARKS, _FAR_LARGER * largest)
