"""The controls of one method. The address names the nearest preset, and the settings that differ from it."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

import streamlit as st

from segcl_core.methods.gcn import MOST_LAYERS
from segcl_core.methods.method import LEVELS, METHODS, Method, presets
from segcl_core.methods.views import VIEWS
from segcl_core.translation import _
from segcl_ui.common.address import Address
from segcl_ui.lab.texts import OBJECTIVE_TEXTS, level_names, view_names

SIDES = {"a": "DGI", "b": "GRACE"}  # with the preset that each starts with

_VIEW_SETS = {",".join(views) or "none": [*views] for n in range(len(VIEWS) + 1) for views in combinations(VIEWS, n)}
_SWITCH = {"on": True, "off": False}
_OPTIONS: dict[str, Any] = {
    "views": _VIEW_SETS,
    "objective": list(OBJECTIVE_TEXTS),
    "level": LEVELS,
    "depth": range(MOST_LAYERS + 1),
    "share": [tenths / 10 for tenths in range(1, 9)],
    "temperature": [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 2.0],
    "head": _SWITCH,
    "eta": [tenths / 10 for tenths in range(21)],
    "bound": _SWITCH,
}


def set_method(side: str, method: Method) -> None:
    st.session_state[f"lab-{side}-preset"] = None
    st.session_state.update({f"lab-{side}-{name}": value for name, value in _values(method).items()})


def method_controls(side: str, address: Address, has_events: bool) -> Method:
    method = _bound_method(side, address, has_events)
    settings = method.settings()

    def widget(name: str) -> dict[str, Any]:
        return {"key": f"lab-{side}-{name}", "persist_state": "session"}

    def slider(name: str, label: str, help: str, form: str = "{:g}") -> None:
        is_off = name not in settings
        st.select_slider(label, _OPTIONS[name], format_func=form.format, help=help, disabled=is_off, **widget(name))

    with st.container(border=True, gap="xsmall", key=f"lab-side-{side}"):
        _presets(side, method, has_events)
        st.pills(
            _("Views"),
            [name for name in VIEWS if has_events or name != "skeleton"],
            selection_mode="multi",
            format_func=view_names().__getitem__,
            on_change=_sort_views,
            args=(side,),
            label_visibility="collapsed",
            **widget("views"),
        )
        first, second, third = st.columns(3)
        with first:
            names = {name: _(texts.name) for name, texts in OBJECTIVE_TEXTS.items()}
            help = _("The loss. Its formula is below the picture.")
            st.selectbox(_("Objective"), names, format_func=names.__getitem__, help=help, **widget("objective"))
        with second:
            levels = level_names(has_events)
            help = _("What an anchor and its positive are: single nodes, or the mean of a graph’s nodes.")
            st.selectbox(_("Pairs"), levels, format_func=levels.__getitem__, help=help, **widget("level"))
        with third:
            slider("depth", _("Depth"), _("Layers of message passing. At 0, each node is encoded alone."))
        first, second, third = st.columns(3, vertical_alignment="center")
        with first:
            help = _("The share of nodes, edges or features that each damaging view takes away.")
            slider("share", _("Damage"), help, "{:.0%}")
        with second:
            if "temperature" in settings:
                slider("temperature", _("Temperature τ"), _("The cosines are divided by τ before the softmax."))
            if "eta" in settings:
                slider(
                    "eta", _("Margin η"), _("How much further from the anchor a negative should lie than a positive.")
                )
        with third:
            if "head" in settings:
                help = _("Two more layers that only the loss uses. The embeddings are taken before them.")
                st.toggle(_("Projection head"), help=help, **widget("head"))
            if "bound" in settings:
                st.toggle(_("Upper bound"), help=_("SE-GCL’s Eq. 9, with θ = 0.9."), **widget("bound"))
    return Method(**settings)


def method_titles(methods: Sequence[Method], has_events: bool) -> list[str]:
    titles = [_("Method {letter}").format(letter=side.upper()) for side in SIDES]
    names = [_preset_of(method, has_events) for method in methods]
    return [f"{title} · {name}" if name else title for title, name in zip(titles, names, strict=True)]


def _preset_of(method: Method, has_events: bool) -> str | None:
    return next((name for name, preset in presets(has_events).items() if not _differences(method, preset)), None)


def _bound_method(side: str, address: Address, has_events: bool) -> Method:
    """The method that the address or else the session has. It is written back to the address in its short form."""
    state, offered = st.session_state, presets(has_events)
    key = address.bind(side, METHODS, METHODS[SIDES[side]], key=f"lab-{side}-linked")
    if address.opened.get(side) in METHODS:
        set_method(side, state[key])
    elif state.get(f"lab-{side}-had-events", has_events) != has_events and state.get(f"lab-{side}-preset"):
        set_method(side, METHODS[state[f"lab-{side}-preset"]])  # SE-GCL gets its skeleton back
    state[f"lab-{side}-had-events"] = has_events
    defaults = _values(METHODS[SIDES[side]])
    values = {n: state[address.bind(f"{side}-{n}", _OPTIONS[n], defaults[n])] for n in _OPTIONS}
    method = Method(tuple(values.pop("views")), **values)
    if not has_events:
        set_method(side, method := method.without_events())
        address.query |= {f"{side}-views": ",".join(method.views) or "none", f"{side}-level": method.level}
        address.watch(*(f"lab-{side}-{name}" for name in _OPTIONS))
    nearest = min(offered, key=lambda name: len(_differences(method, offered[name])))
    for name in _OPTIONS.keys() - _differences(method, offered[nearest]):
        del address.query[f"{side}-{name}"]
    address.query[side] = nearest
    return method


def _presets(side: str, method: Method, has_events: bool) -> None:
    """A preset is lit while the method equals it."""
    key = f"lab-{side}-preset"
    st.session_state[key] = _preset_of(method, has_events)

    def choose() -> None:
        if st.session_state[key]:
            set_method(side, METHODS[st.session_state[key]])

    with st.container(horizontal=True, vertical_alignment="center"):
        title = _("Method {letter}").format(letter=side.upper())
        help = _(
            "A preset sets every part. The second row has the views. Four damage the graph, and the rest are SE-GCL’s."
        )
        st.markdown(f"**{title}**", help=help, width="content")
        st.segmented_control(title, list(presets(has_events)), key=key, on_change=choose, label_visibility="collapsed")


def _sort_views(side: str) -> None:
    """Streamlit lists them in the order of the clicks."""
    key = f"lab-{side}-views"
    st.session_state[key] = [name for name in VIEWS if name in st.session_state[key]]


def _differences(method: Method, preset: Method) -> set[str]:
    return {name for name, value in method.settings().items() if value != getattr(preset, name)}


def _values(method: Method) -> dict[str, Any]:
    return asdict(method) | {"views": list(method.views)}
