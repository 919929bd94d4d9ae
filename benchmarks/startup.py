"""What a new user or a new server waits for: the first screen in Chromium, memory, and the first UMAP plot."""

import compileall
import os
import shutil
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

import segcl_core
import segcl_ui
from benchmarks.measuring import Figure, medians, python
from segcl_core.cli.commands import COMPILE_UMAP
from segcl_core.corpus.samples import demo_corpus
from segcl_core.runs.run import built_in_run

APP = ("segcl_core", "app", "--no-browser", "--port")
_RUN = ("segcl_core", "app", "--fetch-models", "--no-browser", "--port")  # as `make run` starts it
_HELLO = (
    *("streamlit", "hello", "--server.headless", "true", "--server.address", "127.0.0.1"),
    *("--browser.gatherUsageStats", "false", "--server.port"),
)
_UMAP = """
import pathlib, sys
from segcl_core.maps.projection import Run, store_umap
store_umap(Run(pathlib.Path(sys.argv[1])), lambda *stage: None)
"""


def first_screen(_: Path, scratch: Path) -> Iterator[Figure]:
    for package in (segcl_core, segcl_ui):  # as pip does for Streamlit, and for any package that is not editable
        compileall.compile_dir(package.__path__[0], quiet=1)
    with chromium() as browser:

        def start(command: tuple[str, ...], drawn: str) -> None:
            with served(command, scratch / "runs") as (address, _), browser.new_page() as page:
                page.goto(address)
                page.locator(drawn).wait_for()

        ours, theirs = medians([partial(start, _RUN, "#graph[data-nodes] canvas"), partial(start, _HELLO, "h1")])
    yield Figure("Server start → first sample drawn", ours, "`streamlit hello`", theirs, 2.2)


def visitors(_: Path, scratch: Path) -> Iterator[Figure]:
    """Each pastes an English and a Chinese article of their own, and stays."""
    english, chinese = ([each.text for each in demo_corpus(language).documents] for language in ("en", "zh"))
    gigabytes = []
    with chromium() as browser, served(APP, scratch / "runs") as (address, server):
        for number in range(10):
            (page := browser.new_page()).set_default_timeout(300_000)
            page.goto(address)
            page.locator("#graph[data-nodes]").wait_for()
            for texts in (english, chinese):
                page.get_by_role("textbox").fill(text := "\n\n".join(texts[number::10][:12]))
                page.get_by_role("button", name="Analyse").click()
                page.locator("#text", has_text=text[:8]).wait_for()
            gigabytes.append(sum(each.memory_info().rss for each in (server, *server.children(recursive=True))) / 1e9)
    yield Figure("Memory of a server with both languages, ten visitors", gigabytes[-1], "one", gigabytes[0], 1.5, "GB")


def first_umap(_: Path, scratch: Path) -> Iterator[Figure]:
    """As in the app, each step is a new process. `make run` takes the first in the background, as the app opens."""
    run, cache = shutil.copytree(built_in_run("en").folder, scratch / "umap"), str(scratch / "numba")
    compiling, first, later = (
        python("-c", code, run, watch_memory=False, NUMBA_CACHE_DIR=cache)[0] for code in (COMPILE_UMAP, _UMAP, _UMAP)
    )
    yield Figure("Compiling UMAP, while a new install opens", compiling, "a later plot of the demo", later)
    yield Figure("The first UMAP plot after that", first, "a later one", later, 2)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def served(command: tuple[str, ...], runs: Path) -> Iterator[tuple[str, psutil.Process]]:
    """Start a server, and give its address and process. `command` is a module and its arguments; a port is added."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = os.environ | {"SEGCL_RUNS": str(runs)}
    server = psutil.Popen([sys.executable, "-m", *command, str(port)], env=environment, stdout=sys.stderr)
    try:
        while not any(connection.status == psutil.CONN_LISTEN for connection in server.net_connections()):
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}", server
    finally:
        for process in (*server.children(recursive=True), server):
            process.kill()
