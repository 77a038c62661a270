"""Average marginal effects of a logit, with their influence by the delta method."""

import numpy as np
from scipy.special import expit

from aula.artigo.arrays import Floats
from aula.artigo.design import Column, Design
from aula.artigo.estimators import Fit
from aula.artigo.findings import find_related_terms


def has_marginal_effect(column: Column, design: Design) -> bool:
    """Whether the column's one variable can change while every other term stays put."""
    variable, *others = column.term.variables
    is_plain = not (others or variable.is_spline or variable.factor.is_sum_coded)
    return is_plain and not find_related_terms(column.term, design)


def compute_marginal_effect(
    column: Column, design: Design, fit: Fit, weights: Floats
) -> tuple[float, Floats]:
    """Return the effect per unit of `column`, and its influence on the whitened errors.

    A variable with categories or with two values is moved from its reference to the other value.
    """
    shares, (variable,) = weights / weights.sum(), column.term.variables
    index = design.columns.index(column)
    coefficient, direct = fit.coefficients[index], np.zeros(len(fit.coefficients))
    if variable.levels is None and not variable.two_values:
        probability = expit(fit.fitted)
        densities = shares * probability * (1 - probability)
        effect, direct[index] = coefficient * densities.sum(), densities.sum()
        gradient = coefficient * densities * (1 - 2 * probability)
    else:
        low, high = variable.two_values or (0.0, 1.0)
        members = {design.columns.index(c): c for c in design.get_columns(column.term)}
        baseline = fit.fitted.copy()
        for position, member in members.items():
            baseline -= fit.coefficients[position] * (member.compute_values() - low)
        before, after = expit(baseline), expit(baseline + coefficient * (high - low))
        effect = shares @ (after - before) / (high - low)
        gradient = shares * (after * (1 - after) - before * (1 - before)) / (high - low)
        for position, member in members.items():
            direct[position] = -gradient @ (member.compute_values() - low)
        direct[index] += shares @ (after * (1 - after))
    # `gradient` is with respect to the linear predictor, which the fixed effects also move.
    through_predictor = fit.project(gradient / np.sqrt(fit.absorber.weights))
    return float(effect), fit.compute_influence(direct) + through_predictor
