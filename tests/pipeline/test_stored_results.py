"""The results that ship with the app for its samples."""

import numpy as np

from scripts.samples import sample_results
from segcl_core.pipeline.stored_results import stored_result


def test_the_stored_results_are_current():
    """If this fails, run `python -m scripts.samples`."""
    results = list(sample_results())
    assert results
    for request, result in results:
        if isinstance(request[0], str):
            assert stored_result(request) == result
        else:  # a layout's places depend on the machine's linear algebra
            assert np.shape(stored_result(request)) == np.shape(result)


def test_another_request_has_no_result():
    assert stored_result(((40.0, 50.0), ((0, 1),))) is None
