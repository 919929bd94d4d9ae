"""A classroom behind nginx, with the configuration that docs/classroom.md gives."""

import os
import re
import shutil
import socket
import subprocess

import pytest
from browsing import PATIENCE, go_to, new_page, settled
from playwright.sync_api import expect

from segcl_core.support.folders import STUDIO


@pytest.fixture(scope="module", autouse=True)
def classroom():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEGCL_CLASSROOM", "1")
        yield


@pytest.fixture
def proxy(server, tmp_path, wait_until):
    if not (nginx := shutil.which("nginx")) and not os.environ.get("CI"):
        pytest.skip("nginx is not installed")
    location = re.search(r"```nginx\n(.*?)```", (STUDIO / "docs" / "classroom.md").read_text("utf-8"), re.DOTALL)[1]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    site = f"server {{ listen 127.0.0.1:{port}; {location.replace('http://127.0.0.1:8501', server)} }}"
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        wait_until(lambda: (tmp_path / "nginx.pid").exists() or process.poll() is not None)
        yield f"http://127.0.0.1:{port}"
        process.kill()


def test_a_visitor_uploads_trains_reloads_and_downloads_and_another_sees_nothing(page, browser, proxy, corpus_file):
    corpus_file.write_text(corpus_file.read_text() + " " * 2_000_000)  # more than nginx takes by default
    page.goto(f"{proxy}/train?preset=default&epochs=1000&batch_size=2&seed=0")
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="Your own file").click()
    page.locator("input[type=file]").set_input_files(corpus_file)
    expect(page.get_by_text("stories.jsonl: 12 texts")).to_be_visible()
    settled(page)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("Running on stories.jsonl")).to_be_visible()

    curve = page.locator(".live-chart .js-line").first  # it grows, and is never taken off the page
    expect(curve).to_be_attached(timeout=PATIENCE)
    drawn, shape = curve.element_handle(), curve.get_attribute("d")
    expect(curve).not_to_have_attribute("d", shape)
    assert drawn.evaluate("(line) => line.isConnected")

    page.reload()
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("heading", name="Training was stopped")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("Outdated")).to_have_count(0)
    go_to(page, "Runs")
    with page.expect_download() as download:
        page.get_by_role("button", name="run.zip").click()
    assert download.value.path().read_bytes().startswith(b"PK")

    other = new_page(browser)
    other.goto(f"{proxy}/runs")
    expect(other.get_by_text("Built-in Chinese demo")).to_be_visible()
    expect(other.get_by_text("stories.jsonl")).to_have_count(0)
    other.close()
