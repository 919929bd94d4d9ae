import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from saved_files import parse_corpus

from segcl_core.errors import SEGCLError
from segcl_core.jobs.job import Status
from segcl_core.runs.records import read_summary
from segcl_core.runs.run import built_in_run
from segcl_core.support.records import as_stored, from_stored
from segcl_core.translation import N_, _, current_language, ngettext, pgettext, speaking, translated


def in_chinese(text):
    with speaking("zh"):
        return translated(text)


def test_the_language_is_english_until_one_is_chosen():
    def texts():
        return (
            _("Runs"),
            pgettext("skeleton", "all"),
            *(ngettext("{count:,} text", "{count:,} texts", n) for n in (1, 2)),
        )

    assert texts() == ("Runs", "all", "{count:,} text", "{count:,} texts")
    with speaking("zh"):
        assert texts() == ("训练记录", "全部节点", "{count:,} 篇文本", "{count:,} 篇文本")
    assert current_language() == "en"


def test_another_thread_gets_the_language_only_if_it_is_handed_on():
    with speaking("zh"), ThreadPoolExecutor(1) as pool:
        handed_on = speaking(current_language())(current_language)
        assert [pool.submit(each).result() for each in (handed_on, current_language, handed_on)] == ["zh", "en", "zh"]


def test_a_message_keeps_its_template_in_an_error_a_pickle_and_a_file():
    inner = N_("Cannot read {path}: {reason}.").format(path="Seed", reason="Seed {x}")
    error = SEGCLError(N_("Not run. {reason}").format(reason=SEGCLError(inner)))
    stored = json.loads(json.dumps(as_stored(Status(error=str(pickle.loads(pickle.dumps(error)))))))
    assert stored["error"] == "Not run. Cannot read Seed: Seed {x}."
    assert re.findall("[A-Za-z]+", in_chinese(from_stored(stored, Status).error)) == ["Seed", "Seed", "x"]


def test_a_users_text_that_reads_like_a_message_is_not_translated():
    assert in_chinese("Cannot read my notes: too small.") == "Cannot read my notes: too small."


def test_a_stored_template_that_is_not_ours_is_never_filled():
    stored = {"error": "Hello", "messages": {"Hello": ["{name.__class__}", {"name": "a"}]}}
    assert in_chinese(from_stored(stored, Status).error) == "Hello"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_built_in_runs_read_in_chinese(language):
    assert not re.search("[a-z]", in_chinese(read_summary(built_in_run(language)).method))


def test_notes_are_stored_in_english_and_read_in_chinese():
    with speaking("zh"):
        notes = parse_corpus("body,topic\nThe ship sank.,Seed\n\nThe ship sank.,Seed\n", "a.csv").notes
    assert "Took text from “body”, label from “topic”." in notes
    chinese = [in_chinese(note) for note in notes]
    assert "已选用“body”列作文本，“topic”列作标签。" in chinese
    assert "与前面的文本重复：1 篇文本（id 1）。已全部保留。" in chinese
    assert any("只有一个类别“Seed”" in note for note in chinese)  # a user's word is not looked up
    assert not any(re.search("[a-z]+ [a-z]+", note) for note in chinese)


def test_a_message_inside_another_is_translated_too():
    with pytest.raises(SEGCLError) as error:
        parse_corpus(b"PK\x03\x04broken", "a.zip")
    assert in_chinese(str(error.value)).startswith("无法把 a.zip 作为压缩包（zip）读取")


@pytest.mark.parametrize("text", ["Text file busy", "KeyError: 3 of 4", "{braces}", ""])
def test_an_unknown_text_is_shown_as_it_is(text):
    assert in_chinese(text) == text
