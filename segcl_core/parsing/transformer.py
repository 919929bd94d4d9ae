"""Run the accurate parser on many short texts. Each is annotated in place.

A transformer pads each text to the longest of its batch, so texts of like length go together.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

from spacy.language import Language
from spacy.tokens import Doc
from threadpoolctl import ThreadpoolController

from segcl_core.support.chunks import by_size

# Each call ends by putting the network back into training mode, also while another thread is using it.
WITHOUT_DROPOUT = {
    f"components.transformer.model.{name}": 0.0 for name in ("attention_probs_dropout_prob", "hidden_dropout_prob")
}
_CPU_BATCH = 100  # tokens; a larger batch has more padding, and a smaller one reads the weights too often
_GPU_BATCH = 64  # texts


def annotate_on_gpu(nlp: Language, docs: Sequence[Doc]) -> Sequence[Doc]:
    list(nlp.pipe(sorted(docs, key=len), batch_size=_GPU_BATCH))
    return docs


def annotate_on_cpu(nlp: Language, docs: Sequence[Doc]) -> Sequence[Doc]:
    """Each core takes whole batches. They are too small to be shared well between cores."""
    import torch

    from segcl_core.support.devices import has_bfloat16

    is_fast = has_bfloat16(torch.device("cpu"))
    transformer, libraries = nlp.get_pipe("transformer"), ThreadpoolController()
    batches, cores = [*by_size(sorted(docs, key=len, reverse=True), len, _CPU_BATCH)], torch.get_num_threads()
    remaining, lock = iter(batches), Lock()

    def work(_: int) -> None:
        torch.get_num_threads()  # torch sets a new thread's limit on first use, and would undo ours
        share = libraries.limit(limits=max(1, cores // len(batches)), user_api="openmp")
        with share, torch.autocast("cpu", torch.bfloat16, enabled=is_fast):  # it keeps the converted weights
            for batch in remaining:
                list(transformer.pipe(batch))  # type: ignore[attr-defined]
                with lock:  # the tagger and the parser use one core, while the others go on with the transformer
                    list(nlp.pipe(batch, disable=["transformer"]))

    # NumPy's waiting threads would take the cores from torch's.
    with libraries.limit(limits=1, user_api="blas"), ThreadPoolExecutor(cores) as pool:
        list(pool.map(work, range(min(cores, len(batches)))))
    return docs
