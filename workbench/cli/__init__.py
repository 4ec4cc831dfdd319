"""The commands. Each is the function of that name in the module of that name."""

COMMANDS = (
    "show",
    "evaluate",
    "learn",
    "parse",
    "score",
    "generate",
    "weights",
    "compare",
    "validate",
    "analyse",
    "check",
    "suggest",
    "typology",
    "sweep",
    "convert",
)
