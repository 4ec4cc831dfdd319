"""Runs pytest inside the app."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()
    import pytest

    # It is imported before pytest puts the checkout on the path, so that the app's own copy is tested.
    import workbench

    assert workbench.__file__.startswith(sys._MEIPASS)
    sys.exit(pytest.main())
