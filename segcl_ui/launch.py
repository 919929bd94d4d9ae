"""Streamlit's own command, which also loads the first page's code while the browser loads Streamlit's scripts."""

import gc
import time
from importlib import import_module
from threading import Thread
from typing import Any

from segcl_core.support.garbage import fewer_collections, lasting_objects

with lasting_objects():
    from streamlit import delta_generator, runtime
    from streamlit.components.v2.component_manager import BidiComponentManager
    from streamlit.web.cli import main

_FIRST_PAGE = (
    *("PIL.Image", "streamlit.emojis", "streamlit.material_icon_names"),
    *("segcl_core.exploring.exports.article_page", "segcl_ui.article.explorer", "segcl_ui.article.settings"),
)


def _load_first_page() -> None:
    while not runtime.exists() or runtime.get_instance().state == runtime.RuntimeState.INITIAL:
        time.sleep(0.02)  # any work before this would delay the server
    with fewer_collections():
        for name in _FIRST_PAGE:
            import_module(name)
        import_module("segcl_ui.article.input").load_opening_sample()
        gc.freeze()  # or the first page would wait for a collection of all this


def _make_visitors_wait_for(loading: Thread) -> None:
    """Two threads that import the same packages in different orders can get half-loaded modules."""
    connect = runtime.Runtime.connect_session

    def connect_later(*arguments: Any, **options: Any) -> str:
        loading.join()
        return connect(*arguments, **options)

    runtime.Runtime.connect_session = connect_later  # type: ignore[method-assign]


if __name__ == "__main__":
    # Without this, the first element searches the files of all modules, to learn whether a server is running.
    delta_generator._use_warning_has_been_displayed = True
    # Streamlit would search every installed package for components. The app's own are in `segcl_ui`.
    BidiComponentManager.discover_and_register_components = lambda *_, **__: None  # type: ignore[method-assign]
    _make_visitors_wait_for(loading := Thread(target=_load_first_page, daemon=True))
    loading.start()
    main(prog_name="streamlit")
