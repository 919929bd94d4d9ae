"""Start, watch, stop and resume work in a child process. A job's whole state is stored in its folder.

`home` is the folder of the owner's runs: the runs folder itself or, in a classroom, one visitor's folder.
"""

import json
import os
import re
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import psutil

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.errors import SEGCLError
from segcl_core.runs.folder_names import name_from
from segcl_core.runs.managing import forget_texts
from segcl_core.runs.run import Run
from segcl_core.runs.upgrade import upgraded_config
from segcl_core.support.atomic import remove_folder, write_json
from segcl_core.support.folders import classroom_folder, is_classroom, runs_folder
from segcl_core.support.records import as_stored, from_stored
from segcl_core.translation import N_

State = Literal["running", "done", "stopped", "failed", "interrupted"]
MOST_JOBS_EACH = 3  # of one task, running or waiting, for one visitor in a classroom
_STARTING = threading.RLock()


@dataclass(frozen=True)
class Status:
    state: State = "running"  # also while it waits for its turn
    stage: str = N_("Starting")
    done: int = 0
    total: int = 0
    error: str = ""
    ahead: int = 0  # jobs that it is waiting behind


@dataclass(frozen=True)
class Job:
    folder: Path

    @property
    def task(self) -> str:
        return self.folder.suffix[1:]

    @property
    def request(self) -> dict[str, Any]:
        return dict(self._read("request.json"))

    @property
    def config(self) -> Config:
        return Config(**upgraded_config(self.request["config"]))

    @property
    def run(self) -> Run:
        """The run that the job creates or adds to."""
        return Run(Path(self.request["run"]))

    @property
    def checkpoints(self) -> Path:
        return self.folder / "checkpoints"

    @property
    def stop_requested(self) -> bool:
        return (self.folder / "stop").exists()

    @property
    def can_resume(self) -> bool:
        """A job keeps its corpus until it has a result."""
        return self.status().state not in ("running", "done") and (self.folder / "corpus.json").exists()

    def corpus(self) -> Corpus:
        return from_stored(self._read("corpus.json"), Corpus)

    def status(self) -> Status:
        is_alive = self.is_alive()  # asked first: a job that ends just now has then written its last status
        try:
            status = from_stored(self._read("status.json"), Status)
        except (OSError, ValueError):  # discarded, or lost in a power cut
            status = Status()
        if status.state == "running" and not is_alive:
            error = N_("The job’s process was killed, ran out of memory, or ended with a restart of the computer.")
            return replace(status, state="interrupted", error=error)
        return status

    def history(self) -> list[dict[str, float]]:
        """The losses so far. The last line may be half written, and is left out."""
        lines = (self.folder / "losses.jsonl").read_bytes().split(b"\n")[:-1]
        return [json.loads(line) for line in lines if line.startswith(b"{")]

    def log(self) -> str:
        return (self.folder / "log.txt").read_text(encoding="utf-8", errors="replace")[-4000:]

    def stop(self) -> None:
        (self.folder / "stop").touch()

    def resume(self) -> None:
        """Training resumes after its last finished epoch. Other tasks start again from the beginning."""
        with _STARTING:
            if self.can_resume:
                _launch(self.folder, self.request)

    def discard(self) -> None:
        with _STARTING:
            if not self.is_alive():
                remove_folder(self.folder)

    def delete(self) -> None:
        """End the job at once, and remove its texts from the disk."""
        texts = set(self.corpus().texts) if (self.folder / "corpus.json").exists() else set()
        with _STARTING, suppress(psutil.NoSuchProcess):
            if self.is_alive():
                psutil.Process(self._read("process.json")).kill()
        while self.is_alive():
            time.sleep(0.01)
        self.discard()
        forget_texts(texts, self.folder.parents[1])

    def is_alive(self) -> bool:
        try:  # the process id alone may have been reused
            return str(self.folder) in psutil.Process(self._read("process.json")).cmdline()
        except (psutil.Error, OSError, ValueError):
            return False

    def jobs_ahead(self) -> int:
        """The number of jobs that must end before this one starts. Each kind of task has its own queue."""
        ticket = self.request.get("ticket")
        earlier = [path for path in _queue().glob(f"[0-9]*.{self.task}") if ticket and path.name < ticket]
        return max(0, sum(map(_is_live_ticket, earlier)) - _jobs_at_once() + 1)

    def _read(self, name: str) -> Any:
        return json.loads((self.folder / name).read_bytes())


def start(task: str, corpus: Corpus, config: Config, home: Path | None = None, **plan: Any) -> Job:
    """Start one of `process.TASKS`. The keywords in `plan` are stored in the job's request."""
    name = f"{name_from(corpus.name)}-{datetime.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:4]}"
    request = {"run": str(_home(home) / name), "corpus": corpus.name, "config": asdict(config), **plan}
    with _STARTING:
        return _launch(_home(home) / ".jobs" / f"{name}.{task}", request, corpus)


def jobs_of(task: str = "*", home: Path | None = None) -> list[Job]:
    """The jobs on disk, which survive a reload or a restart. The latest to be started or resumed comes first."""
    with _STARTING:
        files = _home(home).glob(f".jobs/[!.]*.{task}/process.json")
        started = sorted(files, key=lambda path: -path.stat().st_mtime_ns)
    return [Job(path.parent) for path in started]


def start_training(corpus: Corpus, config: Config, home: Path | None = None) -> Job:
    return start("train", corpus, config, home)


def latest(task: str, home: Path | None = None) -> Job | None:
    return next(iter(jobs_of(task, home)), None)


def umap_job(run: Run, again: bool = False) -> Job:
    """The job that fits a run's UMAP. It is started if there is none, or if it has ended and `again` is set."""
    folder = run.folder.parent.resolve() / run.folder.name
    home = folder.parent if folder.is_relative_to(_home(None)) else _home(None)
    job = Job(home / ".jobs" / f"{folder.name}-{re.sub(r'[^0-9]', '', run.manifest.created)}.umap")
    with _STARTING:
        if (job.folder / "process.json").exists() and (not again or job.status().state == "running"):
            return job
        return _launch(job.folder, {"run": str(folder)})


def follow_run(earlier: Run, now: Run | None) -> None:
    """Update the jobs of a run that was renamed to `now`. If `now` is None the run was deleted: remove its jobs."""
    home = earlier.folder.parent
    for job in jobs_of(home=home):
        if job.run.folder.name == earlier.folder.name and job.run.folder.parent == _home(home):
            if now and job.task == "train":
                write_json(job.folder / "request.json", job.request | {"run": str(_home(home) / now.folder.name)})
            else:
                job.stop()
                job.discard()


def _launch(folder: Path, request: dict[str, Any], corpus: Corpus | None = None) -> Job:
    job = Job(folder)
    ticket = f"{time.time_ns()}.{job.task}" if is_classroom() else ""
    is_limited = ticket and job.task != "umap"
    if is_limited and sum(other.is_alive() for other in jobs_of(job.task, folder.parents[1])) >= MOST_JOBS_EACH:
        raise SEGCLError(
            N_("You have {count} jobs running or waiting. Stop one, or wait for it to end.").format(
                count=MOST_JOBS_EACH
            )
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "stop").unlink(missing_ok=True)
        write_json(folder / "request.json", request | {"ticket": ticket})
        write_json(folder / "status.json", as_stored(Status(ahead=job.jobs_ahead())))
        (folder / "losses.jsonl").touch()
        if corpus:
            write_json(folder / "corpus.json", as_stored(corpus))
        with (folder / "log.txt").open("wb") as log:
            child = subprocess.Popen(
                [sys.executable, "-m", "segcl_core.jobs.process", str(folder)],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # this package may not be installed
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **_apart_from_the_app(),
            )
        write_json(folder / "process.json", child.pid)
        while not job.is_alive() and child.poll() is None:  # for a moment, a new process shows no command line
            time.sleep(0.005)
        if ticket:
            _queue().mkdir(parents=True, exist_ok=True)
            write_json(_queue() / ticket, str(folder))
    except OSError as error:
        raise SEGCLError(
            N_("Cannot start a job in {folder}: {reason}. Set SEGCL_RUNS to a folder.").format(
                folder=folder, reason=error.strerror
            )
        ) from error
    threading.Thread(target=child.wait, daemon=True).start()
    return job


def _apart_from_the_app() -> dict[str, Any]:
    """A job outlives the app, so neither Ctrl-C nor the closing of the app's console may reach it."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


def _is_live_ticket(ticket: Path) -> bool:
    """Whether the ticket's job is still running. If it is not, the ticket is removed from the queue."""
    try:
        job = Job(Path(json.loads(ticket.read_bytes())))
        if job.status().state == "running" and job.request["ticket"] == ticket.name:
            return True
    except (OSError, ValueError):
        pass
    ticket.unlink(missing_ok=True)
    return False


def _jobs_at_once() -> int:
    given = os.environ.get("SEGCL_JOBS", "")
    return max(1, int(given)) if given.isdecimal() else 1


def _queue() -> Path:
    return classroom_folder() / "queue"


def _home(home: Path | None) -> Path:
    return (home or runs_folder()).resolve()
