"""Every command, flag and setting of the first release is still accepted, and the exit statuses are the same."""

import runpy
import subprocess
import sys
import tomllib

import pytest
from released import CHOICES, CORPUS, RANGES, ROOT, SETTINGS, flag

from segcl_core import SEGCL, SEGCLError
from segcl_core.cli import main
from segcl_core.config import Config

UNKNOWN = "--no-such-flag"
COLUMNS = (
    "--text-column a --text-column b --label-column c --title-column 4 --split-column none --id-column e "
    "--header-row 0 --sheet Data"
)
EVERY_SETTING = " ".join(f"{flag(name)} {value}" for name, values in SETTINGS.items() for value in values)
EXPERIMENTS = " ".join(f"--experiment {name}" for name in ("methods", "ablations", "margins", "weights", "time", "all"))
PARSING = "--language auto --language en --language zh --parser spacy"
COMMANDS = {
    "app": "--port 8501 --no-browser --classroom --address 127.0.0.1",
    "inspect": f"FILE --json --context --run RUN --export events.csv --export graph.html --out FOLDER {PARSING} "
    "--y 0.5 --min-support 0.5 --sentence-support 3 --skeleton-share 0.5",
    "corpus": f"CORPUS {COLUMNS}",
    "fetch 20newsgroups": "",
    "fetch ag_news": "",
    "events": f"CORPUS --csv {PARSING} {COLUMNS}",
    "mine": "GRAPHS --min-support 2 --max-edges 3",
    "train": f"CORPUS --out RUN --overwrite --umap --scheduler ADDRESS {COLUMNS} {EVERY_SETTING}",
    "embed": f"RUN CORPUS --out X.npy --scheduler ADDRESS {COLUMNS} "
    "--device auto --device cpu --device cuda --device mps",
    "benchmark": f"CORPUS {EXPERIMENTS} --seeds 2 --contextual --json --out X.json --scheduler ADDRESS {COLUMNS} "
    f"{EVERY_SETTING}",
    "export": "RUN embeddings.csv run.zip --out FOLDER",
    "import": "ZIP --into FOLDER",
    "models": "--language en --language zh",
    "clear-cache": "",
}
BENCHMARKS = {
    "benchmarks": "DATA --only article extremes startup gspan mining epoch train scale --keep FOLDER",
    "benchmarks.coverage": "CORPUS --every 10",
    "benchmarks.epochs prepare": "CORPUS graphs.npz",
    "benchmarks.epochs run": "graphs.npz",
}


def exit_of(capsys, *arguments):
    """The status, stdout and stderr of a command that ends while its arguments are read."""
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    return ended.value.code, *capsys.readouterr()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_takes_all_its_flags(capsys, command):
    """One unknown flag keeps the command from running. The error must name that flag and no other."""
    status, out, err = exit_of(capsys, *f"{command} {COMMANDS[command]} {UNKNOWN}".split())
    assert (status, out) == (2, "")
    assert err.endswith(f"unrecognized arguments: {UNKNOWN}\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_lists_a_command_and_its_flags(capsys, command):
    name = command.split()[0]
    assert name in exit_of(capsys, "--help")[1].split()
    status, out, _ = exit_of(capsys, name, "--help")
    assert status == 0
    assert {word for word in COMMANDS[command].split() if word.startswith("--")} <= set(out.split())


@pytest.mark.parametrize("command", BENCHMARKS)
def test_a_speed_benchmark_takes_all_its_flags(capsys, monkeypatch, command):
    module, *arguments = f"{command} {BENCHMARKS[command]} {UNKNOWN}".split()
    monkeypatch.setattr(sys, "argv", [module, *arguments])
    monkeypatch.delitem(sys.modules, module if "." in module else f"{module}.__main__", raising=False)
    with pytest.raises(SystemExit, match="2"):
        runpy.run_module(module, run_name="__main__")  # what `python -m` does
    assert capsys.readouterr().err.endswith(f"unrecognized arguments: {UNKNOWN}\n")


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "no-such-command",
        "train CORPUS",
        "train CORPUS --out RUN --epochs many",
        "train CORPUS --out RUN --preset no-such-preset",
        "fetch no-such-corpus",
    ],
)
def test_wrong_arguments_end_with_status_2(capsys, arguments):
    status, out, err = exit_of(capsys, *arguments.split())
    assert (status, out) == (2, "")
    assert "usage" in err


@pytest.mark.parametrize(
    "arguments",
    [
        "inspect missing",
        "corpus missing",
        "events missing",
        "mine missing --min-support 2",
        "train missing --out run",
        "embed missing missing --out x.npy",
        "benchmark missing",
        "export missing --out folder",
        "import missing",
    ],
)
def test_input_that_cannot_be_used_ends_with_status_1(segcl, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    status, out, err = segcl(*arguments.split())
    assert (status, out) == (1, "")
    assert "missing" in err


def test_a_setting_outside_its_range_ends_with_status_1(segcl, tmp_path):
    status, out, err = segcl("train", CORPUS, "--out", tmp_path / "run", "--eta", -1)
    assert (status, out) == (1, "")
    assert "eta" in err


@pytest.mark.parametrize(("corpus", "status"), [(CORPUS, 0), ("missing", 1), (UNKNOWN, 2)], ids=["0", "1", "2"])
def test_python_dash_m_gives_the_exit_status(corpus, status):
    ended = subprocess.run([sys.executable, "-m", "segcl_core", "corpus", corpus], cwd=ROOT, capture_output=True)
    assert (ended.returncode, bool(ended.stdout)) == (status, status == 0)


def test_the_installed_command_is_the_function_that_these_tests_call():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["scripts"]["segcl"] == "segcl_core.cli:main"
    assert project["optional-dependencies"].keys() >= {"ltp", "cluster", "bench"}


@pytest.mark.parametrize("name", RANGES)
def test_a_number_setting_keeps_its_range(name):
    low, high = RANGES[name]
    for value in (low, high):
        Config(**{name: value})
    for value in (low - 1, high + 1):
        with pytest.raises(SEGCLError, match=name):
            SEGCL(**{name: value}).fit([])


@pytest.mark.parametrize("name", CHOICES)
def test_a_setting_keeps_its_choices(name):
    for choice in CHOICES[name]:
        Config(**{name: choice})
    with pytest.raises(SEGCLError, match=name):
        SEGCL(**{name: "no-such-choice"}).fit([])
