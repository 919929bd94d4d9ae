"""`make run` on a machine without models. The download program is a stand-in, which copies those of this machine."""

import os
import sys

import pytest
from browsing import open_sample, paste
from playwright.sync_api import expect
from serving import serving

from segcl_core.parsing.models import MODEL_NAMES, ensure_model

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")

DOWNLOADS = """#!/bin/sh
cd {folder}; while [ ! -e go ]; do sleep 0.1; done
name=${{9#spacy-model-}}; name=${{name%=*}}
mkdir -p "$5"; cp -Rs "$(readlink $name)" "$5/model"
"""


def test_the_app_opens_before_its_models_and_survives_a_broken_download(page, tmp_path, monkeypatch):
    real = {name: ensure_model(model) for model, name in MODEL_NAMES.items() if model != "accurate"}
    if any("site-packages" in str(folder) for folder in real.values()):
        pytest.skip("a model is installed as a package")
    for name in ("en_core_web_md", "en_core_web_lg"):
        (tmp_path / name).symlink_to(real[name])
    (tmp_path / "micromamba").write_text(DOWNLOADS.format(folder=tmp_path))
    for name in ("mamba", "conda"):
        (tmp_path / name).write_text("#!/bin/sh\nexit 1")
    for name in ("micromamba", "mamba", "conda"):
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("PIP_RETRIES", "none")  # pip refuses this, so the last source fails without a network
    monkeypatch.setenv("SEGCL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SEGCL_MODEL_ACCURATE", str(real["en_core_web_md"]))
    line = page.locator(".st-key-fetching")
    with serving(tmp_path, "--fetch-models") as server:
        open_sample(page, server)
        expect(line).to_contain_text("Fetching the English parser model (30 MB), 1 of 3")
        page.get_by_role("textbox").fill("Acme sued Bolt in Paris on Monday.")
        page.get_by_role("button", name="Analyse").click()
        expect(page.get_by_test_id("stAlert")).to_contain_text("Fetching the English parser model")
        (tmp_path / "go").touch()
        expect(page.locator("#text")).to_contain_text("Acme sued Bolt")
        expect(line).to_contain_text("These could not be fetched: the Chinese parser model.")
        (tmp_path / "zh_core_web_md").symlink_to(real["zh_core_web_md"])
        line.get_by_role("button", name="Try again").click()
        expect(line).to_be_hidden()
        paste(page, "警方周一在北京逮捕了两名嫌疑人。")
        expect(page.locator("#text")).to_contain_text("警方周一")
