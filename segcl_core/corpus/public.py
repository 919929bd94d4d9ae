"""The paper's two English corpora, fetched from where they are published and kept in the cache folder."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from segcl_core.corpus import read_corpus
from segcl_core.corpus.columns import clean_ag_news
from segcl_core.corpus.documents import Document
from segcl_core.errors import SEGCLError
from segcl_core.support.atomic import write_json
from segcl_core.support.extras import require_extra
from segcl_core.support.folders import cache_folder
from segcl_core.translation import N_

_AG_CLASSES = ("World", "Sports", "Business", "Sci/Tech")


@dataclass(frozen=True)
class PublicCorpus:
    title: str
    about: str
    manual_download: str  # what the user can download on another computer
    download: Callable[[], Iterator[Document]]


def _newsgroups() -> Iterator[Document]:
    from sklearn.datasets import fetch_20newsgroups

    for split in ("train", "test"):
        posts = fetch_20newsgroups(subset=split, n_retries=1)
        for text, target, file in zip(posts.data, posts.target, posts.filenames, strict=True):
            label = posts.target_names[target]
            yield Document(f"{split}/{label}/{Path(file).name}", text, label, split=split)


def _ag_news() -> Iterator[Document]:
    require_extra("hub", "huggingface_hub", N_("Downloading AG News"))
    for split in ("train", "test"):
        for row in read_corpus(_from_hub("fancyzhx/ag_news", f"data/{split}-00000-of-00001.parquet")).documents:
            yield Document(f"{split}-{row.id}", clean_ag_news(row.text), _AG_CLASSES[int(row.label)], split=split)


def _from_hub(dataset: str, name: str) -> Path:
    """The hub's library checks only a file's size. The ETag of a large file is its SHA-256."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    published = get_hf_file_metadata(hf_hub_url(dataset, name, repo_type="dataset")).etag or ""
    file = Path(hf_hub_download(dataset, name, repo_type="dataset"))
    if len(published) == 64 and hashlib.sha256(file.read_bytes()).hexdigest() != published:
        for path in {file.resolve(), file}:  # so that the next try downloads it again
            path.unlink()
        raise OSError(N_("{name} does not have the published checksum.").format(name=name))
    return file


PUBLIC = {
    "20newsgroups": PublicCorpus(
        "20 Newsgroups",
        N_("18,846 posts in 20 classes, collected by Ken Lang; 14 MB, downloaded with scikit-learn."),
        N_("20news-bydate.tar.gz from qwone.com/~jason/20Newsgroups"),
        _newsgroups,
    ),
    "ag_news": PublicCorpus(
        "AG News",
        N_(
            "127,600 news items in 4 classes, by Antonio Gulli and by Zhang, Zhao and LeCun, for non-commercial use; "
            "20 MB, from the Hugging Face hub."
        ),
        N_("the Parquet files from huggingface.co/datasets/fancyzhx/ag_news, or the original train.csv"),
        _ag_news,
    ),
}


def public_file(name: str) -> Path:
    return cache_folder() / "corpora" / f"{name}.json"


def fetch_public(name: str) -> Path:
    corpus, file = PUBLIC[name], public_file(name)
    if not file.is_file():
        try:
            rows = [asdict(document) for document in corpus.download()]
            file.parent.mkdir(parents=True, exist_ok=True)
            write_json(file, rows)
        except SEGCLError:
            raise
        except Exception as error:  # each download library raises different errors
            phrase = corpus.manual_download
            raise SEGCLError(
                N_(
                    "{title} could not be fetched. Check the connection and try again, or download {phrase} on another "
                    "computer and use that file. The error was: {reason}"
                ).format(title=corpus.title, phrase=phrase, reason=str(error)[:200])
            ) from error
    return file
