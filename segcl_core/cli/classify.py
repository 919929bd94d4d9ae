"""The `segcl classify` command."""

from argparse import Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from segcl_core.cli.shared import check_out, given_corpus, given_model, print_json, say
from segcl_core.corpus import Document, read_corpus
from segcl_core.corpus.checks import other_language_notes
from segcl_core.corpus.labels import SEPARATOR, labelled_rows
from segcl_core.errors import SEGCLError
from segcl_core.export.sheets import SHEETS
from segcl_core.support.folders import runs_folder
from segcl_core.support.outputs import write_output
from segcl_core.support.progress import Progress
from segcl_core.support.wording import counted

if TYPE_CHECKING:
    from segcl_core.runs.run import Run


def classify(options: Namespace, progress: Progress) -> None:
    """Label texts with a saved run, from labelled examples. Prints a JSON line per text."""
    corpus = given_corpus(options)
    from segcl_core.export.text_sheet import label_sheet
    from segcl_core.jobs.train_run import zero_rows_note
    from segcl_core.maps.labeller import Labeller
    from segcl_core.maps.new_labels import explained
    from segcl_core.runs.run import Run

    if options.out:
        check_out(options, options.corpus, *filter(None, [options.examples]), endings=SHEETS)
    examples, model = _examples(options, Run(options.run)), given_model(options)
    say(*other_language_notes((*corpus.documents, *examples), model.config.language))
    embeddings = model.transform([*(example.text for example in examples), *corpus.texts], progress, cached=True)
    labeller = Labeller(
        embeddings[: len(examples)], [example.labels for example in examples], model.typical_embeddings()
    )
    embeddings = embeddings[len(examples) :]
    if options.out:
        sheet = label_sheet(corpus.documents, labeller.predict(embeddings))
        write_output(options.out, SHEETS[options.out.suffix.lower()](sheet))
        print(options.out)
    else:
        found = explained(model, labeller, examples, corpus.texts, embeddings, progress, cached=True)
        for document, fields in zip(corpus.documents, found, strict=True):
            print_json({"id": document.id} | fields)
    if empty_rows := [row for row, embedding in enumerate(embeddings) if not embedding.any()]:
        say(zero_rows_note(corpus, empty_rows) + " Such a text gets no label.")
    say(f"Learned {len(labeller.classes):,} labels from {counted(len(labeller.rows), 'example')}.")
    if labeller.accuracy is not None:
        say(f"Cross-validated accuracy: {labeller.accuracy:.1%} of {counted(labeller.tested, 'example')}.")


def _examples(options: Namespace, run: "Run") -> list[Document]:
    """Without a file, the labels that the user gave on the Embeddings page, or else those of the run's corpus."""
    from segcl_core.runs.labels import read_labels

    if options.examples:
        documents = (read := read_corpus(options.examples)).documents
        if not (rows := labelled_rows(documents)):
            raise SEGCLError(f"{read.name} has no labelled training text. It needs a column called label or labels.")
        return [documents[row] for row in rows]
    documents = (*run.documents,) if (run.folder / "texts.json").exists() else ()
    given = read_labels(run, runs_folder() if run.is_built_in else None)
    own = [replace(documents[row], label=SEPARATOR.join(labels)) for row, labels in given.items()]
    if not (examples := own or [documents[row] for row in labelled_rows(documents)]):
        raise SEGCLError(f"{run.folder.name} has no labelled text. Give --examples FILE.")
    return examples
