"""The paper's experiments, on any labelled corpus."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.plan import SWEEPS, Trial, plan_of
from segcl_core.evaluation.problem import Outcome, Problem
from segcl_core.evaluation.registry import BLENDED, METHODS, BertOptions
from segcl_core.evaluation.results import Report, Result
from segcl_core.evaluation.reversal import built_in_threes, check_threes
from segcl_core.evaluation.search import search
from segcl_core.evaluation.task import task_of
from segcl_core.features.sentence_encoder import state_cache
from segcl_core.parsing.languages import Language
from segcl_core.parsing.parser import parser_identity
from segcl_core.pipeline.graphs import GRAPH_CODE
from segcl_core.pipeline.preparation import PREPARING_CODE
from segcl_core.support.cache import Cache, digest, pack, unpack
from segcl_core.support.devices import choose_device, describe_device
from segcl_core.support.memory import memory_advice
from segcl_core.support.progress import Progress
from segcl_core.translation import N_

_CODE = (*PREPARING_CODE, *GRAPH_CODE, "learning", "methods", "pipeline/model", "evaluation")
_ROW = N_("Result {number:d} of {rows:d}, {phrase}: {stage}")
_SEED, _SEARCH = N_("{stage}, with seed {seed:d}"), N_("{stage}, to choose the settings")


def run_benchmark(
    corpus: Corpus,
    config: Config,
    experiments: Collection[str],
    seeds: int,
    contextual: bool,
    progress: Progress,
    threes: Corpus | None = None,
    methods: Collection[str] = (),
    bert: BertOptions | None = None,
) -> Iterator[Report]:
    """Yield the report after each method. Scores are cached, so an interrupted benchmark resumes.

    `threes` replaces the built-in sentences of the reversal test. `methods` replaces the usual methods.
    """
    config, plan = plan_of(corpus, config, experiments, seeds, contextual, methods, bert)
    device, task, language = describe_device(choose_device(config.device)), task_of(corpus), config.language
    check_threes(threes := threes or built_in_threes(language))
    problem = Problem(corpus, task, language, progress, threes.texts)
    report = Report(corpus.name, len(task.train), len(task.test), task.classes, seeds, device, asdict(config))
    report.reversal = threes.name
    parser, encoder = parser_identity(cast(Language, language), config.parser), state_cache(config).scope
    cache = Cache(_CODE, [digest(repr([corpus.documents, threes.texts])), device, parser, encoder], on_disk=True)
    for number, trial in enumerate(plan, start=1):
        heading = partial(_headed, progress, _ROW, number=number, rows=len(plan), phrase=trial.name)
        try:
            with memory_advice():
                report.results += _results(trial, problem, seeds, cache, heading)
        except SEGCLError as error:
            if trial.experiment not in ("methods", "time"):  # the other rows are of the same model
                raise
            report.results.append(Result(trial.experiment, trial.name, None, [], failure=str(error)))
        yield report


def _results(trial: Trial, problem: Problem, seeds: int, cache: Cache, progress: Progress) -> list[Result]:
    """The trial's row, and its blended row if it has one. The search is made once, with the first seed."""
    entry, method = METHODS[trial.method], METHODS[trial.method].function()
    problem.clusters = trial.experiment not in SWEEPS
    row = Result(trial.experiment, trial.name, trial.value, [])

    def configs() -> Iterator[Config]:
        for seed in range(seeds if entry.is_seeded else 1):
            problem.progress = partial(_headed, progress, _SEED, seed=seed + 1) if entry.is_seeded else progress
            problem.progress(N_("Scoring"), 0, 0)
            yield replace(trial.config, seed=(trial.config.seed + seed) % 2**32)

    def cached(work: Callable[[], Any], *key: object) -> Any:
        whole = repr([trial.method, *key, _files_of(trial.given.get("model"))])
        if not (stored := cache.get([whole])[0]):
            cache.put([(whole, stored := pack(work()))])
        return unpack(stored)

    if trial.experiment == "time":
        times = [entry.function("time_epoch")(problem, config, **trial.given) for config in configs()]
        return [replace(row, runs=[{"seconds": seconds} for seconds in times], settings=trial.given)]
    grid = [settings | trial.given for settings in entry.grid]
    problem.progress = partial(_headed, progress, _SEARCH)
    settings, validation = cached(partial(search, method, grid, problem, trial.config), trial.config, grid)
    outcomes = [
        Outcome(*cached(partial(method, problem, config, **settings), config, settings, problem.clusters))
        for config in configs()
    ]
    blended = [Outcome(*outcome.blended) for outcome in outcomes if outcome.blended]
    row = replace(row, settings=settings, validation=validation)
    keeps_hits = trial.experiment == "methods"
    return [
        replace(row, name=name, runs=[o.scores for o in own], hits=[o.hits for o in own if keeps_hits])
        for name, own in ((trial.name, outcomes), (BLENDED.format(phrase=trial.name), blended))
        if own
    ]


def _files_of(model: str | None) -> list[tuple[str, int]]:
    """A model in a folder may change under the same name."""
    return [(path.name, path.stat().st_mtime_ns) for path in sorted(Path(model).glob("*"))] if model else []


def _headed(progress: Progress, heading: str, stage: str, done: int, total: int, **values: object) -> None:
    progress(heading.format(stage=stage, **values), done, total)
