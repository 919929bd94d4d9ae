"""How long a benchmark will take. Each method is timed on two small samples, and the times are scaled to the corpus."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache
from time import perf_counter

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.plan import Trial, plan_of
from segcl_core.evaluation.problem import Problem
from segcl_core.evaluation.registry import METHODS, BertOptions
from segcl_core.evaluation.results import EXPERIMENTS
from segcl_core.evaluation.task import SEARCHED_TEXTS, task_of
from segcl_core.support.progress import Progress, silent, tracked
from segcl_core.translation import N_

PARSING = N_("Parsing, unless it is cached")
_SMALL, _LARGE = 60, 400  # texts
_LONG = 10  # seconds; a method that needs more for the small sample is not given the large one


def estimate(
    corpus: Corpus,
    config: Config,
    experiments: Collection[str],
    seeds: int,
    contextual: bool,
    progress: Progress,
    methods: Collection[str] = (),
    bert: BertOptions | None = None,
) -> dict[str, float]:
    """Seconds for parsing, for each method that can run, and for each other experiment."""
    config, trials = plan_of(corpus, config, experiments, seeds, contextual, methods, bert)
    task, texts = task_of(corpus), len(corpus.documents)
    whole = Problem(corpus, task, config.language, silent)
    samples = [whole.sample(size) for size in dict.fromkeys((min(_SMALL, texts), min(_LARGE, texts)))]
    seconds: dict[str, float] = defaultdict(float)
    for own in {trial.config.preset: trial.config for trial in trials if METHODS[trial.method].preset}.values():
        progress(N_("Parsing"), 0, 0)
        seconds[PARSING] += _scaled(lambda sample, own=own: sample.prepared(own), samples, warm=False)(texts)  # type: ignore[misc]

    @cache
    def cost(method: str, preset: str) -> Callable[[int], float]:
        trial, entry = next(t for t in trials if (t.method, t.config.preset) == (method, preset)), METHODS[method]
        return _scaled(lambda sample: entry.function()(sample, trial.config, **entry.grid[0] | trial.given), samples)

    for trial in tracked(trials, N_("Timing a sample"), len(trials), progress):
        try:
            own_time = _total(trial, cost(trial.method, trial.config.preset), texts, len(task.train), seeds)
        except SEGCLError:  # the benchmark will say why
            continue
        seconds[trial.name if trial.experiment == "methods" else EXPERIMENTS[trial.experiment]] += own_time
    return dict(seconds)


def _total(trial: Trial, cost: Callable[[int], float], texts: int, training: int, seeds: int) -> float:
    entry = METHODS[trial.method]
    if trial.experiment == "time":
        return seeds * cost(min(texts, _LARGE) if trial.method == "bert" else texts) / max(1, trial.config.epochs)
    search = len(entry.grid) * cost(min(training, SEARCHED_TEXTS)) if len(entry.grid) > 1 else 0
    return search + (seeds if entry.is_seeded else 1) * cost(texts)


def _scaled(work: Callable[[Problem], object], samples: list[Problem], warm: bool = True) -> Callable[[int], float]:
    """The time for any number of texts: a fixed part, and a part for each text. A first run loads the libraries."""

    def timed(sample: Problem) -> float:
        start = perf_counter()
        work(sample)
        return perf_counter() - start

    first, (few, *many) = timed(samples[0]), (len(sample.texts) for sample in samples)
    if not many or (warm and first > _LONG):
        return lambda texts: first * texts / few
    small, large = timed(samples[0]) if warm else 0, timed(samples[1])
    each = max(0, large - small) / (many[0] - few)
    return lambda texts: max(small, large + each * (texts - many[0]))
