import shutil
import subprocess

import pytest

COMPILERS = {".tex": ["xelatex", "-interaction=nonstopmode", "-halt-on-error"], ".typ": ["typst", "compile"]}
COMPLAINTS = "Missing character", "Overfull", "warning:"


@pytest.fixture
def typeset():
    """Compiles a LaTeX or Typst file, and returns the text of its pages."""

    def run(path):
        command = COMPILERS[path.suffix]
        if not (shutil.which(command[0]) and shutil.which("pdftotext")):
            pytest.skip(f"{command[0]} and pdftotext are not installed")
        done = subprocess.run(
            [*command, path.name], cwd=path.parent, capture_output=True, errors="replace", timeout=120
        )
        log = done.stdout + done.stderr
        assert not done.returncode and not any(each in log for each in COMPLAINTS), log[-2000:]
        return subprocess.check_output(["pdftotext", path.with_suffix(".pdf"), "-"], encoding="utf-8")

    return run
