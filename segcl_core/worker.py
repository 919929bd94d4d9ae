"""The child process behind a job: `python -m segcl_core.worker JOB_FOLDER`."""

import json
import sys
import time
import traceback
from dataclasses import asdict
from pathlib import Path

from segcl_core.config import Config
from segcl_core.corpus import Corpus, Document
from segcl_core.errors import SEGCLError
from segcl_core.jobs import Job, Status
from segcl_core.projection import store_umap
from segcl_core.runs import write_json

_REPORT_EVERY = 0.2  # seconds


class _Stopped(Exception):
    """Stop was pressed before there was anything to keep."""


class _Reporter:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._last = ("", 0.0)

    def write(self, status: Status) -> None:
        write_json(self._job.folder / "status.json", asdict(status))

    def progress(self, stage: str, done: int, total: int) -> None:
        if stage != self._last[0] or time.monotonic() > self._last[1] + _REPORT_EVERY:
            self._last = (stage, time.monotonic())
            self.write(Status("running", stage, done, total))
            if stage != "Training" and self._job.stop_requested:
                raise _Stopped

    def step(self, losses: dict[str, float]) -> bool:
        with (self._job.folder / "losses.jsonl").open("a", encoding="utf-8") as lines:
            print(json.dumps(losses), file=lines)
        return not self._job.stop_requested


def work(job: Job) -> None:
    reporter = _Reporter(job)
    try:
        if job.request["task"] == "umap":
            store_umap(job.run, reporter.progress)
        else:
            _train(job, reporter)
        reporter.write(Status("done"))
    except _Stopped:
        reporter.write(Status("stopped"))
    except SEGCLError as error:
        reporter.write(Status("failed", error=str(error)))
    except Exception as error:
        traceback.print_exc()
        reporter.write(Status("failed", error=f"{type(error).__name__}: {error}"))


def _train(job: Job, reporter: _Reporter) -> None:
    reporter.progress("Loading the parser and PyTorch", 0, 0)
    from segcl_core.corpus_training import train_run

    handed_over = job.folder / "corpus.json"
    stored = json.loads(handed_over.read_bytes())
    handed_over.unlink()  # the run keeps its own copy
    corpus = Corpus(stored["name"], tuple(Document(**row) for row in stored["documents"]))
    train_run(corpus, Config(**job.request["config"]), job.run.folder, reporter.progress, reporter.step)


if __name__ == "__main__":
    work(Job(Path(sys.argv[1])))
