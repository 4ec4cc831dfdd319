"""Settings for the whole process, made by the program's own processes and never by the library."""

import gc
import os
import sys

_THREAD_TURN_SECONDS = 0.0002


def tune() -> None:
    # The matrices here are small, and idle threads would only take cores from the window and the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Learners make millions of immutable values and almost no cycles, so searching for cycles can be rare.
    # The middle generation is kept small, since searching it holds the window.
    gc.set_threshold(50_000, 2, 1000)
    # Each call from Qt into Python waits for a busy thread's turn to end, and one repaint makes hundreds.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
