import gzip

import pytest

from segcl_core.corpus import Document, parse_corpus, read_corpus
from segcl_core.errors import SEGCLError

EXPECTED = (Document("a", 'One, "two"\nthree\u2028four', "0"), Document("1", ""))


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "c.jsonl",
            '{"id": "a", "text": "One, \\"two\\"\\nthree\u2028four", "label": 0}\r\n\n{"id": "1", "text": null}\n',
        ),
        ("c.CSV", '\ufeffID, Text ,label\r\na,"One, ""two""\nthree\u2028four",0\r\n1,,\r\n'),
    ],
)
def test_formats_agree_and_keep_every_row(tmp_path, name, content, packed):
    path = tmp_path / (name + ".gz" * packed)
    path.write_bytes(gzip.compress(content.encode()) if packed else content.encode())
    assert read_corpus(path).documents == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("c.jsonl", b"", "holds no texts"),
        ("c.jsonl", b'{"text": "a"}\n{"text": ', "line 2: not valid JSON"),
        ("c.csv", b"text,label\nhello, world,x\n", "line 2: more cells"),
        ("c.csv", b'text\n"never closed\nnext\n', "not valid CSV"),
        ("c.pdf", b"%PDF", "not a corpus file"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SEGCLError, match=cause):
        read_corpus(tmp_path / name)


def test_training_rows():
    assert parse_corpus("text\na\nb", "c.csv").training_rows() == [0, 1]
    assert parse_corpus("text,split\na,test\nb,Train\nc,", "c.csv").training_rows() == [1]
    with pytest.raises(SEGCLError, match="no row says 'train'"):
        parse_corpus("text,split\na,test", "c.csv").training_rows()
