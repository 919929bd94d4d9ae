"""Shows a finished run on the Train page, and marks it as outdated when the settings have changed since."""

import streamlit as st

from segcl_core.config import SETTINGS, Config
from segcl_core.maps.comparison import differing_settings
from segcl_core.runs.records import Positive, read_replay
from segcl_core.runs.run import Run
from segcl_core.translation import N_, _, joined
from segcl_ui.charts import NO_TOOLBAR
from segcl_ui.charts.curves import loss_curves
from segcl_ui.charts.live import show_live_chart
from segcl_ui.charts.replay import Histograms, replay_figure
from segcl_ui.common.controls import setting_text, switch
from segcl_ui.common.links import LOCAL_SETTINGS
from segcl_ui.common.messages import literal, show_notes
from segcl_ui.common.navigation import PAGES
from segcl_ui.common.run_choice import choose_run, run_title
from segcl_ui.common.visitor import RUN_HASH
from segcl_ui.training.scores import show_scores


def show_run(run: Run) -> None:
    heading, scores = st.columns([2, 3])
    with heading.container(gap="xsmall"):
        outcome = _("Training was stopped") if run.was_stopped else _("Training finished")
        st.subheader(run_title(run) if run.is_built_in else outcome, anchor=False)
        with st.container(horizontal=True, gap="xsmall"):
            if st.button(_("See its embeddings"), help=_("Opens its map, before and after training.")):
                choose_run("map-run", run)
                st.switch_page(PAGES["embeddings"])
            if not run.is_built_in and st.button(_("Compare"), help=_("Opens it beside another run.")):
                open_comparison(None, run)
    show_scores(run, scores)
    st.session_state["trained-run"] = run.folder
    show_if_outdated(run)
    curves, replay = st.tabs([_("Losses"), _("Distances and replay")], key="run-tab", on_change="rerun")
    with curves:
        show_curves(run.history, run.manifest.config, run_line(run))
    if replay.open:
        with replay:
            show_replay(run)
    if run.is_built_in:
        st.caption(_("This run comes with the app. Press Start to train one of your own."))
    else:
        st.caption(
            literal(
                _("Saved as {name} · {parser} · {device}").format(
                    name=run.folder.name, parser=run.manifest.parser, device=run.manifest.device
                )
            )
        )
    show_notes([*run.manifest.notes, *run.change_notes()])


def run_line(run: Run) -> str:
    config = run.manifest.config
    done = _("{done:.4g} of {planned}").format(done=run.epochs_trained, planned=config.epochs)
    return settings_line(config, done if run.was_stopped else "")


def settings_line(config: Config, epochs: str = "") -> str:
    weights = f"Wₑ {config.w_event:g} · Wₛ {config.w_structure:g}"
    if config.w_upper != 1:
        weights += f" · Wᵤ {config.w_upper:g}"
    return _("Preset {preset} · {losses} · {epochs} epochs · seed {seed}").format(
        preset=config.preset,
        losses=f"η {config.eta:g} · θ {config.theta:g} · {weights}",
        epochs=epochs or config.epochs,
        seed=config.seed,
    )


def show_curves(history: list[dict[str, float]], config: Config, line: str = "", is_live: bool = False) -> None:
    figure = loss_curves({"": history}, config.epochs)
    if is_live:
        show_live_chart(figure, "live-losses")
    else:
        st.plotly_chart(figure, key="losses", config=NO_TOOLBAR)
    explanation = _(
        "A triplet is an anchor, a positive and a negative. It is active (it has a loss) while the negative is less "
        "than η further away than the positive. The curve counts event and structure triplets, with dropout on."
    )
    st.caption(f"{line or settings_line(config)}  \n{explanation}")


def show_replay(run: Run) -> None:
    if (replay := read_replay(run)) is None:
        st.info(_("This run was saved without a replay. Press Start to train one that has it."))
        return
    picture = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = positive_choice()
        st.caption(
            _(
                "All epochs show {count:,} texts in the same projection, without dropout. The losses push each "
                "triplet’s gap (lower histogram) into the range between the dashed lines."
            ).format(count=len(replay.rows))
        )
    if len(replay.rows) < len(run.documents) and run.manifest.config.related_texts > 1:
        st.caption(_("In the replay, a text’s related texts are sought among the texts that are shown."))
    histograms = Histograms(replay.triplets(kind, run.manifest.config), kind)
    picture.plotly_chart(replay_figure(replay, run.documents, histograms), key="replay", config=NO_TOOLBAR)


def positive_choice() -> Positive:
    chosen = switch(
        _("Positive"), [N_("Event"), N_("Structure")], "positive", _("Show the triplets of this kind of positive.")
    )
    return "event" if chosen == "Event" else "structure"


def open_comparison(first: Run | None, second: Run) -> None:
    choose_run("compare-second", second)
    if first:
        st.session_state["compare-first"] = str(first.folder)
    else:
        st.session_state["compare-anew"] = True
    st.switch_page(PAGES["compare"])


def show_if_outdated(run: Run) -> None:
    """If this is the Train page's run, list what has been changed on that page since it was trained."""
    if st.session_state.get("trained-run") != run.folder or "wanted" not in st.session_state:
        return
    corpus, config, contents = st.session_state["wanted"]
    differences = differing_settings(run.manifest.config, config, LOCAL_SETTINGS)
    changes = [
        f"{_(SETTINGS[name].title)} {setting_text(name, a)} → {setting_text(name, b)}" for name, a, b in differences
    ]
    if corpus and corpus != run.manifest.corpus:
        changes.insert(0, _("corpus → {name}").format(name=corpus))
    elif corpus and contents != _contents(run):
        changes.insert(0, _("the contents of {name}").format(name=corpus))
    if changes:
        message = _("Changed since this run: {changes}. Press Start on the Train page to train again.")
        if len(changes) > 2:
            message = _(
                "Changed since this run: {changes} and {count} more. Press Start on the Train page to train again."
            )
        show_outdated(message.format(changes=joined(changes[:2]), count=len(changes) - 2))


@st.cache_data(max_entries=20, show_spinner=False, hash_funcs=RUN_HASH)
def _contents(run: Run) -> int:
    return hash(tuple(run.documents))


def show_outdated(reason: str) -> None:
    badge = _("Outdated")
    st.markdown(f":orange-badge[:material/history: {badge}] :small[{literal(reason)}]", width="content")
