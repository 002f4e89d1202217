"""The stored neighbours model against scikit-learn and a plain vote."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from pathsieve.roughset.reach import second_nearest
from pathsieve.signature import Neighbours
from pathsieve.signature.neighbours import class_margins, margins_of

RNG = np.random.default_rng(0)
POINTS, NEW = RNG.normal(size=(41, 6)), RNG.normal(size=(200, 6))


def vote_shares(codes, k, columns=slice(None), scales=1.0):
    model = KNeighborsClassifier(k).fit((POINTS * scales)[:, columns], codes)
    return model.predict_proba((NEW * scales)[:, columns])


@pytest.mark.parametrize("k", [1, 3, 5])
def test_two_classes_equal_the_vote(k):
    codes, scales = np.arange(41) % 2, np.arange(1.0, 7)
    model = Neighbours(points=POINTS.tolist(), codes=codes.tolist(), k=k, scales=scales.tolist())
    scores = model.scores(NEW)[:, 0]
    assert ((scores > 0) == (vote_shares(codes, k, scales=scales)[:, 1] > 0.5)).all()
    assert len(np.unique(scores)) == len(NEW)
    assert model.scores(NEW[7:8])[0, 0] == scores[7]


def test_several_classes_equal_the_vote_wherever_it_has_a_majority():
    codes = np.arange(41) % 4
    shares = vote_shares(codes, 3)
    decided = shares.max(axis=1) > 0.5
    scores = Neighbours(points=POINTS.tolist(), codes=codes.tolist(), k=3).scores(NEW)
    assert decided.sum() > 100
    assert (scores.argmax(axis=1) == shares.argmax(axis=1))[decided].all()


def test_committees_vote_within_and_then_across():
    codes = np.arange(41) % 2
    committees = [[[0, 1], [1, 2], [3]], [[4, 5]], [[0], [2, 5], [1, 4], [3, 4], [5]]]
    verdicts = [
        np.mean([vote_shares(codes, 3, s).argmax(axis=1) for s in own], axis=0) > 0.5 for own in committees
    ]
    model = Neighbours(points=POINTS.tolist(), codes=codes.tolist(), k=3, committees=committees)
    assert ((model.scores(NEW)[:, 0] > 0) == (np.sum(verdicts, axis=0) >= 2)).all()


@pytest.mark.parametrize(
    "damage",
    [{"codes": [0]}, {"codes": [0, 10**9]}, {"scales": [1.0, 2.0]}, {"committees": [[[4]]]}, {"k": 0}],
)
def test_a_damaged_model_is_refused(damage):
    with pytest.raises((ValueError, IndexError)):
        Neighbours(**{"points": [[0.0], [1.0]], "codes": [0, 1], "k": 1} | damage).scores(np.zeros((1, 1)))


@pytest.mark.parametrize("seed", range(4))
def test_the_searchs_kernel_gives_a_signatures_margins(seed):
    rng = np.random.default_rng(seed)
    codes = rng.permutation([0] * 20 + [1] + [3] * 9)  # one class has a single sample, and one has none
    points, features = (rng.integers(0, 4, (n, 6)) / 3 for n in (30, 11))
    subsets = [rng.choice(6, size, replace=False) for size in (0, 1, 2, 2, 4, 6)]
    reach = second_nearest(points, codes, features, subsets, np.zeros(1, bool))
    stored = np.concatenate(list(class_margins(points, codes, features, subsets, 3)))
    np.testing.assert_allclose(margins_of(reach), stored.swapaxes(0, 1), atol=1e-11)
