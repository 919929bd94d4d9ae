"""Chooses the map's projection. UMAP is fitted in a background job, and PCA is shown until the job ends."""

from dataclasses import dataclass

import streamlit as st

from segcl_core.jobs.job import umap_job
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.maps.neighbours import Vectors
from segcl_core.maps.projection import (
    FEWEST_FOR_UMAP,
    Method,
    UmapSettings,
    coordinates,
    has_umap,
    prepare_umap_cache,
    umap_cache,
)
from segcl_core.runs.run import Run
from segcl_core.translation import _, translated
from segcl_ui.common.messages import show_error
from segcl_ui.common.visitor import RUN_HASH
from segcl_ui.training.job_view import show_progress
from segcl_ui.training.run_view import show_outdated


@dataclass(frozen=True)
class Projection:
    """A projection that is ready to be drawn."""

    run: Run  # for UMAP with other settings than the default, the folder that `umap_cache` gives
    method: Method
    settings: UmapSettings

    def positions(self, trained: bool, dimensions: int) -> Vectors:
        return _cached_coordinates(self.run, self.method, trained, dimensions)

    def heading(self, title: str, embedded: EmbeddedTexts) -> str:
        is_sample = len(embedded.drawn) < len(embedded.documents)
        sample = _("a sample of {count:,}").format(count=len(embedded.drawn))
        return f"**{title} · {self.method}**" + f" :small[· {sample}]" * is_sample

    def describe(self) -> str:
        if self.method == "PCA":
            return _("PCA: the axes along which the texts differ most.")
        return _(
            "UMAP with up to {neighbours} neighbours, minimum distance {min_distance:g} and seed {seed}. Each map is "
            "fitted separately. Close points are similar texts, but the axes and the size of the gaps have no meaning."
        ).format(
            neighbours=self.settings.neighbours,
            min_distance=self.settings.min_distance,
            seed=self.run.manifest.config.seed,
        )


def projection_input() -> UmapSettings | None:
    """The chosen UMAP settings, or None if the visitor chooses PCA."""
    usual = UmapSettings()
    method = st.radio(
        _("Projection"),
        ["UMAP", "PCA"],
        horizontal=True,
        help=_("UMAP keeps neighbours together. PCA is a linear projection, and keeps large distances better."),
        key="projection",
        persist_state="session",
    )
    neighbours = st.select_slider(
        _("UMAP neighbours"),
        [5, 10, 15, 30, 50, 100],
        usual.neighbours,
        disabled=method == "PCA",
        help=_("A small number shows small groups. A large number shows the overall shape."),
        key="umap-neighbours",
        persist_state="session",
    )
    min_distance = st.select_slider(
        _("UMAP minimum distance"),
        [0.0, 0.1, 0.25, 0.5, 0.9],
        usual.min_distance,
        format_func="{:g}".format,
        disabled=method == "PCA",
        help=_("How tightly points may be packed."),
        key="umap-distance",
        persist_state="session",
    )
    return UmapSettings(neighbours, min_distance) if method == "UMAP" else None


def available_projection(run: Run, wanted: UmapSettings | None, key: str = "") -> Projection:
    """The wanted projection if it is ready. Otherwise the default UMAP or PCA, with a note that says why."""
    if wanted and not has_umap(run) and len(run.documents) < FEWEST_FOR_UMAP:
        st.info(_("Showing PCA: UMAP needs at least {fewest} texts.").format(fewest=FEWEST_FOR_UMAP))
        wanted = None
    usual = Projection(run, "UMAP" if wanted and _is_fitted(run, "PCA", key) else "PCA", UmapSettings())
    if wanted is None or usual.method == "PCA":
        return usual
    other = umap_cache(run, wanted)
    if has_umap(other) or (other.folder.exists() and _is_fitted(other, _("the earlier map"), key)):
        return Projection(other, "UMAP", wanted)
    with st.container(horizontal=True, vertical_alignment="center"):
        show_outdated(
            _("Not fitted yet: {neighbours} neighbours, minimum distance {min_distance:g}.").format(
                neighbours=wanted.neighbours, min_distance=wanted.min_distance
            )
        )
        if not other.folder.exists() and st.button(
            _("Fit again"), help=_("Runs in the background. The map is cached.")
        ):
            prepare_umap_cache(run, wanted)
            st.rerun()
    return usual


def _is_fitted(run: Run, shown: str, key: str) -> bool:
    """Whether the run has its UMAP. If not, start the job and show its progress or its error."""
    if has_umap(run):
        return True
    job = umap_job(run)
    if (status := job.status()).state == "running":
        st.fragment(show_progress, run_every=1)(job, _("Showing {shown} until UMAP is ready. ").format(shown=shown))
    elif has_umap(run):
        return True
    else:
        show_error(
            _("Showing {shown}, because UMAP could not be fitted. {reason}").format(
                shown=shown, reason=translated(status.error)
            )
        )
        if st.button(_("Try UMAP again"), help=_("Starts the fit once more."), key=f"umap-again-{key}"):
            umap_job(run, again=True)
            st.rerun()
    return False


_cached_coordinates = st.cache_resource(max_entries=16, show_spinner=False, hash_funcs=RUN_HASH)(coordinates)
