"""How often a labelled corpus's test texts get the script of their own kind.

python -m benchmarks.scripts CORPUS

CORPUS is gzipped JSON Lines with `text`, `split`, and `label` or `labels`. Of several labels, the rarest is the kind.
"""

import gzip
import json
import sys
from collections import Counter
from pathlib import Path

from segcl_core.config import Config
from segcl_core.parsing.choice import parser_for
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.skeleton.scripts import news_scripts
from segcl_core.skeleton.scripts.acts import acts_of
from segcl_core.skeleton.scripts.fitting import fit_script
from segcl_core.skeleton.scripts.kinds import kinds_of
from segcl_core.skeleton.scripts.mining import mine_scripts
from segcl_core.support.progress import silent

if __name__ == "__main__":
    rows = [*map(json.loads, gzip.decompress(Path(sys.argv[1]).read_bytes()).splitlines())]
    counts = Counter(label for row in rows for label in row.get("labels", ()))
    kinds = [row.get("label") or min(row["labels"], key=lambda label: (counts[label], label)) for row in rows]
    train, test = ([i for i, row in enumerate(rows) if row["split"] == split] for split in ("train", "test"))
    texts, config = [row["text"] for row in rows], Config(parser="spacy")
    graphs = build_graphs(texts, parser := parser_for(texts, config, silent), config, silent, cached=True)
    acts = [*map(acts_of, graphs.at(train))]
    scripts = mine_scripts(acts, kinds_of(acts, [kinds[i] for i in train]), news_scripts(parser.language).rates)
    fits = [(fit_script(graphs[i], scripts, config.min_support), kinds[i]) for i in test]
    own = [fit.script.name == kind for fit, kind in fits if fit and len(fit.held) > 1]
    figures = {"hold two steps": len(own) / len(test), "of those, their own kind": sum(own) / len(own)}
    print(json.dumps({"scripts": len(scripts.scripts)} | {name: round(100 * f, 1) for name, f in figures.items()}))
