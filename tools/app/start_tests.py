"""Runs pytest inside the app."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()
    import pytest

    # It is imported before pytest puts the checkout on the path, so that the app's own copy is tested.
    import workbench

    assert workbench.__file__.startswith(sys._MEIPASS)
    # The metadata of other libraries announce plugins that the app does not carry.
    sys.exit(pytest.main(["--disable-plugin-autoload", "-p", "pytestqt.plugin", *sys.argv[1:]]))
