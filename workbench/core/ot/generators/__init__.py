"""The table of generated systems."""

from collections.abc import Mapping

from workbench.core.ot.generators.base import Generator
from workbench.core.ot.lazy_table import LazyTable

WORDS = "words"
_MODULES = {
    WORDS: f"{__name__}.words",
    "cv-syllables": f"{__name__}.syllables",
    "metrical-stress": f"{__name__}.stress",
    "footing": f"{__name__}.footing",
    "stress-grid": f"{__name__}.grid",
}


def generators() -> Mapping[str, type[Generator]]:
    return LazyTable(_MODULES, "GENERATOR")
