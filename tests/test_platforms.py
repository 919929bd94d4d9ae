"""Other machines, simulated: GPUs that do not work, Apple's GPUs, too little memory, and Windows."""

import re
import subprocess
import sys
import tomllib
import warnings
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from packaging.requirements import Requirement
from torch.utils._python_dispatch import TorchDispatchMode

from segcl_core import SEGCL, SEGCLError
from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.evaluation.rivals.gmi import GMI
from segcl_core.features import sentence_encoder
from segcl_core.features.bags import bag_sums, gathered_sums
from segcl_core.features.batches import TrainingBatches
from segcl_core.jobs import job as jobs
from segcl_core.jobs import train_run
from segcl_core.jobs.process import Reporter
from segcl_core.learning.presets import build_encoder
from segcl_core.pipeline import model
from segcl_core.pipeline.preparation import prepare
from segcl_core.runs import saving
from segcl_core.runs.run import built_in_run
from segcl_core.support import devices
from segcl_core.support.folders import STUDIO
from segcl_core.support.progress import silent

OLD_DRIVER = "CUDA initialization: The NVIDIA driver on your system is too old (found version 11040)."


@pytest.fixture(autouse=True)
def untried_devices():
    devices.why_unusable.cache_clear()
    yield
    devices.why_unusable.cache_clear()


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def test_an_old_driver_stops_nothing_and_is_named(monkeypatch, segcl, corpus_file, tmp_path):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: bool(warnings.warn(OLD_DRIVER, stacklevel=1)))
    monkeypatch.setattr(torch.cuda, "get_rng_state", failing(RuntimeError(OLD_DRIVER)))
    monkeypatch.setattr(torch.backends.mps, "is_built", lambda: False)
    monkeypatch.setattr(torch.mps, "is_available", lambda: False)
    assert (
        segcl("embed", built_in_run("en").folder, corpus_file, "--device", "cpu", "--out", tmp_path / "x.npy")[0] == 0
    )
    status, _, said = segcl("train", corpus_file, "--epochs", 1, "--out", tmp_path / "run")
    assert status == 0
    assert f"No GPU is used: {OLD_DRIVER}" in said
    assert "too old" in segcl("doctor")[1]


def test_the_cpu_is_chosen_without_touching_a_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", failing(SystemError()))
    assert (devices.choose_device("cpu").type, devices.why_the_cpu("cpu")) == ("cpu", "")


@pytest.mark.parametrize(("working", "chosen"), [({"cuda", "mps"}, "cuda"), ({"mps"}, "mps"), (set(), "cpu")])
def test_auto_takes_the_best_device_that_works(monkeypatch, working, chosen):
    def ones(*shape, device):
        if device.type not in working:
            raise RuntimeError("CUDA error: no kernel image is available for execution on the device\nMore lines")
        return torch.zeros(shape)

    for module in (torch.cuda, torch.mps):
        monkeypatch.setattr(module, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", ones)
    assert devices.choose_device("auto").type == chosen
    assert ("no kernel image" in devices.why_the_cpu("auto")) == (chosen == "cpu")
    if chosen != "cuda":
        with pytest.raises(SEGCLError, match=r"no kernel image .* device\. Choose auto"):
            devices.choose_device("cuda")


class AppleGPU(TorchDispatchMode):
    """On torch's `meta` device, refuses what some MPS refuses, and any tensor that was left on the CPU."""

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        name, tensors = function.__name__, [arg for arg in args if isinstance(arg, torch.Tensor)]
        if any(tensor.is_meta for tensor in tensors):
            assert not re.match("random_|_?embedding_bag", name), name
            assert not (name.startswith("scatter_reduce") and tensors[0].dtype == torch.long), name
            assert all(tensor.dtype != torch.double for tensor in tensors), name
            assert name.startswith("copy_") or all(tensor.is_meta or not tensor.dim() for tensor in tensors), name
        return function(*args, **kwargs or {})


@pytest.mark.parametrize("kind", ["default", "paper", "GMI"])
def test_a_training_step_stays_on_its_device_and_needs_nothing_that_mps_lacks(stories, kind):
    config = Config.from_preset("paper" if kind == "paper" else "default")
    prepared = prepare([story.text for story in stories], range(len(stories)), config, silent)
    network = (GMI(prepared.inputs, config, None) if kind == "GMI" else build_encoder(prepared.inputs, config)).to(
        "meta"
    )
    [batch] = TrainingBatches(prepared.graphs.usable(), 64, torch.device("meta"))
    with AppleGPU():
        if kind != "GMI":
            network.begin_epoch([batch])
            assert network.readout(batch).is_meta
        network.step(batch)["total"].backward()
    assert any(weight.grad is not None for weight in network.parameters())


def test_gathered_sums_equal_the_bags():
    table, rows, weights = torch.rand(9, 4, requires_grad=True), torch.randint(9, (12,)), torch.rand(12)
    bags = (table, rows, torch.tensor([0, 0, 3, 3, 7, 12]), weights)
    results = [bag_sums(*bags), gathered_sums(*bags)]
    torch.testing.assert_close(*results)
    torch.testing.assert_close(*(torch.autograd.grad(result.square().sum(), table)[0] for result in results))


@pytest.mark.parametrize(("words", "columns", "entries"), [(40, 0, 128), (40, 8, 0), (0, 8, 0), (0, 0, 0)])
def test_empty_bags_and_tables_are_summed_on_several_threads(request, words, columns, entries):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(2)
    rows, starts = torch.zeros(entries, dtype=torch.long), torch.arange(16) * (entries // 16)
    assert bag_sums(torch.rand(words, columns), rows, starts, torch.rand(entries)).equal(torch.zeros(16, columns))


FULL = torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2 GiB")


@pytest.mark.parametrize(("module", "name"), [(model, "take_frame"), (train_run, "blended"), (train_run, "assess")])
def test_a_lack_of_memory_in_frames_or_scores_gets_advice(monkeypatch, stories, tmp_path, module, name):
    monkeypatch.setattr(module, name, failing(FULL))
    with pytest.raises(SEGCLError, match="ran out of memory"):
        train_run.train_run(Corpus("news", stories), Config(epochs=1), tmp_path / "run", silent)


@pytest.mark.parametrize(("name", "error"), [("load_file", MemoryError()), ("choose_device", FULL)])
def test_a_run_that_does_not_fit_is_not_called_damaged(monkeypatch, name, error):
    monkeypatch.setattr(saving, name, failing(error))
    with pytest.raises(SEGCLError, match=r"^The device ran out of memory"):
        SEGCL.load(built_in_run("en").folder)


def test_a_lack_of_memory_in_the_sentence_encoder_gets_advice(monkeypatch):
    monkeypatch.setattr(sentence_encoder, "_load", lambda name: (None, SimpleNamespace(to=failing(FULL))))
    with pytest.raises(SEGCLError, match="ran out of memory"):
        sentence_encoder._piece_states(["A text."], "any", "cpu")


@pytest.mark.parametrize("refusals", [3, 1000])
def test_a_job_goes_on_while_windows_refuses_to_replace_its_status(monkeypatch, tmp_path, refusals):
    replace, left = Path.replace, iter(range(refusals))

    def while_it_is_read(scratch, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(scratch, target)

    monkeypatch.setattr(Path, "replace", while_it_is_read)
    monkeypatch.setattr("time.sleep", lambda _: None)
    Reporter(jobs.Job(tmp_path)).progress("Parsing", 1, 2)
    assert [path.name for path in tmp_path.iterdir()] == ["status.json"] * (refusals == 3)


def test_on_windows_a_job_gets_its_own_process_group_and_console(monkeypatch, stories, tmp_path):
    given, flags = {}, {"CREATE_NEW_PROCESS_GROUP": 0x200, "CREATE_NO_WINDOW": 0x8000000}
    child = SimpleNamespace(pid=2**22 + 1, poll=lambda: 0, wait=lambda: 0)
    windows = SimpleNamespace(**flags, DEVNULL=subprocess.DEVNULL, Popen=lambda *_, **more: given.update(more) or child)
    monkeypatch.setattr(jobs, "subprocess", windows)
    monkeypatch.setattr(jobs, "sys", SimpleNamespace(platform="win32", executable=sys.executable, path=sys.path))
    jobs.start_training(Corpus("news", stories), Config(), tmp_path)
    assert given.get("creationflags") == np.bitwise_or(*flags.values())


@pytest.mark.parametrize(("package", "broken"), [("joblib", "1.4.2"), ("umap-learn", "0.5.7")])
def test_versions_that_are_known_not_to_work_are_excluded(package, broken):
    listed = tomllib.loads((STUDIO / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    [requirement] = [each for each in map(Requirement, listed) if each.name == package]
    assert broken not in requirement.specifier


def test_the_doctor_reports_what_is_broken_and_goes_on(segcl, monkeypatch, tmp_path, runs_folder):
    monkeypatch.setenv("SEGCL_MODEL_EN", str(tmp_path))
    monkeypatch.setenv("SEGCL_SCHEDULER", "tcp://ann:secret@cluster.example")
    status, report, _ = segcl("doctor")
    assert status == 0
    assert re.search("English +FAILED: .*holds no spaCy model", report)
    assert re.search("Chinese +spaCy zh_core_web_md", report)
    assert torch.__version__.partition("+")[0] in report
    assert str(runs_folder) in report
    assert "secret" not in report


def test_the_docker_image_gets_every_file_of_the_wheel():
    wheel = tomllib.loads((STUDIO / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatch"]["build"]["targets"]
    kept = re.findall("^!(.*)", (STUDIO / ".dockerignore").read_text(encoding="utf-8"), re.MULTILINE)
    assert {*wheel["wheel"]["packages"], *wheel["wheel"]["force-include"], "README.md", "pyproject.toml"} <= {*kept}


def test_the_docker_image_keeps_all_that_it_fetches_in_its_volume():
    lines = (STUDIO / "Dockerfile").read_text(encoding="utf-8").splitlines()
    settings = dict(pair.split("=") for line in lines if line.startswith("ENV ") for pair in line.split()[1:])
    assert "VOLUME /data" in lines
    for name in ("SEGCL_CACHE", "SEGCL_RUNS", "HF_HOME", "SCIKIT_LEARN_DATA"):
        assert settings[name].startswith("/data/")
