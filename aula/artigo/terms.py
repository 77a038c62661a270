"""The terms of a formula, with their variables evaluated."""

import functools
import math
from dataclasses import dataclass, replace

from aula.artigo.arrays import Codes, combine_codes
from aula.artigo.errors import add_formula_context
from aula.artigo.factor import Factor
from aula.artigo.formula import Formula, Product
from aula.artigo.response import Response, build_responses
from aula.artigo.sample import Amostra
from aula.artigo.variables import Variable, evaluate_variable

# With more categories, a term is a set of controls unless it is named in INTERESSE.
MAX_DISPLAYED_LEVELS = 10

type TermKey = frozenset[tuple[str, bool]]


@dataclass(frozen=True, eq=False)
class Term:
    """A product of variables."""

    variables: tuple[Variable, ...]

    @property
    def key(self) -> TermKey:
        return frozenset(variable.key for variable in self.variables)

    @property
    def name(self) -> str:
        """The term as INTERESSE accepts it."""
        return ":".join(variable.factor.name for variable in self.variables)

    @property
    def is_categorical(self) -> bool:
        return all(variable.levels for variable in self.variables)

    @property
    def has_many_levels(self) -> bool:
        cell_count = math.prod(variable.level_count or 1 for variable in self.variables)
        return cell_count > MAX_DISPLAYED_LEVELS

    @functools.cached_property
    def codes(self) -> Codes:
        """The cell of each row, for a categorical term."""
        return functools.reduce(combine_codes, (variable.values for variable in self.variables))


@dataclass(frozen=True)
class Specification:
    formula: Formula
    response: Response
    predictors: list[Term]  # the endogenous one first, if there are instruments
    effects: list[Term]
    instruments: list[Term]

    @property
    def variables(self) -> list[Variable]:
        terms = [*self.predictors, *self.effects, *self.instruments]
        return list(dict.fromkeys(variable for term in terms for variable in term.variables))


def build_specifications(sample: Amostra) -> list[Specification]:
    """Evaluate every formula. A factor shared by several is evaluated once."""
    responses = build_responses(sample)

    @functools.cache
    def get_variable(factor: Factor) -> Variable:
        return evaluate_variable(factor, sample)

    def build_terms(products: list[Product]) -> list[Term]:
        return [Term(tuple(map(get_variable, product))) for product in products]

    specifications = []
    for formula in sample.formulas:
        effects = [tuple(replace(f, is_categorical=True) for f in e) for e in formula.effects]
        with add_formula_context(formula.text):
            terms = map(build_terms, (formula.predictors, effects, formula.instruments))
            specifications.append(Specification(formula, responses[formula.response], *terms))
    return specifications
