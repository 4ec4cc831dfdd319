"""What the commands do, as functions for scripts. Projects are immutable: each function returns a new one.

The names in `__all__` are stable. The commands also use the other names in this package, which are not.
"""

from workbench.api.analyses import analyse, check, suggest, typology
from workbench.api.evaluating import evaluate
from workbench.api.learning import Learned, learn
from workbench.api.parsing import parse
from workbench.api.phonotactics import generate
from workbench.api.projects import load, save, with_data, with_english_lexicon
from workbench.api.scoring import score
from workbench.api.statistics import compare, validate, weights, with_models
from workbench.api.sweeps import sweep
from workbench.core.errors import InputError

__all__ = [
    "InputError",
    "Learned",
    "analyse",
    "check",
    "compare",
    "evaluate",
    "generate",
    "learn",
    "load",
    "parse",
    "save",
    "score",
    "suggest",
    "sweep",
    "typology",
    "validate",
    "weights",
    "with_data",
    "with_english_lexicon",
    "with_models",
]
