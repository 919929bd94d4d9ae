"""`segcl fetch`, with the real download libraries, against a local server that has the published files' layout."""

import hashlib
import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest
from huggingface_hub import constants
from sklearn.datasets import _twenty_newsgroups

from segcl_core.corpus import read_corpus
from segcl_core.corpus.public import public_file

SPLITS, GROUPS = ("train", "test"), ("rec.autos", "sci.space")


def newsgroups():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for split in SPLITS:
            for number, group in enumerate(GROUPS):
                post = f"Subject: café\n\nA {split} post in {group}.".encode("latin-1")
                entry = tarfile.TarInfo(f"20news-bydate-{split}/{group}/{number}")
                entry.size = len(post)
                archive.addfile(entry, io.BytesIO(post))
    return packed.getvalue()


FILES = {"20news-bydate.tar.gz": newsgroups()} | {
    f"{split}-00000-of-00001.parquet": pd.DataFrame(
        {"text": [f"A {split} match\\ended.", f"A {split} firm paid \\$5."], "label": [1, 2]}
    ).to_parquet()
    for split in SPLITS
}
EXPECTED = {
    "20newsgroups": {(s, g, f"Subject: café\n\nA {s} post in {g}.") for s in SPLITS for g in GROUPS},
    "ag_news": {
        row for s in SPLITS for row in ((s, "Sports", f"A {s} match ended."), (s, "Business", f"A {s} firm paid $5."))
    },
}


class Publisher(BaseHTTPRequestHandler):
    """Every address redirects to /storage, as both real hosts do."""

    def do_HEAD(self):
        name = self.path.rpartition("/")[2]
        data, is_stored = FILES.get(name, b""), self.path.startswith("/storage")
        self.send_response(404 if not data else 200 if is_stored else 302)
        self.send_header("Location", f"http://127.0.0.1:{self.server.server_port}/storage/{name}")
        self.send_header("X-Repo-Commit", "1" * 40)
        self.send_header("X-Linked-Etag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.send_header("X-Linked-Size", str(len(data)))
        self.send_header("Content-Length", str(len(data) * is_stored))
        self.end_headers()
        return data * is_stored

    def do_GET(self):
        self.wfile.write(self.server.spoil(self.do_HEAD()))

    def log_message(self, *_):
        pass


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        checksum = hashlib.sha256(FILES["20news-bydate.tar.gz"]).hexdigest()
        archive = _twenty_newsgroups.ARCHIVE._replace(url=f"{address}/20news-bydate.tar.gz", checksum=checksum)
        monkeypatch.setattr(_twenty_newsgroups, "ARCHIVE", archive)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        for name in ("SCIKIT_LEARN_DATA", "SEGCL_CACHE"):
            monkeypatch.setenv(name, str(tmp_path / name))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.filterwarnings("ignore:Retry downloading")
@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize(
    ("spoil", "reason"),
    [(lambda data: data[: len(data) // 2], ""), (lambda data: data.replace(data[20:28], bytes(range(8))), "checksum")],
    ids=["cut", "changed"],
)
@pytest.mark.slow
def test_a_bad_download_is_refused_and_the_next_try_gives_the_corpus(segcl, publisher, name, spoil, reason):
    publisher.spoil = lambda data: data and spoil(data)
    status, _, errors = segcl("fetch", name)
    assert status == 1
    assert "could not be fetched" in errors.splitlines()[-1]
    assert reason in errors.splitlines()[-1]
    assert not public_file(name).exists()

    publisher.spoil = bytes
    assert segcl("fetch", name)[:2] == (0, f"{public_file(name)}\n")
    assert {(d.split, d.label, d.text) for d in read_corpus(public_file(name)).documents} == EXPECTED[name]
