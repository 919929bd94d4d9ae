"""The filters of the table of events. The page's address keeps them."""

from datetime import date

import streamlit as st

from segcl_core.corpus.dates import date_summary
from segcl_core.search.table import STANCES, EventTable, Query
from segcl_core.translation import N_, _, pgettext, translated
from segcl_ui.common.address import Address
from segcl_ui.common.language import remember_labels
from segcl_ui.common.messages import literal

ROLES = {
    "actor": (N_("Actor"), N_("Who does it, also in a passive sentence. A name is found in all of its spellings.")),
    "action": (N_("Action"), N_("A verb, in any of its forms. Verbs that mean much the same are found too.")),
    "target": (N_("Target"), N_("Who or what it is done to.")),
    "place": (N_("Place"), N_("Where it happens.")),
}
_VIEWS = {"did": N_("Did"), "underwent": N_("Was done to them"), "network": N_("Whom with"), "timeline": N_("Timeline")}
_STANCES = dict(
    zip(
        ("", *STANCES),
        (
            N_("Any"),
            N_("Stated as a fact"),
            N_("Denied"),
            N_("Planned"),
            N_("Only claimed by someone"),
            N_("Uncertain"),
        ),
        strict=True,
    )
)


def set_filter(role: str, words: str) -> None:
    st.session_state[f"events-{role}"] = words


def query_input(table: EventTable, address: Address) -> Query:
    actor, action, target, place = (
        st.text_input(_(title), help=_(about), key=address.bind_text(role, ""), persist_state="session").strip()
        for role, (title, about) in ROLES.items()
    )
    labels = sorted({label for document in table.documents for label in document.labels})
    keys = (
        address.bind("skeleton", {"0": False, "1": True}, False),
        address.bind("stance", _STANCES.keys(), ""),
        address.bind("label", ["", *labels], ""),
        *(address.bind_text(name, "") for name in ("since", "until", "words")),
    )
    unlike = tuple(filter(None, st.session_state[address.bind_text("unlike", "")].split(",")))
    used = sum(bool(st.session_state[key]) for key in keys)
    title = _("More filters") + f" ({used})" * bool(used)
    with st.popover(title, help=_("By skeleton, label, date or any other column."), key="more-filters"):
        about = _("Only the events of each text’s story.")
        skeleton_only = st.toggle(_("Skeleton only"), help=about, key=keys[0], persist_state="session")
        stance = _choice(_("Reported as"), _("Whether the text itself says that it happened."), _STANCES, keys[1])
        options = {"": N_("Any")} | dict.fromkeys(labels, "")
        label = _choice(_("Label"), _("Only texts with this label."), options, keys[2]) if labels else ""
        since = until = None
        if table.dates is not None:
            with st.container(horizontal=True, wrap=False):
                since = _day(_("From"), keys[3], table.dates["first"].min().date())
                until = _day(pgettext("a date", "To"), keys[4], table.dates["last"].max().date())
            st.caption(translated(date_summary(table.documents)))
        with st.container(horizontal=True, wrap=False):
            columns = dict.fromkeys(table.texts.columns, "")
            address.bind("column", columns.keys(), "title" if "title" in columns else "id")
            column = _choice(_("Column"), _("One of the corpus’s own columns."), columns, "events-column")
            about = _("Only texts that have these whole words in the column.")
            words = st.text_input(_("has the words"), help=about, key=keys[5], persist_state="session").strip()
    address.query = {
        name: value
        for name, value in address.query.items()
        if value and (name, value) not in (("skeleton", "0"), ("accurate", "0"))
    }
    if not words:
        address.query.pop("column", None)
    cells = ((column, words),) * bool(words)
    return Query(
        actor, action, target, place, stance, skeleton_only, (label,) * bool(label), since, until, cells, unlike
    )


def show_other_spellings(table: EventTable, query: Query) -> None:
    for role in ("actor", "target"):
        if (words := getattr(query, role)) and (others := table.other_spellings(role, words)):
            with st.container(horizontal=True, vertical_alignment="center", gap="small", key=f"spellings-{role}"):
                st.caption(
                    _("Perhaps also spelt:"), width="content", help=_("If they are the same, merge them under Names.")
                )
                for name, count in others.items():
                    label = f"{literal(name)} ({count:,})"
                    st.button(label, f"spelling-{role}-{name}", type="tertiary", on_click=set_filter, args=[role, name])


def show_like_verbs(table: EventTable, query: Query) -> None:
    if not query.action or not (verbs := table.like_actions(query.action)):
        return

    def switch() -> None:
        set_filter("unlike", ",".join(verb for verb in verbs if verb not in st.session_state["like-verbs"]))

    st.session_state["like-verbs"] = [verb for verb in verbs if verb not in (query.unlike or ())]
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.caption(title := _("Like verbs that are found too:"), width="content", help=_("Click one to switch it off."))
        st.pills(title, verbs, selection_mode="multi", label_visibility="collapsed", key="like-verbs", on_change=switch)


def grouping_input(address: Address) -> bool:
    """Whether the occurrences are shown, and not the table."""
    titles = {"": _("Events"), "occurrences": _("Occurrences")}
    about = _("An occurrence is one real happening, with all the texts that report it.")
    return bool(_switch(_("Show"), about, titles, address.bind("show", titles.keys(), "")))


def view_input(table: EventTable, address: Address) -> str:
    """What is shown of the chosen actor."""
    titles = {name: _(title) for name, title in _VIEWS.items() if name != "timeline" or table.dates is not None}
    st.space("stretch")
    about = _("The actor’s events, partners and dates.")
    return _switch(_("This actor"), about, titles, address.bind("view", titles.keys(), "did")) or "did"


def _switch(title: str, about: str, titles: dict[str, str], key: str) -> str | None:
    return st.segmented_control(
        title, titles, format_func=titles.__getitem__, required=True, help=about, key=key, persist_state="session"
    )


def _choice(title: str, about: str, options: dict[str, str], key: str) -> str:
    """An option without a title is the user's own text, and is shown as it is."""
    titles = {option: _(shown) if shown else option for option, shown in options.items()}
    remember_labels(key, titles, titles.__getitem__)
    return st.selectbox(title, titles, format_func=titles.__getitem__, help=about, key=key, persist_state="session")


def _day(title: str, key: str, example: date) -> date | None:
    about = _("The date of the text, as year-month-day.")
    if not (typed := st.text_input(title, placeholder=str(example), help=about, key=key, persist_state="session")):
        return None
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        st.warning(_("This is not a date such as {example}, so it is ignored.").format(example=example))
        return None
