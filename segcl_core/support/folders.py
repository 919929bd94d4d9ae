"""The folders for runs and caches. Nothing is ever written into the install folder."""

import os
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

CLASSROOM = "SEGCL_CLASSROOM"
_APP_NAME = "segcl"
PACKAGE = Path(str(files("segcl_core"))).resolve()

STUDIO = PACKAGE / "studio" if (PACKAGE / "studio").is_dir() else PACKAGE.parent
"""The folder of app.py, pages/, assets/ and sample_texts/. A wheel has it inside the package; a clone, around it."""


def cache_folder() -> Path:
    """The folder for files that can be downloaded or computed again, such as parser models."""
    return Path(os.environ.get("SEGCL_CACHE") or user_cache_path(_APP_NAME))


def results_folder() -> Path:
    """The folder of the cached results and the prepared corpora."""
    return Path(os.environ.get("SEGCL_RESULTS") or cache_folder()).absolute()


def runs_folder() -> Path:
    """The folder of the runs that the app trains and lists."""
    return Path(os.environ.get("SEGCL_RUNS") or user_data_path(_APP_NAME) / "runs")


def is_classroom() -> bool:
    """Whether the app serves a class. If it does, each visitor has separate runs and jobs."""
    return os.environ.get(CLASSROOM, "") not in ("", "0")


def classroom_folder() -> Path:
    """The folder that holds a sub-folder for each visitor, the job queue, and the shared runs."""
    return runs_folder() / ".classroom"


def shared_folder() -> Path:
    """The folder of the runs that a teacher shows to the whole class."""
    return classroom_folder() / "shared"
