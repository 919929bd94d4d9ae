"""The playground moves its points by the real losses, and shows what its questions say it does."""

import pytest
import torch

from segcl_core.config import Config
from segcl_core.teaching.playground import DEFAULTS, SIZE, descend
from segcl_ui.lesson.playground import outcome
from segcl_ui.lesson.playground.questions import QUESTIONS

SEEDS = (0, 1, 2)
each_seed = pytest.mark.parametrize("seed", SEEDS)


def descent(texts=4, shuffled=False, **settings):
    return descend(Config(**DEFAULTS | settings), texts, shuffled)


def asked(question, seed):
    return descent(**QUESTIONS[question].settings, seed=seed)


def sides(result):
    """The squared distances between the texts' centres at the end, from the shortest to the longest."""
    return sorted(torch.pdist(result.anchors[-1].view(-1, SIZE, 2).mean(dim=1)).square().tolist())


def spread(result):
    return result.anchors[-1].view(-1, SIZE, 2).var(dim=1).sum()


def final_gaps(result):
    """How much further than the event positive each negative lies."""
    return result.negative[-1] - result.positive[-1, 0]


def test_the_numbers_follow_from_the_points_that_are_drawn():
    result = descent(w_event=2.0, w_structure=0.5)
    points, node = result.anchors[3], 4
    positives = [points[:3].mean(dim=0), points[3]]  # the skeleton's mean, and the only neighbour
    near = [(points[node] - positive).square().sum() for positive in positives]
    far = (points[node] - points[SIZE:]).square().sum(dim=1)
    event, structure = ((d - far + 1).clamp(min=0).mean() for d in near)
    upper = sum((far - d - 2.5).clamp(min=0).mean() for d in near) / 2

    torch.testing.assert_close(result.positives[3, :, node], torch.stack(positives))
    expected = [event, structure, upper, 2 * event + 0.5 * structure + upper]
    torch.testing.assert_close([loss[3, node] for loss in result.node_losses], expected)
    assert min(expected) > 0
    torch.testing.assert_close(result.node_losses.total.mean(dim=1), result.losses.total)


@each_seed
def test_the_negatives_end_between_the_rings(seed):
    gaps = final_gaps(descent(seed=seed))
    assert gaps.min() > 1 - 0.02
    assert gaps.max() < 2.5 + 0.02


@each_seed
def test_without_a_margin_little_keeps_the_texts_apart(seed):
    result = asked("no-margin", seed)
    assert result.losses.total[-1] < 0.001
    assert result.negative[-1].min() < descent(seed=seed).negative[-1].min() / 4


def test_only_the_margin_rules_out_collapse(monkeypatch):
    monkeypatch.setattr("segcl_core.teaching.playground._SIDE", 0)  # all nodes start at one point
    losses = [descend.__wrapped__(Config(**DEFAULTS | {"eta": eta}), 2, False).losses.total[0] for eta in (0, 1)]
    assert losses == [0, 2]


@each_seed
def test_without_the_upper_bound_negatives_lie_beyond_the_outer_ring(seed):
    result = asked("no-upper-bound", seed)
    assert final_gaps(result).max() > 2 * 2.5
    assert spread(result) > 2 * spread(descent(seed=seed))


@each_seed
def test_a_narrow_band_fits_three_texts_in_the_plane_and_four_make_a_square(seed):
    assert descent(texts=3, theta=0.5, seed=seed).losses.total[-1] < 0.005
    assert sides(asked("narrow-band", seed)) == pytest.approx([1, 1, 1, 1, 2, 2], rel=0.2)


@each_seed
@pytest.mark.parametrize(("eta", "theta"), [(0.3, 0.1), (1, 0.5), (1, 0.9), (3, 0), (3, 2.5)])
def test_four_texts_always_have_a_loss_if_the_band_is_narrower_than_the_margin(seed, eta, theta):
    assert descent(eta=eta, theta=theta, seed=seed).losses.total.min() > (eta - theta) / 10


def test_some_starts_merge_two_texts_and_others_find_a_better_square():
    results = [asked("merging", seed) for seed in SEEDS]
    triangles = [result for result in results if result.merged(3)]
    squares = [result for result in results if sides(result) == pytest.approx([3, 3, 3, 3, 6, 6], rel=0.25)]
    assert max(result.losses.total[-1] for result in squares) < min(result.losses.total[-1] for result in triangles)
    for result in triangles:
        assert sides(result) == pytest.approx([0, 3, 3, 3, 3, 3], abs=0.3)


@each_seed
@pytest.mark.parametrize("settings", [{}, {"eta": 3, "theta": 0}, {"eta": 0, "theta": 0}, {"texts": 6, "theta": 0.5}])
def test_the_line_under_the_picture_is_true_of_the_points(seed, settings):
    result, eta = descent(seed=seed, **settings), settings.get("eta", 1)
    line = outcome(result, Config(eta=eta))
    texts = dict(zip("ABCDEF", result.anchors[-1].split(SIZE), strict=False))
    pairs = {f"{a} + {b}": torch.cdist(texts[a], texts[b]).square() for a in texts for b in texts if a < b}
    printed = float(line.split()[-1].rstrip("."))
    centres = {f"{a} + {b}": (texts[a] - texts[b]).mean(dim=0).square().sum() for a in texts for b in texts if a < b}
    if named := [distance for pair, distance in centres.items() if pair in line]:
        assert printed - 0.011 < max(named) <= printed <= eta / 10 + 0.02
    else:
        assert printed == pytest.approx(float(min(map(torch.min, pairs.values()))), abs=0.006)
    assert all(pair in line for pair, distance in centres.items() if distance < eta / 10)


def test_texts_that_overlap_under_shuffled_negatives_are_said_to_have_merged():
    assert "texts have merged" in outcome(asked("false-negatives", 0), Config(eta=1))


@each_seed
def test_shuffled_negatives_include_false_ones_and_never_settle(seed):
    result = asked("false-negatives", seed)
    assert (result.sources // SIZE == torch.arange(4 * SIZE) // SIZE).any()
    assert result.losses.total[-20:].min() > 0.1


def test_a_seed_repeats_its_start_and_leaves_the_callers_random_state():
    state, start = torch.get_rng_state(), descent(seed=7).anchors[0]
    assert torch.equal(descent(seed=7, eta=0.5).anchors[0], start)
    assert not torch.equal(descent(seed=8).anchors[0], start)
    assert torch.equal(torch.get_rng_state(), state)
