import csv
import json

import pytest

from workbench.cli import sweep as command
from workbench.cli.app import run as command_line


def sweep(capsys, *arguments):
    """Both streams at once, which the `workbench` fixture does not give."""
    with pytest.raises(SystemExit) as ended:
        command_line(["sweep", *map(str, arguments)])
    return ended.value.code, *capsys.readouterr()


def test_the_command_names_bad_rows_and_writes_json_and_csv(capsys, tmp_path):
    data, table = tmp_path / "data.csv", tmp_path / "runs.csv"
    data.write_text("language,input,overt\n=a,L L,L1 L\n=a,L H,L H\nb,L L,L L1\n")
    arguments = "metrical-stress", "--data", data, "--learner", "idl", "rip-cd", "--runs", 2, "--jobs", 1
    status, out, err = sweep(capsys, *arguments, "--csv", table, "--json")
    runs = json.loads(out)["runs"]
    assert not status and "row 3" in err
    assert [(each["language"], each["learner"], each["seed"]) for each in runs] == [
        (language, learner, seed)
        for language in ["=a", "b"]
        for learner in ["idl", "rip-cd"]
        for seed in [0, 1]
    ]
    assert all(each["converged"] and each["strata"] for each in runs)
    assert next(csv.DictReader(table.read_text("utf-8-sig").splitlines()))["language"] == " =a"
    # No grammar gives the form that was left out, so its language is not learned.
    assert [(each["learned"], each.get("left_out")) for each in runs] == [(False, 1)] * 4 + [(True, None)] * 4
    assert "That leaves out 1 attested form" in runs[0]["message"]
    assert "idl: 2 of 4 learned" in sweep(capsys, *arguments)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--learner", "idle"], "no learner “idle”"),
        (["--learner", "edcd"], "needs full structures"),
        (["--noise", "20"], "such as 0.2"),
        (["--start", "Nope >> WSP"], "no constraint “Nope”"),
        (["--set", "effort=x"], "must be a number"),
        (["--runs", "999999"], "the limit is"),
        (["--scheduler", "nonsense://"], "no Dask scheduler"),
    ],
)
def test_unusable_arguments(capsys, arguments, cause):
    if "--scheduler" in arguments:
        pytest.importorskip("distributed")
    status, _, err = sweep(capsys, "latin", *arguments)
    assert status == 2 and cause in err


def test_an_interrupt_keeps_the_finished_runs(capsys, monkeypatch):
    def interrupted(results, *_):
        yield from [next(results), next(results)]
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "with_progress", interrupted)
    status, out, err = sweep(capsys, "latin", "--runs", 500, "--jobs", 2, "--json")
    assert (status, err) == (130, "Stopped: 2 of 500 runs had finished.\n")
    assert len(json.loads(out)["runs"]) == 2 and not json.loads(out)["complete"]
