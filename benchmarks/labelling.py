"""Label a corpus's test texts by their `default` embeddings, from its training labels.

python -m benchmarks.labelling CORPUS

CORPUS needs labels, and a split into "train" and "test". With one label a text, micro F1 is accuracy.
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

from segcl_core import SEGCL
from segcl_core.corpus import read_corpus
from segcl_core.maps.labeller import Labeller
from segcl_core.support.progress import silent

_FEW, _SURE = 5, 0.9

if __name__ == "__main__":
    corpus = read_corpus(Path(sys.argv[1]))
    texts, labels = corpus.texts, [document.labels for document in corpus.documents]
    train, test = ([i for i, each in enumerate(corpus.documents) if each.split == split] for split in ("train", "test"))
    columns = MultiLabelBinarizer().fit(labels)
    model = SEGCL(cache=True).fit([texts[i] for i in train])._fitted()
    embeddings = model.transform(texts, silent, cached=True)
    few = {i for label in columns.classes_ for i in [i for i in train if label in labels[i]][:_FEW]}
    for name, examples in (("all examples", train), (f"the first {_FEW} of each label", sorted(few))):
        labeller = Labeller(embeddings[examples], [labels[i] for i in examples], model.typical_embeddings())
        predictions = labeller.predict(embeddings[test])
        truth, found = map(columns.transform, ([labels[i] for i in test], [each.labels for each in predictions]))
        is_sure = np.array([each.confidence > _SURE for each in predictions])
        figures = {f"{mean} F1": f1_score(truth, found, average=mean, zero_division=0) for mean in ("micro", "macro")}
        figures[f"right where the confidence is over {_SURE}"] = (truth == found).all(axis=1)[is_sure].mean()
        print(name, json.dumps({title: round(100 * figure, 1) for title, figure in figures.items()}))
