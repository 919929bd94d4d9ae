"""Serve the JavaScript libraries that come with Python packages, so that no page needs the network."""

from importlib.resources import files
from pathlib import Path

from streamlit.components.v1 import declare_component

LOAD_SCRIPT = files("segcl_ui.common").joinpath("load_script.js").read_text(encoding="utf-8")


def script_address(script: Path) -> str:
    """For `loadScript`. The script's whole folder is served."""
    served = declare_component(script.name.partition(".")[0], path=script.parent)
    return f"component/{served.name}/{script.name}"
