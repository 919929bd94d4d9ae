"""`segcl cora`."""

from argparse import Namespace
from statistics import mean, pstdev

from segcl_core.errors import SEGCLError
from segcl_core.support.progress import Progress, tracked


def cora(options: Namespace, progress: Progress) -> None:
    """Train DGI and GRACE on Cora with their papers' settings, and print their accuracy beside the published one."""
    from segcl_core.teaching.lab.cora import PROTOCOLS, accuracy, epoch_seconds

    if options.seeds < 1:
        raise SEGCLError("--seeds must be at least 1.")
    for method in options.method or PROTOCOLS:
        seeds = tracked(range(options.seeds), f"Training {method}", options.seeds, progress)
        scores = [accuracy(method, seed, options.device or "auto", options.folder) for seed in seeds]
        each, published = ", ".join(f"{score:.1f}" for score in scores), PROTOCOLS[method].published
        print(f"{method}: {mean(scores):.1f} ± {pstdev(scores):.1f} ({each}); published: {published}", flush=True)
    ours, theirs = epoch_seconds(options.folder)
    print(f"An epoch of DGI on the CPU: {ours:.3f} s; of PyG's DeepGraphInfomax: {theirs:.3f} s")
