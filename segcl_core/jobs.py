"""Start, watch and stop work in a child process. All that is known of a job lies in its folder."""

import json
import os
import re
import subprocess
import sys
import threading
import uuid
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import psutil

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.errors import SEGCLError
from segcl_core.folders import runs_folder
from segcl_core.runs import Run, write_json

State = Literal["running", "done", "stopped", "failed"]
_STARTING = threading.Lock()


@dataclass(frozen=True)
class Status:
    state: State = "running"
    stage: str = "Starting"
    done: int = 0
    total: int = 0
    error: str = ""


@dataclass(frozen=True)
class Job:
    folder: Path

    @property
    def request(self) -> dict[str, Any]:
        return dict(self._read("request.json"))

    @property
    def run(self) -> Run:
        """What the job writes, or writes into."""
        return Run(Path(self.request["run"]))

    @property
    def stop_requested(self) -> bool:
        return (self.folder / "stop").exists()

    def status(self) -> Status:
        is_alive = self._is_alive()  # asked first: a job that ends just now has then written its last status
        status = Status(**self._read("status.json"))
        if status.state == "running" and not is_alive:
            error = "The job's process ended without a word. It may have been killed, or have run out of memory."
            return replace(status, state="failed", error=error)
        return status

    def history(self) -> list[dict[str, float]]:
        """The losses so far. The last line may be half written, and is left for the next look."""
        return [json.loads(line) for line in (self.folder / "losses.jsonl").read_bytes().split(b"\n")[:-1]]

    def log(self) -> str:
        return (self.folder / "log.txt").read_text(encoding="utf-8", errors="replace")[-4000:]

    def stop(self) -> None:
        (self.folder / "stop").touch()

    def _is_alive(self) -> bool:
        pid = self._read("process.json")
        try:
            return str(self.folder) in psutil.Process(pid).cmdline()  # the number alone may have been reused
        except psutil.Error:
            return False

    def _read(self, name: str) -> Any:
        return json.loads((self.folder / name).read_bytes())


def start_training(corpus: Corpus, config: Config) -> Job:
    stem = re.sub(r"[^\w-]+", "-", corpus.name.split(".")[0]).strip("-")[:40] or "run"
    name = f"{stem}-{datetime.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:4]}"
    request = {"task": "train", "run": str(runs_folder().resolve() / name), "config": asdict(config)}
    return _start(f"{name}.train", request, corpus)


def latest_training() -> Job | None:
    """Found on disk, so that a reloaded page or a restarted app takes it up again."""
    started = _jobs_folder().glob("*.train/process.json")
    latest = max(started, key=lambda path: path.stat().st_mtime_ns, default=None)
    return Job(latest.parent) if latest else None


def umap_job(run: Run, again: bool = False) -> Job:
    """The job that fits a run's UMAP; started if there is none yet, or `again` after one that has ended."""
    name = f"{run.folder.name}-{re.sub(r'[^0-9]', '', run.manifest.created)}.umap"
    job = Job(_jobs_folder() / name)
    with _STARTING:
        if (job.folder / "process.json").exists() and (not again or job.status().state == "running"):
            return job
        return _start(name, {"task": "umap", "run": str(run.folder.resolve())})


def _start(name: str, request: dict[str, Any], corpus: Corpus | None = None) -> Job:
    folder = _jobs_folder() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_json(folder / "request.json", request)
        write_json(folder / "status.json", asdict(Status()))
        (folder / "losses.jsonl").touch()
        if corpus:
            write_json(folder / "corpus.json", asdict(corpus))
        with (folder / "log.txt").open("wb") as log:
            child = subprocess.Popen(
                [sys.executable, "-m", "segcl_core.worker", str(folder)],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # this package may not be installed
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # it outlives the app
            )
        write_json(folder / "process.json", child.pid)
    except OSError as error:
        raise SEGCLError(f"Cannot start a job in {folder}: {error.strerror}. Set SEGCL_RUNS to a folder.") from error
    threading.Thread(target=child.wait, daemon=True).start()
    return Job(folder)


def _jobs_folder() -> Path:
    return runs_folder().resolve() / ".jobs"
