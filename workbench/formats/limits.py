"""How large a file may be. Each limit is checked before the work that it guards."""

from workbench.core.errors import InputError

MOST_BYTES = 2**30
MOST_CONSTRAINTS = 5_000
MOST_CANDIDATES = 2_000_000
MOST_WORDS = 500_000  # in a word list
MOST_CELLS = 500_000_000  # candidates times constraints
MOST_UNPACKED = 600 * 2**20
MOST_PACKING = 200  # how many times larger a workbook may become; real ones reach about 20
MOST_SHEET_CELLS = 20_000_000


def within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"there are {count:,} {what}, and the limit is {limit:,}")


def check_size(candidates: int, constraints: int) -> None:
    within(constraints, MOST_CONSTRAINTS, "constraints")
    within(candidates, MOST_CANDIDATES, "candidates")
    within(candidates * constraints, MOST_CELLS, "cells of marks")
