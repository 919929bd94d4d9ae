"""Choose the device to train on: a GPU or the CPU. A GPU is touched only if it may be chosen."""

import warnings
from functools import cache

import torch

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

_GPUS = ("cuda", "mps")


def available_devices() -> list[str]:
    """The devices that PyTorch can use here, fastest first."""
    return [*(name for name in _GPUS if not why_unusable(name)), "cpu"]


def choose_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device(available_devices()[0])
    if name != "cpu" and (reason := why_unusable(name)):
        raise SEGCLError(
            N_(
                "The device '{name}' is not available to this PyTorch ({version}): {reason}. Choose auto or cpu, or "
                "install a PyTorch build for your GPU."
            ).format(name=name, version=torch.__version__, reason=reason)
        )
    return torch.device(name)


def why_the_cpu(name: str) -> str:
    """Why the device `name` means the CPU, as a sentence. It is "" if the CPU was asked for, or a GPU is used."""
    if name != "auto" or available_devices() != ["cpu"]:
        return ""
    gpu = "mps" if torch.backends.mps.is_built() else "cuda"
    return N_("No GPU is used: {reason}.").format(reason=why_unusable(gpu))


@cache
def why_unusable(name: str) -> str:
    """Empty if the GPU works. A card can be listed although this PyTorch has no kernels for it, so it is tried."""
    with warnings.catch_warnings(record=True, action="always") as caught:  # a driver that is too old only warns
        if torch.get_device_module(name).is_available():
            try:
                _try_out(torch.device(name))
            except (RuntimeError, AssertionError) as error:
                return _first_line(error)
            return ""
    if caught:
        return _first_line(caught[0].message)
    if not getattr(torch.backends, name).is_built():
        return N_("this PyTorch was built without {name}").format(name=name.upper())
    return N_("no GPU with a working driver was found")


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        return f"GPU ({torch.cuda.get_device_name(device)})"
    return "GPU (Apple MPS)" if device.type == "mps" else "CPU"


def has_bfloat16(device: torch.device) -> bool:
    """Whether the device multiplies 16-bit numbers itself. Others are slower with them. An old torch does not say."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    is_known = device.type == "cpu" and hasattr(torch.cpu, "get_capabilities")
    return is_known and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _try_out(device: torch.device) -> None:
    ones = torch.ones(2, 2, device=device)
    (ones @ ones).sum().item()


def _first_line(problem: object) -> str:
    return str(problem).strip().partition("\n")[0].partition(" (Triggered internally")[0].rstrip(".")
