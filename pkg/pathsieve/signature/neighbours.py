"""Nearest neighbours among the training samples, stored without their ids."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from pathsieve.arrays import Floats, Ints
from pathsieve.signature.base import StoredModel
from pathsieve.signature.decision import best_class

_CHUNK = 1 << 18  # distances held at once

Subset = Annotated[list[NonNegativeInt], Field(min_length=1)]
Committee = Annotated[list[Subset], Field(min_length=1)]


class Neighbours(StoredModel):
    """The majority class of the ``k`` nearest training samples, in Euclidean distance.

    With ``committees``, each subset of the features has a vote in its committee, and each committee
    has one overall.
    """

    kind: Literal["neighbours"] = "neighbours"
    points: list[list[float]]  # training samples × features
    codes: list[NonNegativeInt]
    k: PositiveInt
    scales: list[NonNegativeFloat] | None = None  # each feature is multiplied by this
    committees: list[Committee] = Field(default_factory=list)

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        widths = {len(point) for point in self.points} | ({len(self.scales)} if self.scales else set())
        if len(self.codes) != len(self.points) or len(widths) != 1 or max(self.codes) >= len(self.codes):
            raise ValueError("points, classes and scales differ in number")
        return self

    def scores(self, features: Floats) -> Floats:
        if self.committees:
            return self.combine(self._committee_shares(features))
        return _score_columns(np.concatenate(list(self._margins(features, [range(features.shape[1])])))[:, 0])

    def _committee_shares(self, features: Floats) -> Floats:
        """Samples × committees × classes: the share of the subsets that vote for each class."""
        shares = []
        for committee in self.committees:
            votes = (winners(chunk, self.codes) for chunk in self._margins(features, committee))
            shares.append(np.concatenate([vote_shares(chunk, max(self.codes) + 1) for chunk in votes]))
        return np.stack(shares, axis=1)

    def combine(self, shares: Floats) -> Floats:
        """Scores from the committees' shares. The mean share, worth under one vote, orders samples and breaks ties."""
        votes = np.eye(shares.shape[2])[winners(shares, self.codes)].sum(axis=1)
        return _score_columns((votes + shares.mean(axis=1)) / (len(self.committees) + 1) - 0.5)

    def _margins(self, features: Floats, subsets: Sequence[Iterable[int]]) -> Iterator[Floats]:
        scales = np.array(self.scales or 1.0)
        points, codes = np.array(self.points) * scales, np.array(self.codes)
        return class_margins(points, codes, features * scales, subsets, self.k)

    def weights(self, n_features: int) -> list[float]:
        if not self.committees:
            return [1.0] * n_features
        places = [np.concatenate(committee) for committee in self.committees]
        return list(sum(np.bincount(each, minlength=n_features) / len(each) for each in places) + np.zeros(1))


def class_margins(
    points: Floats, codes: Ints, features: Floats, subsets: Sequence[Iterable[int]], k: int
) -> Iterator[Floats]:
    """Samples × subsets × classes, a few samples at a time: from −1 to 1, and positive for the winner.

    A class's reach is the distance within which it has a majority of ``k`` samples, and the shortest
    reach wins. That is the k-nearest-neighbour vote wherever one class has a majority, and unlike a
    count of three votes it also ranks the samples.
    """
    members = np.zeros((len(subsets), points.shape[1]))
    for row, subset in zip(members, subsets, strict=True):
        row[list(subset)] = 1
    used = members.any(axis=0)
    members, features = members[:, used], features[:, used]
    by_class = np.ascontiguousarray(points[np.argsort(codes, kind="stable")][:, used].T)
    ends = np.cumsum(np.bincount(codes, minlength=2))
    step = max(1, _CHUNK // (len(codes) * max(members.shape)))
    for start in range(0, max(len(features), 1), step):
        squares = members @ (features[start : start + step, :, None] - by_class) ** 2
        reach = np.stack([_reach(own, k // 2) for own in np.split(squares, ends[:-1], axis=2)], axis=2)
        yield margins_of(reach)


def margins_of(reach: Floats) -> Floats:
    """Each class's reach, along the last axis, against that of its closest rival."""
    best = np.sort(reach, axis=-1)
    rival = np.where(reach == best[..., :1], best[..., 1:2], best[..., :1])
    return np.round((rival - reach) / (rival + reach + 1e-300), 12)


def _reach(squares: Floats, place: int) -> Floats:
    if not squares.shape[2]:
        return np.full(squares.shape[:2], 1e150)
    place = min(place, squares.shape[2] - 1)
    return np.sqrt(np.partition(squares, place, axis=2)[..., place])


def winners(scores: Floats, codes: Sequence[int] | Ints) -> Ints:
    """The best class along the last axis. Ties go to the class with more training ``codes``."""
    return best_class(scores, np.bincount(codes, minlength=scores.shape[-1]))


def vote_shares(votes: Ints, n_classes: int) -> Floats:
    """Samples × classes, from samples × voters."""
    return np.asarray((votes[:, :, None] == np.arange(n_classes)).mean(axis=1))


def _score_columns(by_class: Floats) -> Floats:
    """Two classes need only the second's column."""
    return by_class[..., 1:] if by_class.shape[-1] == 2 else by_class
