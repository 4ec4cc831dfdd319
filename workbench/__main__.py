"""`workbench COMMAND ...` runs a command, and `workbench [FILE]` opens the window."""

import sys
from pathlib import Path

from workbench.bundled import GRAMMARS
from workbench.cli import COMMANDS
from workbench.tuning import tune


def _is_file(argument: str) -> bool:
    """A bare word that names nothing is more likely a mistyped command."""
    if argument in COMMANDS or argument.startswith("-"):
        return False
    return not argument.isalpha() or Path(argument).exists() or (GRAMMARS / f"{argument}.toml").exists()


def open_window(*file: str) -> None:
    tune()
    from workbench.gui.launch import launch

    sys.exit(launch(*file))


def main() -> None:
    arguments = sys.argv[1:]
    if len(arguments) > 1 or (arguments and not _is_file(arguments[0])):
        tune()
        from workbench.cli.app import run
        from workbench.gui.export import paint

        run(arguments, paint)
    else:
        open_window(*arguments)


if __name__ == "__main__":
    main()
