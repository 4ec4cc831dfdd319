"""What the app's programs run. Each knows its job by its name."""

import multiprocessing
import sys
from pathlib import Path

if __name__ == "__main__":
    multiprocessing.freeze_support()  # A worker is the same program, started again.
    from workbench.__main__ import main, open_window

    if Path(sys.executable).stem == "workbench":
        main()
    else:
        open_window(*sys.argv[1:2])  # This is the first of any files that were dropped on it.
