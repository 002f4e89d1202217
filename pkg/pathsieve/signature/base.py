"""What all stored models have in common."""

from abc import abstractmethod

from pathsieve.arrays import Floats
from pathsieve.study.stored import Stored


class StoredModel(Stored):
    @abstractmethod
    def scores(self, features: Floats) -> Floats:
        """Samples × features in, samples × columns out.

        Two classes: one column, above 0 for the positive class. More: a column for each class.
        Survival: one column, higher for higher risk.
        """

    def weights(self, n_features: int) -> list[float]:
        """How much the model leans on each feature."""
        return [1.0] * n_features
