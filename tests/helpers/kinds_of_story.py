"""A small model-written corpus of three kinds of story, each told in several wordings."""

import json
from itertools import cycle

TOWNS = ("Leeds", "Oslo", "Lyon", "Perth", "Austin", "Turin", "Dublin", "Ghent")
PEOPLE = ("Ann Lee", "Tom Reed", "Eva Stone", "Bob Hill", "Mia Frost", "Sam Cole", "Ida Marsh", "Joe Ward")
FIRMS = ("Acme Corp", "Bolt Inc", "Zenith Corp", "Halden Inc")


def fires():
    for town, start, end in zip(TOWNS, cycle(("broke out", "erupted")), cycle(("put out", "extinguished", "doused"))):
        yield (
            f"Firefighters {end} a fire in {town} on Monday. The fire {start} in a bakery. The fire destroyed the "
            "roof. Crews evacuated the residents. Officials said that they were busy. Police are investigating "
            "the cause."
        )


def trials():
    arrests = cycle(("Police arrested {}.", "{} was detained by police."))
    for name, arrest in zip(PEOPLE, arrests, strict=False):
        yield (
            f"A judge sentenced {name} on Friday. {arrest.format(name)} Prosecutors charged {name}. {name} pleaded "
            f"not guilty. A jury convicted {name}. Officials said that they were busy."
        )


def takeovers():
    for number, verb in zip(range(8), cycle(("bought", "acquired", "purchased"))):
        buyer, other = FIRMS[number % 4], FIRMS[(number + 1 + number // 4) % 4]
        yield (
            f"{buyer} {verb} {other}. {buyer} offered cash. The boards negotiated the price. Regulators approved the "
            f"deal. {buyer} completed the deal. Officials said that they were busy."
        )


def labelled():
    return [(text, kind.__name__) for kind in (fires, trials, takeovers) for text in kind()]


def write_corpus(file):
    file.write_text("".join(json.dumps({"text": text, "label": label}) + "\n" for text, label in labelled()))
    return file
