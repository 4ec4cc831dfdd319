"""Counts, lists and quotations, as messages word them."""

from collections.abc import Iterable, Sequence, Sized

_LONGEST_QUOTATION = 60
_LONGEST_LOOKED_AT = 200  # Runs of spaces shrink, so more is read than can be quoted.


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def agreeing(subjects: Sized, verb: str) -> str:
    """Make a regular verb agree with its subjects: “moves” for one, and “move” for several."""
    return f"{verb}s" if len(subjects) == 1 else verb


def listed(words: Sequence[str], joint: str = "and", most: int = 5) -> str:
    """Join words as part of a sentence: “a, b and c”, or “a, b and 7 others”."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} others"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def itemised(items: Iterable[str], most: int = 8, between: str = ", ") -> str:
    """Join items as a bare list: “a, b, c”, or “a, b, c and 6 more”."""
    items = list(items)
    return between.join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def quoted(text: str) -> str:
    text = " ".join(text[:_LONGEST_LOOKED_AT].split())
    return f"“{text[:_LONGEST_QUOTATION]}…”" if len(text) > _LONGEST_QUOTATION else f"“{text}”"


def with_minus(number: str) -> str:
    """Give a written number a true minus sign in place of its hyphen."""
    return number.replace("-", "−")
