"""fastText (Joulin et al., 2017), by its own library: a linear classifier on the mean of word and bigram vectors."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.problem import Outcome, Problem
from segcl_core.evaluation.tokens import without_stop_words
from segcl_core.support.extras import require_extra
from segcl_core.translation import N_

_DIMENSIONS, _BUCKETS = 50, 500_000
_THREADS = 10  # version 0.9.3 initialises a tenth of its table in each thread, and with fewer leaves the rest unset
_LABEL = "#"  # no word begins with this


def score(problem: Problem, config: Config, learning_rate: float, ngrams: int) -> Outcome:
    require_extra("fasttext", "fasttext", "fastText")
    import fasttext

    task, lines = problem.task, [" ".join(words) for words in without_stop_words(problem.words, problem.language)]
    rows = np.random.default_rng(config.seed).permutation(task.train)  # the library reads the file in order
    problem.progress(N_("Training"), 0, 0)
    with TemporaryDirectory() as folder:
        file = Path(folder, "train.txt")
        file.write_text("".join(f"{_LABEL}{task.labels[row]} {lines[row]}\n" for row in rows), encoding="utf-8")
        options = {"dim": _DIMENSIONS, "bucket": _BUCKETS, "thread": _THREADS, "label": _LABEL, "verbose": 0}
        try:
            model = fasttext.train_supervised(
                str(file),
                lr=learning_rate,
                wordNgrams=ngrams,
                epoch=min(120, max(25, 150_000 // len(rows))),  # it learns slowly, so a small corpus gets more
                seed=config.seed % 2**30,
                **options,
            )
        except (RuntimeError, ValueError) as error:
            raise SEGCLError(N_("fastText failed: {error}").format(error=error)) from error
    found, _chances = model.predict([lines[row] for row in task.test])  # only the form for a list works with NumPy 2
    return problem.score_classes(np.array([int(labels[0].removeprefix(_LABEL)) for labels in found]))
