"""Rebuild the runs that come with the app, and the lab's graphs: `make demo`."""

from segcl_core.config import Config
from segcl_core.corpus.samples import DEMO_SETTINGS, demo_corpus
from segcl_core.features.graph_files import save_graphs
from segcl_core.jobs.train_run import train_run
from segcl_core.maps.projection import store_umap
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.pipeline.preparation import prepare
from segcl_core.runs.run import built_in_run
from segcl_core.support.progress_bars import ProgressBars
from segcl_core.teaching.lab.data import INPUTS, graphs_file

if __name__ == "__main__":
    bars = ProgressBars()
    for language in LANGUAGE_NAMES:
        config = Config.from_preset("default", language=language, parser="spacy", device="cpu", **DEMO_SETTINGS)
        corpus = demo_corpus(language)
        prepared = prepare(corpus.texts, corpus.training_rows(), config, bars)
        save_graphs(graphs_file(language), prepared.inputs.words[:, :INPUTS], prepared.graphs)
        run = train_run(corpus, config, built_in_run(language).folder, bars, overwrite=True)
        store_umap(run, bars)
