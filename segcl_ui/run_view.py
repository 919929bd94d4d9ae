"""What the Train page shows of a run."""

import streamlit as st

from segcl_core.config import Config
from segcl_core.runs import Run
from segcl_ui.controls import run_title
from segcl_ui.figures import loss_curves
from segcl_ui.messages import literal, show_notes
from segcl_ui.navigation import PAGES


def show_run(run: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(run_title(run) if run.is_built_in else "Training finished", anchor=False)
        if st.button("See its embeddings"):
            st.session_state["map-run"] = str(run.folder)
            st.switch_page(PAGES["embeddings"])
    if run.is_built_in:
        st.caption("These curves come with the app. Press Start to train a run of your own.")
    else:
        st.caption(literal(f"Saved as {run.folder.name} · {run.manifest.parser} · {run.manifest.device}"))
    show_notes(run.manifest.notes)
    show_curves(run.history, run.manifest.config)


def settings_line(config: Config) -> str:
    weights = f"Wₑ {config.w_event:g} · Wₛ {config.w_structure:g}"
    return (
        f"Preset {config.preset} · η {config.eta:g} · θ {config.theta:g} · {weights} · "
        f"{config.epochs} epochs · seed {config.seed}"
    )


def show_curves(history: list[dict[str, float]], config: Config) -> None:
    st.plotly_chart(loss_curves(history, config.epochs), key="losses", config={"displayModeBar": False})
    st.caption(settings_line(config))
