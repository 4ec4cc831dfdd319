import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest_plugins = ["tests.gui.fixtures"]


@pytest.fixture(scope="session")
def corpora():
    """The folder of files that linguists have published, which are not ours to ship."""
    if not (folder := os.environ.get("WORKBENCH_CORPORA")):
        pytest.skip("WORKBENCH_CORPORA is not set")
    return Path(folder).resolve()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Under CI, a test that is skipped for want of the published data or of a program is a failure."""
    report = yield
    if report.skipped and os.environ.get("WORKBENCH_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"CI may skip no test: {report.longrepr[-1]}"
    return report
