"""The baseline to show beside a result: the test accuracy of TF-IDF with a linear SVM.

python benchmarks/tfidf.py CORPUS
"""

import sys
from pathlib import Path

import spacy
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from segcl_core.corpus import read_corpus
from segcl_core.parsing.choice import language_of
from segcl_core.parsing.models import ensure_model

corpus = read_corpus(Path(sys.argv[1]))
texts = corpus.texts
if language_of(texts) == "zh":
    words = spacy.load(ensure_model("zh")).tokenizer
    texts = [" ".join(token.text for token in words(text)) for text in texts]
train = corpus.training_rows()
test = sorted(set(range(len(texts))).difference(train))
model = make_pipeline(TfidfVectorizer(sublinear_tf=True, token_pattern=r"\w+"), LinearSVC())
model.fit([texts[row] for row in train], [corpus.documents[row].label for row in train])
print(f"{100 * model.score([texts[row] for row in test], [corpus.documents[row].label for row in test]):.1f}")
