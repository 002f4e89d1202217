"""Prognostic signatures from independent runs of the genetic search."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from pydantic import PrivateAttr

from pathsieve.arrays import Floats, Ints, random_stream
from pathsieve.genetic.fitness import accuracy_and_area, fitness
from pathsieve.genetic.search import search
from pathsieve.genetic.selection import FULL_GRID, QUICK_GRID, Grid, select_backwards, tune
from pathsieve.methods.genetic_models import Recipe, fit_recipe
from pathsieve.methods.genetic_space import Panel, Space, filter_genes, score_space, svm_space, thinned
from pathsieve.options.survival import MODELS, SurvivalOptions
from pathsieve.signature import Signature
from pathsieve.study import Study
from pathsieve.tasks import run_tasks, stop_flag

ENSEMBLE_MEMBERS, MEMBER_GENES = 30, 5


@dataclass(frozen=True, eq=False)
class Discovery:
    """The runs on one training study, and the models that can be made from them."""

    study: Study
    options: SurvivalOptions
    seed: int
    pool: Ints  # best first
    risks: Floats | None  # what the score fitness aims at
    runs: list[Panel]

    @classmethod
    def of(cls, study: Study, seed: int, options: SurvivalOptions) -> Self:
        pool, risks = filter_genes(study, options)
        space = svm_space(study, pool, options) if risks is None else score_space(study, pool, risks)
        runs = run_tasks("Searching", _run, (space, options, seed), range(options.runs))
        return cls(study, options, seed, pool, risks, runs)

    @property
    def has_classes(self) -> bool:
        return self.study.survival.label is not None or self.options.horizon is not None

    @property
    def grid(self) -> Grid:
        return FULL_GRID if self.options.preset == "paper" else QUICK_GRID

    @cached_property
    def counts(self) -> Counter[int]:
        return Counter(gene for run in self.runs for gene in run.genes)

    @cached_property
    def frequent(self) -> Ints:
        """The genes that most runs chose, up to ``max_genes``; ties go by the filter."""
        chosen = [gene for gene in self.pool if self.counts[gene] or not self.runs]
        return np.array(sorted(chosen, key=lambda gene: -self.counts[gene])[: self.options.max_genes])

    @cached_property
    def consensus(self) -> Ints:
        """The frequent genes; under the score fitness, as many of the first as are fittest."""
        genes = self.frequent
        if self.risks is None:
            return genes
        space = score_space(self.study, genes, self.risks)
        heads = [genes[:size] for size in _sizes(self.options, len(genes))]
        return max(heads, key=lambda head: fitness(space.problem, space.chromosome(Panel(tuple(head)))))

    def appearance(self, run: Panel) -> float:
        return run.fitness * float(np.mean([self.counts[gene] for gene in run.genes]))

    def svm_space(self, genes: Sequence[int] | Ints) -> Space:
        """Under the score fitness SVMs are a side line, so a large cohort lends only a part to their tuning."""
        study = self.study if self.risks is None else self._thinned
        return svm_space(study, np.array(genes), self.options)

    @cached_property
    def _thinned(self) -> Study:
        return thinned(self.study, self.options.horizon)

    @cached_property
    def backward_path(self) -> list[Panel]:
        """Backward selection from the frequent genes: by the SVM's fitness if there are classes."""
        genes = self.frequent
        if self.has_classes or self.risks is None:
            space = self.svm_space(genes)
        else:
            space = score_space(self.study, genes, self.risks)
        path = select_backwards(space.problem, np.searchsorted(space.genes, genes), self.grid, stop_flag())
        return [space.panel(solution) for solution in path]

    @cached_property
    def selected(self) -> Panel:
        """The fittest size or, as published, that with the largest area. Ties go to fewer genes."""
        smallest_first = self.backward_path[::-1]
        if not (self.options.as_published and self.has_classes):
            return max(smallest_first, key=lambda panel: panel.fitness)
        space = self.svm_space(self.frequent)
        return max(
            smallest_first, key=lambda panel: accuracy_and_area(space.problem, space.chromosome(panel))[1]
        )

    def run_recipe(self, name: str, run: Panel) -> Recipe:
        return Recipe(name, (run,), self.options.fitness == "svm")

    def recipe(self, model: str) -> Recipe:
        match model:
            case "consensus":
                return Recipe(model, (Panel(tuple(self.consensus)),), svm=False)
            case "fittest":
                return self.run_recipe(model, max(self.runs, key=lambda run: run.fitness))
            case "robust":
                return self.run_recipe(model, max(self.runs, key=self.appearance))
            case "selection":
                return Recipe(model, (self.selected,), self.has_classes)
        return Recipe(model, self._ensemble(), svm=True)

    def recipes(self) -> list[Recipe]:
        """Every model that the study allows, then each run."""
        models = [self.recipe(model) for model in MODELS if model != "ensemble" or self.has_classes]
        return models + [self.run_recipe("run", run) for run in self.runs]

    def fit(self, recipe: Recipe) -> Signature:
        return fit_recipe(self.study, recipe, self.risks, self.options)

    def _ensemble(self) -> tuple[Panel, ...]:
        space, random = self.svm_space(self.selected.genes), random_stream(self.seed, "ensemble")
        draws = [
            tuple(sorted(random.permutation(len(space.genes))[:MEMBER_GENES]))
            for _ in range(ENSEMBLE_MEMBERS)
        ]
        tuned = {genes: tune(space.problem, np.array(genes), self.grid, stop_flag()) for genes in set(draws)}
        return tuple(space.panel(tuned[genes]) for genes in draws)


def _sizes(options: SurvivalOptions, genes: int) -> range:
    return range(min(options.min_genes, genes), min(options.max_genes, genes) + 1)


def _run(shared: tuple[Space, SurvivalOptions, int], run: int) -> Panel:
    """One run's fittest solution."""
    space, options, seed = shared
    sizes, random = _sizes(options, len(space.genes)), random_stream(seed, "run", run)
    solutions = search(space.problem, sizes, options.population, options.generations, random, stop_flag())
    return space.panel(max(solutions, key=lambda solution: solution.fitness))


class SearchedSignature(Signature):
    """Remembers the runs behind it, so that a fold's other models need no second search."""

    _search: tuple[int, Ints, Floats | None, list[Panel]] = PrivateAttr()

    def discovery(self, training: Study, options: SurvivalOptions) -> Discovery:
        return Discovery(training, options, *self._search)


def fit_genetic(study: Study, seed: int, *, options: SurvivalOptions) -> Signature:
    """The Method behind `survival`: filter, search, and the model that ``options`` names."""
    discovery = Discovery.of(study, seed, options)
    signature = SearchedSignature(**dict(discovery.fit(discovery.recipe(options.model))))
    signature._search = seed, discovery.pool, discovery.risks, discovery.runs
    return signature


def refit(study: Study, seed: int, *, recipe: Recipe, options: SurvivalOptions) -> Signature:
    """The Method of the published protocol: the genes, C and γ are given."""
    return fit_recipe(study, recipe, None if recipe.svm else filter_genes(study, options)[1], options)


def fit_gene_list(
    study: Study, seed: int, *, genes: Sequence[str], backward: bool = False, horizon: float | None = None
) -> Signature:
    """A Method for given genes: a Cox model of them all, or backward selection from the strongest 50."""
    listed = study.take_genes(np.sort(study.gene_positions(genes)))
    options = SurvivalOptions(horizon=horizon, pool=50, max_genes=50)
    if backward:
        discovery = Discovery(listed, options, seed, *filter_genes(listed, options), [])
        return discovery.fit(discovery.recipe("selection"))
    recipe = Recipe("ridge-cox", (Panel(tuple(range(len(listed.genes)))),), svm=False)
    return fit_recipe(listed, recipe, None, options)
