"""The child process that runs a job: `python -m segcl_core.jobs.process JOB_FOLDER`."""

import json
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from segcl_core.errors import SEGCLError
from segcl_core.evaluation.registry import BertOptions
from segcl_core.evaluation.results import RESULTS_FILE
from segcl_core.jobs.job import Job, Status
from segcl_core.maps.projection import store_umap
from segcl_core.support.atomic import remove_folder, write_file, write_json
from segcl_core.support.memory import memory_advice, reuse_freed_memory
from segcl_core.support.records import as_stored
from segcl_core.translation import N_, N_ngettext

_REPORT_EVERY = 0.2  # seconds
_POLL_EVERY = 0.5  # seconds, while waiting in the queue


class _Stopped(Exception):
    """Stop was pressed before there was anything to keep."""


class Reporter:
    """Writes a job's progress into its folder, and stops the job on request."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._last = ("", 0.0)
        self._has_trained = False

    def write(self, status: Status) -> None:
        try:
            write_json(self._job.folder / "status.json", as_stored(status))
        except PermissionError:
            if status.state != "running":  # a report of progress that cannot be written is no reason to end the job
                raise

    def wait_for_turn(self) -> None:
        while ahead := self._job.jobs_ahead():
            stage = N_ngettext("Waiting for {count:,} job to end", "Waiting for {count:,} jobs to end", ahead)
            self.write(Status(stage=stage.format(count=ahead), ahead=ahead))
            if self._job.stop_requested:
                raise _Stopped
            time.sleep(_POLL_EVERY)

    def progress(self, stage: str, done: int, total: int) -> None:
        if stage != self._last[0] or time.monotonic() > self._last[1] + _REPORT_EVERY:
            self._last = (stage, time.monotonic())
            self.write(Status("running", stage, done, total))
            if not self._has_trained and self._job.stop_requested:
                raise _Stopped

    def step(self, losses: dict[str, float]) -> bool:
        """Record one step. After the first step, Stop ends only the training: the job still saves the run."""
        file = self._job.folder / "losses.jsonl"
        if not self._has_trained:  # a resumed job takes the steps after its checkpoint again
            earlier = [record for record in self._job.history() if record["epoch"] < losses["epoch"]]
            write_file(file, "".join(f"{json.dumps(record)}\n" for record in earlier).encode())
            self._has_trained = True
        with file.open("a", encoding="utf-8") as lines:
            print(json.dumps(losses), file=lines)
        return not self._job.stop_requested


def _train(job: Job, reporter: Reporter) -> None:
    if job.run.has_embeddings:  # it was killed between saving its run and saying so
        return
    reporter.progress(N_("Loading the parser and PyTorch"), 0, 0)
    from segcl_core.jobs.train_run import train_run

    reuse_freed_memory()
    train_run(job.corpus(), job.config, job.run.folder, reporter.progress, reporter.step, checkpoints=job.checkpoints)


def _umap(job: Job, reporter: Reporter) -> None:
    store_umap(job.run, reporter.progress)


def _benchmark(job: Job, reporter: Reporter) -> None:
    reporter.progress(N_("Loading the parser and PyTorch"), 0, 0)
    from segcl_core.evaluation.benchmark import run_benchmark
    from segcl_core.evaluation.costs import estimate

    plan = job.request["plan"] | {
        "bert": BertOptions(**job.request["plan"].get("bert", {})),
        "progress": reporter.progress,
    }
    if job.task == "estimate":
        write_json(job.folder / RESULTS_FILE, estimate(job.corpus(), job.config, **plan))
        return
    for report in run_benchmark(job.corpus(), job.config, **plan):
        write_file(job.folder / RESULTS_FILE, report.as_json().encode())


def _events(job: Job, reporter: Reporter) -> None:
    reporter.progress(N_("Loading the parser"), 0, 0)
    from segcl_core.search.store import store_events

    store_events(job.corpus().texts, job.config, reporter.progress)


TASKS: dict[str, Callable[[Job, Reporter], None]] = {
    "train": _train,
    "umap": _umap,
    "benchmark": _benchmark,
    "estimate": _benchmark,
    "events": _events,
}


def work(job: Job) -> None:
    reporter = Reporter(job)
    try:
        reporter.wait_for_turn()
        with memory_advice():
            TASKS[job.task](job, reporter)
        status = Status("done")
    except _Stopped:
        status = Status("stopped")
    except SEGCLError as error:
        status = Status("failed", error=str(error))
    except Exception as error:
        traceback.print_exc()
        status = Status("failed", error=f"{type(error).__name__}: {error}")
    if status.state == "done" or (status.state == "stopped" and not job.history()):
        remove_folder(job.checkpoints)
        (job.folder / "corpus.json").unlink(missing_ok=True)
    reporter.write(status)


if __name__ == "__main__":
    work(Job(Path(sys.argv[1])))
