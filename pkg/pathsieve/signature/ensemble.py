"""Several models, each on some of the features."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field, NonNegativeInt

from pathsieve.arrays import Floats
from pathsieve.signature.base import StoredModel
from pathsieve.signature.linear import Linear
from pathsieve.signature.neighbours import Neighbours
from pathsieve.signature.rbf import Rbf
from pathsieve.study.stored import Stored


class Member(Stored):
    features: list[NonNegativeInt]
    model: Annotated[Linear | Neighbours | Rbf, Field(discriminator="kind")]


class Ensemble(StoredModel):
    """The mean of the members' scores or, with ``vote``, of their signs."""

    kind: Literal["ensemble"] = "ensemble"
    members: list[Member] = Field(min_length=1)
    vote: bool = False

    def scores(self, features: Floats) -> Floats:
        each = np.array([member.model.scores(features[:, member.features]) for member in self.members])
        mean: Floats = (np.sign(each) if self.vote else each).mean(axis=0)
        return mean

    def weights(self, n_features: int) -> list[float]:
        total = np.zeros(n_features)
        for member in self.members:
            total[member.features] += member.model.weights(len(member.features))
        return list(total)
