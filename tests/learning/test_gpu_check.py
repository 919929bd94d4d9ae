"""`make gpu-check`. With a GPU, these tests compare it with the CPU."""

import subprocess
import sys

import pytest
import torch

from benchmarks import gpu
from segcl_core.config import PRESETS
from segcl_core.support.devices import choose_device
from segcl_core.support.folders import STUDIO

pytestmark = pytest.mark.slow


def failed(preset):
    return [
        name for name, difference in gpu.differences(preset, choose_device("auto")).items() if not difference < 1e-3
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_best_device_computes_what_the_cpu_does(preset):
    assert failed(preset) == []


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_device_whose_dropout_leaves_the_cpus_random_numbers_alone_passes(preset, monkeypatch):
    build, built = gpu.build_encoder, []

    def first_is_like_a_gpu(inputs, config):
        built.append(build(inputs, config))
        built[0].drop = lambda h: h
        return built[-1]

    monkeypatch.setattr(gpu, "build_encoder", first_is_like_a_gpu)
    assert failed(preset) == []


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_device_that_computes_something_else_is_found(preset, monkeypatch):
    build, built = gpu.build_encoder, []

    def first_is_off(inputs, config):
        built.append(config)
        return build(inputs._replace(words=inputs.words + 0.1 * (len(built) == 1)), config)

    monkeypatch.setattr(gpu, "build_encoder", first_is_off)
    assert {"Gradients, with the CPU's", "Embeddings, with the CPU's"} <= set(failed(preset))


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_checkpoint_that_loses_the_optimiser_is_found(preset, monkeypatch):
    monkeypatch.setattr(torch.optim.Adam, "load_state_dict", lambda self, state: None)
    assert failed(preset) == ["Losses after a checkpoint, with an unbroken training's"]


@pytest.mark.parametrize("module", ["benchmarks.gpu", "benchmarks.epochs"])
def test_it_needs_only_torch_pyg_and_numpy(module):
    missing = ["spacy", "sklearn", "scipy", "streamlit", "safetensors", "platformdirs", "babel", "msgspec", "pandas"]
    code = f"import sys; sys.modules.update(dict.fromkeys({missing})); import {module}"
    assert subprocess.run([sys.executable, "-c", code], cwd=STUDIO).returncode == 0
