"""The package as a user installs it: in an environment of its own, and run from another folder."""

import ast
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions

import psutil
import pytest
from browsing import go_to, settled
from playwright.sync_api import expect

from segcl_core.support.folders import STUDIO

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    """The environment's folder. It borrows the dependencies from this one, but not the checkout."""
    if request.param == "git" and not ((STUDIO / ".git").exists() and shutil.which("git")):
        pytest.skip("there is no git, or this is not its checkout")
    source = STUDIO if request.param == "wheel" else f"git+{STUDIO.as_uri()}"
    subprocess.check_call([*PIP, "wheel", "--no-deps", "--no-build-isolation", "--no-index", "-w", tmp_path, source])
    venv.create(folder := tmp_path / "environment")
    python = folder / "bin" / "python"
    subprocess.check_call([*PIP, "--python", python, "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl")])
    (next(folder.glob("lib/*/site-packages")) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder


def test_it_runs_from_elsewhere_and_writes_nothing_into_its_folder(installed, page, tmp_path, wait_until):
    def contents():
        return {path: path.stat().st_mtime_ns for path in installed.rglob("*") if path.is_file()}

    before, segcl = contents(), installed / "bin" / "segcl"
    elsewhere = {"cwd": tmp_path, "env": {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}}
    where = [installed / "bin" / "python", "-c", "from segcl_core.support.folders import STUDIO; print(STUDIO)"]
    assert subprocess.check_output(where, text=True, **elsewhere).startswith(str(installed))
    found = subprocess.check_output([segcl, "inspect", "-", "--json"], input=b"Acme bought a mill.", **elsewhere)
    assert json.loads(found)["events"][0]["predicate"] == "bought"
    assert list(installed.glob("lib/*/site-packages/segcl_core/locale/zh.po"))

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    app = psutil.Popen([segcl, "app", "--port", str(port), "--no-browser"], stdin=subprocess.DEVNULL, **elsewhere)
    try:
        wait_until(lambda: any(c.status == psutil.CONN_LISTEN for c in app.net_connections()))
        page.goto(f"http://127.0.0.1:{port}")
        expect(page.locator("#graph[data-nodes]")).to_be_visible()
        page.get_by_role("slider", name="Similarity threshold").press("ArrowLeft")
        settled(page)
        if psutil.LINUX:  # the first screen needs none of the slow libraries
            assert not [each.path for each in app.memory_maps() if re.search("/(torch|spacy|numba)/", each.path)]
        go_to(page, "Embeddings")
        expect(page.get_by_text("After training · UMAP")).to_be_visible()
        settled(page)
        page.goto("about:blank")  # or a script that is still loading fails when the server stops
    finally:
        app.kill()
    assert contents() == before


def test_every_library_that_is_imported_is_a_dependency():
    project = tomllib.loads((STUDIO / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    names = ("cluster", "contextual", "fasttext", "hub", "ltp")
    extras = [line for name in names for line in project["optional-dependencies"][name]]
    declared = set(re.findall(r"[\w-]+", " ".join(project["dependencies"] + extras)))
    owners, imported = packages_distributions(), set()
    for path in (path for folder in ("pages", "segcl_core", "segcl_ui") for path in (STUDIO / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported.add((getattr(node, "module", "") or node.names[0].name).partition(".")[0])
    libraries = imported - {"segcl_core", "segcl_ui", "thinc", *sys.stdlib_module_names}  # spaCy chooses its thinc
    assert {owners.get(name, [name])[0].lower().replace("_", "-") for name in libraries} <= declared


def test_what_one_option_needs_is_an_extra_that_requirements_txt_installs():
    project = tomllib.loads((STUDIO / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    installed = re.search(r"^-e \.\[(.+)\]$", (STUDIO / "requirements.txt").read_text(), re.MULTILINE)[1].split(",")
    for extra, package in {"contextual": "transformers", "hub": "huggingface-hub"}.items():
        assert package not in str(project["dependencies"])
        assert package in str(project["optional-dependencies"][extra])
        assert extra in installed
