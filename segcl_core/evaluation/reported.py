"""The paper's figures. It used larger corpora, and averaged each run's best test score."""

_CORPORA = {  # with the ways in which their files' names begin
    "AG News": ("ag_news", "ag news"),
    "20 Newsgroups": ("20ng", "20 newsgroups", "20_newsgroups"),
    "Sogou": ("sogou",),
    "THUCNews": ("thucnews",),
}
_SE_GCL = ((91.56, 90.92), (86.76, 85.92), (98.03, 97.58), (97.79, 97.32))
_TABLES = {
    "methods": {
        "TF-IDF + LR": ((85.92, 85.21), (83.19, 82.56), (86.12, 85.35), (89.97, 88.16)),
        "fastText": ((87.17, 87.05), (79.38, 78.47), (82.98, 81.73), (86.46, 84.08)),
        "CNN": ((88.21, 86.43), (76.96, 75.83), (93.64, 93.25), (92.73, 92.4)),
        "BERT": ((91.34, 90.61), (86.54, 86.13), (97.22, 96.94), (96.77, 96.41)),
        "TextGCN": ((89.61, 88.92), (85.27, 84.49), (97.34, 97.02), (96.82, 96.6)),
        "TextING": ((90.52, 89.75), (85.74, 84.93), (96.97, 96.48), (97.32, 96.89)),
        "GAT, supervised": ((92.23, 91.67), (86.19, 85.73), (97.84, 97.33), (97.54, 97.28)),
        "DGI": ((91.4, 90.76), (85.96, 85.15), (96.43, 96.01), (95.87, 95.54)),
        "GMI": ((90.95, 89.82), (86.23, 85.46), (96.62, 96.16), (96.25, 95.88)),
        "TGNCL": ((89.47, 86.91), (85.92, 85.13), (96.37, 85.18), (94.1, 93.27)),
        "SE-GCL, paper": _SE_GCL,
    },
    "ablations": {
        "Without structure": ((89.72, 88.28), (85.87, 85.06), (96.63, 96.05), (96.35, 95.81)),
        "Without event": ((91.24, 89.73), (86.26, 85.15), (97.37, 96.56), (96.97, 96.19)),
        "Without upper bound": ((91.18, 89.71), (86.53, 85.26), (97.49, 96.84), (97.28, 96.61)),
        "SE-GCL": _SE_GCL,
    },
}
RELATIVE_TIME = {"SE-GCL, paper": 1, "CNN": 1.5, "DGI": 3.5, "GAT, supervised": 4.7, "GMI": 18.6, "BERT": 24.8}


def paper_name(corpus: str) -> str | None:
    return next((name for name, starts in _CORPORA.items() if corpus.casefold().startswith(starts)), None)


def reported(corpus: str, experiment: str) -> dict[str, tuple[float, float]]:
    """Precision and F1 by method, if the corpus is named like one of the paper's."""
    if (name := paper_name(corpus)) is None:
        return {}
    return {method: row[list(_CORPORA).index(name)] for method, row in _TABLES.get(experiment, {}).items()}
