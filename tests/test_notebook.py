import re

import nbclient
import nbformat

from segcl_core.support.folders import STUDIO


def test_the_example_notebook_runs_and_its_own_loss_falls(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(STUDIO))
    notebook = nbformat.read(STUDIO / "examples" / "tour.ipynb", 4)
    nbclient.execute(notebook, cwd=STUDIO / "examples", timeout=600)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    first, last = map(float, re.search(r"Loss: (\S+) at first, (\S+) at", printed).groups())
    assert last < first
    assert "UserWarning" not in printed
    assert any("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs)
