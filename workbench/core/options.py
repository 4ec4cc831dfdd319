"""Settings described as data, so that dialogs, command options and help come from one place."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from workbench.core.errors import InputError

Value = bool | int | float | str

NO_LIMIT = "none"  # how an infinite value is written
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Option:
    """One setting of a learner or a generator. The type of `default` is its type."""

    name: str
    label: str
    help: str
    default: Value
    choices: Mapping[str, str] = field(default_factory=dict)  # value -> label
    low: float = 0
    high: float = 1e9
    needs: str = ""  # the name of a switch without which it does nothing

    def read(self, given: Value) -> Value:
        """Check a value, which may have been typed as text."""
        if isinstance(self.default, bool):
            if (switch := _SWITCH.get(str(given).lower())) is None:
                raise InputError(f"{self.name} is “{given}”, but must be true or false")
            return switch
        if isinstance(self.default, str):
            if self.choices and given not in self.choices:
                raise InputError(f"{self.name} is “{given}”, but must be one of {', '.join(self.choices)}")
            return str(given)
        if self.default == math.inf and str(given).strip().lower() in ("", NO_LIMIT):
            return math.inf
        try:
            number = float(given)
        except ValueError:
            number = math.nan
        whole = isinstance(self.default, int)
        if not self.low <= number <= self.high or (whole and not number.is_integer()):
            kind = "a whole number" if whole else "a number"
            most = f"up, or {NO_LIMIT}" if self.high == math.inf else f"to {self.high:g}"
            raise InputError(f"{self.name} is “{given}”, but must be {kind} from {self.low:g} {most}")
        return int(number) if whole else number


def written(value: Value) -> str:
    """Write a value as a user would type it."""
    return NO_LIMIT if value == math.inf else str(value)


def split_numbers(*texts: str) -> list[str]:
    """Divide typed lists of values, which have commas, semicolons or spaces between them."""
    return " ".join(texts).replace(",", " ").replace(";", " ").split()


def resolve(options: Iterable[Option], given: Mapping[str, Value]) -> dict[str, Any]:
    """Return a checked value for every option. Other names in `given` belong to other learners."""
    return {option.name: option.read(given.get(option.name, option.default)) for option in options}
