"""A command refuses to write its results over a file that it reads."""

import pytest


def test_a_sweep_keeps_its_data(workbench, tmp_path):
    (data := tmp_path / "heard.csv").write_text(text := "input,overt\nL L,L1 L\n", "utf-8")
    assert "being read" in workbench("sweep", "metrical-stress", "--data", data, "--csv", data, status=2)
    assert data.read_text("utf-8") == text


@pytest.mark.parametrize("command", ["score", "weights"])
def test_an_export_keeps_the_file_of_weights(workbench, tmp_path, command):
    (weights := tmp_path / "weights.csv").write_text(text := "Constraint,Weight\nMax,1\n", "utf-8")
    assert "being read" in workbench(
        command, "variation", "--weights", weights, "--export", weights, status=2
    )
    assert weights.read_text("utf-8") == text


def test_a_target_language_does_not_replace_its_project_or_its_constraints(workbench, tmp_path):
    workbench("convert", "cv-syllables", project := tmp_path / "cv.toml")
    (constraints := tmp_path / "constraints.txt").write_text("*CC\n", "utf-8")
    for read in (project, constraints):
        command = "typology", project, "--constraints", constraints, "--target", 1, read
        assert "being read" in workbench(*command, status=2)
