"""The compiled search against the definitions, written plainly."""

import numpy as np
import pytest

from pathsieve.roughset.search import RoughSet, occurrence


def plain_dependency(values, labels, subset, radius):
    chosen = values[:, sorted(subset)]
    near = np.abs(chosen[:, None] - chosen).sum(axis=2) <= radius
    return np.mean(~(near & (labels[:, None] != labels)).any(axis=1)) if len(subset) else 0.0


def plain_level(values, labels, parents, radius, width):
    genes = range(values.shape[1])
    children = dict.fromkeys(frozenset([*p, g]) for p in parents for g in genes if g not in p)
    scored = [(child, plain_dependency(values, labels, child, radius)) for child in children]
    return sorted(scored, key=lambda pair: (-pair[1], sum(pair[0])))[:width]


def random_case(seed):
    """Whole numbers make the plain statement exact, and ties and boundary distances common."""
    rng = np.random.default_rng(seed)
    n_samples, n_genes = rng.choice([5, 30, 64, 65, 131]), rng.choice([4, 20, 64, 70])
    labels = rng.permutation(np.arange(n_samples) % rng.integers(2, 6))
    steps = rng.choice([1, 3, 7, 10, 100, 0])
    if not steps:
        return rng.random((n_samples, n_genes)), labels, rng.random() / 2, 1
    values = rng.integers(0, steps + 1, (n_samples, n_genes))
    values[:, -1] = values[:, 0]
    return values, labels, rng.integers(0, steps * 0.6 + 1), steps


@pytest.mark.parametrize("seed", range(40))
def test_levels_equal_the_definition(seed):
    values, labels, radius, steps = random_case(seed)
    rough, width = RoughSet(values / steps, labels), [1, 4, 9][seed % 3]
    parents = np.empty((1, 0), int)
    for _ in range(4):
        expected = plain_level(values, labels, parents.tolist(), radius, width)
        level = rough.extend(parents, radius / steps, width)
        assert list(zip(map(frozenset, level.subsets.tolist()), level.dependency, strict=True)) == expected
        assert rough.dependency(level.subsets[0], radius / steps) == expected[0][1]
        parents = level.subsets


def test_a_wide_beam_holds_each_subset_once():
    rng = np.random.default_rng(0)
    values, labels = rng.integers(0, 4, (25, 12)), rng.integers(0, 2, 25)
    rough, parents = RoughSet(values / 3, labels), np.arange(12)[:, None]
    for size in (66, 150, 150):
        expected = plain_level(values, labels, parents.tolist(), 1, 150)
        parents = rough.extend(parents, 1 / 3, 150).subsets
        assert len(parents) == size
        assert [frozenset(row) for row in parents.tolist()] == [subset for subset, _ in expected]


def test_a_distance_equal_to_the_radius_is_within_it():
    rough = RoughSet(np.array([[0.0, 0.0], [0.1, 0.2]]), np.array([0, 1]))  # 0.1 + 0.2 > 0.3 in floats
    assert rough.dependency([0, 1], 0.3) == 0
    assert rough.dependency([0, 1], 0.299999) == 1
    assert rough.dependency([], 0.1) == 0


def test_long_distances_do_not_overflow():
    rough = RoughSet(np.array([np.zeros(20), np.ones(20)]), np.array([0, 1]))
    assert [rough.dependency(range(size), 1.0) for size in range(1, 21)] == [0] + [1] * 19


@pytest.mark.parametrize("seed", range(12))
def test_greedy_search_equals_the_definition(seed):
    values, labels, radius, steps = random_case(100 + seed)
    chosen, reached = [], 0.0
    while len(chosen) < 20 and (best := plain_level(values, labels, [chosen], radius, 1)):
        if best[0][1] <= reached:
            break
        chosen, reached = [*chosen, *(best[0][0] - set(chosen))], best[0][1]
    assert RoughSet(values / steps, labels).greedy_search(radius / steps).tolist() == chosen


def test_the_beam_finds_a_pair_that_is_useless_gene_by_gene():
    rng = np.random.default_rng(1)
    values = rng.random((80, 40))
    corners = rng.integers(0, 2, (80, 2))
    values[:, [17, 31]] = 0.8 * corners + 0.2 * rng.random((80, 2))
    rough = RoughSet(values, corners[:, 0] ^ corners[:, 1])
    level = rough.beam_search(0.3, 50)
    assert len(rough.greedy_search(0.3)) == 0
    assert sorted(level.subsets[0]) == [17, 31]
    assert level.dependency[0] == 1
    assert occurrence([level], 40).sum() == pytest.approx(1)
    assert rough.minimal_subsets(rough.extend(level.subsets, 0.3, 20), 0.3) == [(17, 31)]


def test_minimal_subsets_can_be_a_spread_of_the_best():
    labels = np.arange(30) % 2
    rough = RoughSet(np.tile(labels[:, None], 10) * 1.0, labels)
    level = rough.beam_search(0.2, 10, max_depth=1)
    assert len(rough.minimal_subsets(level, 0.2)) == 10
    assert rough.minimal_subsets(level, 0.2, most=4) == [(0,), (3,), (6,), (9,)]


def test_the_search_stops_when_asked():
    rng = np.random.default_rng(2)
    rough = RoughSet(rng.random((30, 10)), np.arange(30) % 2, stop=np.ones(1, bool))
    assert len(rough.beam_search(0.2, 5).subsets) == 0


@pytest.mark.parametrize("bad", [np.nan, -0.1, 1.5])
def test_unscaled_values_are_refused(bad):
    with pytest.raises(ValueError, match="between 0 and 1"):
        RoughSet(np.array([[0.0], [bad]]), np.array([0, 1]))
