"""Benchmarks as background jobs. Each records which corpus it is of, so that a page shows it beside that one only."""

import json
from collections.abc import Mapping
from pathlib import Path

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.evaluation.results import RESULTS_FILE
from segcl_core.jobs import job as job_store
from segcl_core.jobs.job import Job
from segcl_core.support.cache import digest


def start(corpus: Corpus, config: Config, plan: Mapping[str, object], home: Path | None = None) -> Job:
    """`plan` has the other arguments of `run_benchmark`."""
    return job_store.start("benchmark", corpus, config, home, plan=plan, contents=_contents(corpus))


def estimate_job(corpus: Corpus, config: Config, plan: Mapping[str, object], home: Path, start: bool) -> Job | None:
    """The job that has timed this very benchmark on a sample. With `start`, a new one replaces the others."""
    earlier = job_store.jobs_of("estimate", home)
    contents = digest(repr([_contents(corpus), config, plan])) if earlier or start else ""
    if not start:
        return next((job for job in earlier if job.request["contents"] == contents), None)
    for job in earlier:
        job.stop()
        job.discard()
    return job_store.start("estimate", corpus, config, home, plan=plan, contents=contents)


def estimated_seconds(job: Job) -> dict[str, float]:
    return json.loads((job.folder / RESULTS_FILE).read_bytes())


def jobs(home: Path | None = None) -> list[Job]:
    return job_store.jobs_of("benchmark", home)


def running(home: Path | None = None) -> Job | None:
    return next((job for job in jobs(home) if job.status().state == "running"), None)


def of_corpus(among: list[Job], corpus: Corpus) -> list[Job]:
    """Two files may have one name. A job that has no `contents` is known by the name alone."""
    contents = _contents(corpus) if among else ""
    return [j for j in among if j.request["corpus"] == corpus.name and j.request.get("contents", contents) == contents]


def _contents(corpus: Corpus) -> str:
    return digest(repr(corpus.documents))
