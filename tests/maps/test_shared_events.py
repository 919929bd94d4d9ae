"""What a text shares with its neighbours."""

import json
import shutil

import pytest
from stored_run import STORED

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.events.event import Event, Party
from segcl_core.maps.embedded_texts import EmbeddedTexts
from segcl_core.maps.shared_events import short_reason
from segcl_core.pipeline.article import inspect
from segcl_core.pipeline.event_roles import MOST_EVENTS, event_roles
from segcl_core.pipeline.matches import MATCHES_FILE
from segcl_core.runs.matches import Matches
from segcl_core.runs.run import Run, built_in_run

SHARES = {"action: say": 0.8, "actor: official": 0.3, "actor: police": 0.09}


def event(actor, action, target="", **more):
    roles = {"actor": actor, "target": target} | more
    return Event(action=action, parties=tuple(Party(role, name) for role, name in roles.items() if name))


def line(first, second, words=()):
    reason = short_reason(first, second, words, lambda term: SHARES.get(term, 0.02))
    return " · ".join(filter(None, [reason.remark, *(f"{kind}: {value}" for kind, value in reason.shared)]))


@pytest.fixture
def inspected(extraction_of):
    return lambda text, language="en": inspect(extraction_of(text, language), built_in_run(language).library, Config())


@pytest.fixture
def roles_of(inspected):
    def roles(*arguments):
        inspection = inspected(*arguments)
        return event_roles(inspection.graph, inspection.skeleton)

    return roles


ARREST = event("police", "arrest", "driver")


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ([ARREST], [event("Police", "arrest", "driver")], "both: police → arrest → driver"),
        ([ARREST], [event("police", "arrest", "mayor")], "both: police → arrest"),
        ([ARREST], [event("", "arrest", "driver")], "both: … → arrest → driver"),
        ([ARREST], [event("police", "not arrest", "driver")], "target: driver · actor: police"),
        ([ARREST], [event("police", "warn"), event("army", "arrest")], "action: arrest · actor: police"),
        ([ARREST, event("police", "arrest", "mayor")], [ARREST], "both: police → arrest → driver"),
        ([event("Ann", "win"), event("Bob", "win")], [event("Ann", "go"), event("Bob", "go")], "actor: Ann, Bob"),
        (
            [event("crew", "sail", place="Lyon"), ARREST],
            [event("police", "arrest", place="Lyon")],
            "both: police → arrest · place: Lyon",
        ),
        ([event("Acme", "sue", "Bolt")], [event("Bolt", "sue", "Acme")], "exchanged roles: Acme ⇄ Bolt (sue)"),
        ([event("Acme", "sue", "Bolt")], [event("Bolt", "buy", "Acme")], "exchanged roles: Acme ⇄ Bolt"),
    ],
)
def test_events_come_before_roles_and_nothing_is_said_twice(first, second, expected):
    assert line(first, second) == expected


def test_equal_texts_have_no_exchanged_roles():
    events = [event("Acme", "sue", "Bolt"), event("Bolt", "sue", "Acme")]
    assert line(events, events) == "both: Acme → sue → Bolt · both: Bolt → sue → Acme"


def test_rare_things_come_before_say():
    says = event("official", "say")
    assert line([says, ARREST], [says, event("army", "arrest")]) == "action: arrest · both: official → say"
    assert line([says], [event("Ann", "say")], ["ferry"]) == "words: ferry · action: say"


def test_texts_without_a_shared_role_get_their_shared_words():
    other, words = [event("driver", "win")], ["driver", "road", "car", "day"]
    assert line([ARREST], other, words) == "no shared event or role · words: driver, road, car"
    assert line([ARREST], []) == "no shared event, role or word was found"
    assert line([ARREST] * MOST_EVENTS, other, words).startswith("no shared event or role among the first 40 events")
    assert line([ARREST], None, words) == "words: driver, road, car"


def test_the_line_stays_short_and_a_chinese_character_counts_twice():
    def names_shown(names):
        return line([event(name, "a") for name in names], [event(name, "b") for name in names]).count(",") + 1

    assert names_shown([f"Ann{i}" for i in range(10)]) == 7
    assert names_shown([f"研究院{i}" for i in range(10)]) == 5


@pytest.mark.parametrize(
    ("language", "active", "passive", "expected"),
    [
        ("en", "The police arrested the driver.", "The driver was arrested by the police.", ARREST),
        ("zh", "警方逮捕了司机。", "司机被警方逮捕了。", event("警方", "逮捕", "司机")),
    ],
)
def test_a_passive_has_the_roles_of_its_active(roles_of, language, active, passive, expected):
    assert roles_of(active, language) == roles_of(passive, language) == [expected]


def test_times_and_places_are_kept_and_pronouns_are_not(roles_of):
    [found] = roles_of("On Monday, they closed the bridge in Paris.")
    assert found == Event(
        action="close", parties=(Party("place", "Paris"), Party("target", "bridge"), Party("time", "Monday"))
    )


def test_a_long_text_keeps_its_most_central_events(inspected):
    nouns = ["farmer", "pilot", "judge", "nurse", "mayor", "baker", "driver", "teacher"]
    inspection = inspected(" ".join(f"The {a} thanked the {b}." for a in nouns for b in nouns if a != b))
    events = event_roles(inspection.graph, inspection.skeleton)
    assert len(events) == MOST_EVENTS
    story = [
        event(told.subject.split()[1], "thank", told.object.split()[1])
        for told in (m.event.told.shown for m in inspection.story)
    ]
    assert story
    assert events[: len(story)] == story[:MOST_EVENTS]


def test_a_run_without_roles_lists_shared_words():
    embedded = EmbeddedTexts(Run(STORED / "format-1"))
    assert embedded.events(0) is None
    [reason] = embedded.reasons(embedded.documents[1].text, embedded.events(1), [2])
    assert (reason.remark, reason.shared) == ("", [("words", "firm")])


def test_damaged_roles_are_named(tmp_path):
    folder = shutil.copytree(STORED / "format-1", tmp_path / "run")
    (folder / MATCHES_FILE).write_text(json.dumps([[[], [], [], [], [["buy", [["actor", 7]]]]]] * 6))
    with pytest.raises(SEGCLError, match=r"matches\.json cannot be read"):
        list(Matches(Run(folder)))


def test_a_damaged_entry_is_named_when_the_map_needs_it(tmp_path):
    folder = shutil.copytree(STORED / "format-1", tmp_path / "run")
    (folder / MATCHES_FILE).write_text(json.dumps([[[], [], [], [], [["buy", [["actor", 7]]]]]] * 6))
    embedded = EmbeddedTexts(Run(folder))
    embedded.read_ahead()
    with pytest.raises(SEGCLError, match=r"matches\.json cannot be read"):
        embedded.events(3)
