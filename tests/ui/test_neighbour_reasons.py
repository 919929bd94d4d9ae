"""The line under each neighbour on the Embeddings page, without a browser."""

import html
import re
from dataclasses import replace

from streamlit.testing.v1 import AppTest

from segcl_core.config import Config
from segcl_core.corpus import Corpus, Document
from segcl_core.jobs.train_run import train_run
from segcl_core.pipeline.matches import MATCHES_FILE
from segcl_core.runs.run import Run, write_manifest
from segcl_core.support.atomic import write_json
from segcl_core.support.progress import silent

TEXTS = [
    "The police arrested the driver.",
    "The driver was arrested by the police.",
    "The driver arrested the police.",
    "The baker thanked the nurse.",
    "Apples and pears.",
]


def panel(folder, focus):
    from segcl_core.maps.embedded_texts import EmbeddedTexts
    from segcl_core.maps.new_article import embed_article
    from segcl_core.runs.run import Run
    from segcl_core.support.progress import silent
    from segcl_ui.map.panel import show_focus

    embedded = EmbeddedTexts(Run(folder))
    show_focus(embedded, focus if isinstance(focus, int) else embed_article(focus, embedded, silent), lambda: None)


def shown(folder, focus):
    """The line under each neighbour by its row, as a browser shows it, and all captions."""
    app = AppTest.from_function(panel, args=(folder, focus), default_timeout=120).run()
    assert not app.exception
    rows = [int(button.key.split("-")[1]) for button in app.button if button.key]
    bodies = [element.proto.body for element in app.get("html") if 'class="shared' in element.proto.body]
    lines = [html.unescape(re.sub("<[^>]*>", "", body)) for body in bodies]
    return dict(zip(rows, lines, strict=True)), " ".join(caption.value for caption in app.caption)


def test_each_neighbour_says_what_it_shares(tmp_path):
    folder = tmp_path / "run"
    config = Config.from_preset(language="en", parser="spacy", device="cpu", dimensions=4, input_dimensions=8, epochs=1)
    train_run(Corpus("five", tuple(Document(*row) for row in enumerate(TEXTS))), config, folder, silent)

    lines, captions = shown(folder, 0)
    assert lines[1] == "both: police → arrest → driver"
    assert lines[2] == "exchanged roles: police ⇄ driver (arrest)"
    assert lines[3] == "no shared event, role or word was found"
    assert "only a part of the cosine" in captions
    assert shown(folder, "The nurse was thanked by the mayor.")[0][3] == "both: … → thank → nurse"
    assert "No event was found, so this text has no skeleton." in shown(folder, 4)[1]

    entries = Run(folder).read_json(MATCHES_FILE, list)
    write_manifest(folder, replace(Run(folder).manifest, checksums={}))
    name = "<img src=x> *&amp;*"
    write_json(folder / MATCHES_FILE, [[*entry[:4], [["win", [["actor", name]], ""]]] for entry in entries])
    assert shown(folder, 0)[0][3] == f"both: {name} → win"

    write_json(folder / MATCHES_FILE, [[*entry[:2], None, None, None] for entry in entries])
    lines, captions = shown(folder, 0)
    assert lines[1] == "words: arrest, driver, police"
    assert "This run holds no roles" in captions
