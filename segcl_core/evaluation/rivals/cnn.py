"""Kim's CNN (2014): 100 filters for each window of 3, 4 and 5 words, and each filter's maximum over the text."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, pad
from torch.nn.utils.rnn import pad_sequence

from segcl_core.config import Config
from segcl_core.evaluation.problem import Problem
from segcl_core.evaluation.rivals.on_words import WordModel, numbered_words, on_words, text_epoch_seconds

_WINDOWS, _FILTERS, _DROPOUT = (3, 4, 5), 100, 0.5
_TIMED = 1024  # texts


class CNN(WordModel):
    def __init__(self, vectors: Tensor, classes: int) -> None:
        super().__init__(vectors, classes)
        self.filters = nn.ModuleList(nn.Conv1d(vectors.shape[1], _FILTERS, window) for window in _WINDOWS)
        self.classifier = nn.Linear(len(_WINDOWS) * _FILTERS, classes)

    def collate(self, texts: Sequence[Tensor], device: torch.device) -> Tensor:
        """Every text ends in a whole window of padding, so its scores do not depend on the others in its batch."""
        return pad(pad_sequence(list(texts), batch_first=True), (max(_WINDOWS) - 1, max(_WINDOWS))).to(device)

    def forward(self, words: Tensor) -> Tensor:
        x = self.words(words).mT  # (texts, width, words)
        found = torch.cat([filters(x).max(dim=2).values for filters in self.filters], dim=1).relu()
        return self.classifier(dropout(found, _DROPOUT, self.training))


score = partial(on_words, CNN)


def time_epoch(problem: Problem, config: Config) -> float:
    texts, vectors = numbered_words(problem)
    return text_epoch_seconds(
        CNN(vectors, problem.task.classes), [texts[row] for row in problem.training_rows], _TIMED, config
    )
