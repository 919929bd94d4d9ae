"""The cycle collector rests during large imports and analyses, and works as before afterwards."""

import gc
import subprocess
import sys

import pytest

from segcl_core.support.garbage import fewer_collections, lasting_objects

IMPORTS = """
import gc
from segcl_core.support.garbage import lasting_objects
collections = []
with lasting_objects():
    gc.callbacks.append(lambda *_: collections.append(1))
    kept = [[] for _ in range(300_000)]
print(len(collections), gc.isenabled(), gc.get_freeze_count() > len(kept))
"""


def test_lasting_objects_are_never_looked_at():
    output = subprocess.run([sys.executable, "-c", IMPORTS], capture_output=True, text=True, check=True).stdout
    assert output.split() == ["0", "True", "True"]


@pytest.mark.parametrize("resting", [fewer_collections, lasting_objects])
def test_an_error_leaves_the_collector_as_it_was(resting):
    before = gc.isenabled(), gc.get_threshold()
    with pytest.raises(ZeroDivisionError), resting():
        divmod(1, 0)
    assert (gc.isenabled(), gc.get_threshold()) == before
