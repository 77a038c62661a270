"""Choose where the variables that interact with a term of interest are held."""

from dataclasses import dataclass

import numpy as np

from aula._i18n import _
from aula.artigo.arrays import Floats
from aula.artigo.errors import InterestError
from aula.artigo.terms import Term
from aula.artigo.variables import Variable

OVERLAP_TOLERANCE = 0.01  # in standard deviations of the moderator


@dataclass(frozen=True)
class Moderators:
    anchors: list[Variable]  # the ones that the sentence names; the others follow from them
    values: dict[tuple[str, bool], Floats]  # of each numeric one, with one entry per column


def hold_moderators(term: Term, terms: list[Term]) -> Moderators:
    """The functions of one column, such as x and I(x**2), are held at a single point."""
    interactions = [other for other in terms if term.key < other.key]
    found = {v.key: v for other in interactions for v in other.variables if v.key not in term.key}
    anchors: dict[object, Variable] = {}
    values = {}
    for variable in sorted(found.values(), key=lambda v: (v.is_spline, not v.factor.is_column)):
        is_continuous = not (variable.levels or variable.two_values)
        anchor = anchors.setdefault(
            variable.factor.columns if is_continuous else variable, variable
        )
        if variable.levels:
            continue
        columns = variable.values.reshape(len(variable.values), -1)
        if anchor.is_spline:
            values[variable.key] = columns.mean(axis=0)
        elif anchor is variable:
            values[variable.key] = np.array([get_held_value(variable)])
            if is_continuous:
                _validate_overlap(term, variable)
        else:
            order, point = np.argsort(anchor.values), get_held_value(anchor)
            values[variable.key] = np.array(
                [np.interp(point, anchor.values[order], column[order]) for column in columns.T]
            )
    return Moderators(list(anchors.values()), values)


def get_held_value(variable: Variable) -> float:
    """The lower of two values; else zero, if the data lie on both sides of it; else the mean."""
    if variable.two_values:
        return variable.two_values[0]
    return 0.0 if variable.values.min() < 0 < variable.values.max() else variable.values.mean()


def _validate_overlap(term: Term, moderator: Variable) -> None:
    """Two groups can be compared where both have data or, in a discontinuity, at the cutoff."""
    for variable in term.variables:
        if not (variable.two_values or variable.level_count == 2):
            continue
        is_first = variable.values == variable.values[0]
        sides = moderator.values[is_first], moderator.values[~is_first]
        start, end = max(side.min() for side in sides), min(side.max() for side in sides)
        slack = OVERLAP_TOLERANCE * moderator.values.std()
        if not min(start, end) - slack <= get_held_value(moderator) <= max(start, end) + slack:
            message = _(
                "The two groups of {term} do not share the typical values of {moderator}, so their "
                "difference there would be an extrapolation. Centre it where the comparison "
                "matters: replace it with {suggestion}."
            )
            name = moderator.factor.name
            suggestion = f"I({name} - {start:.8g})".replace("- -", "+ ")
            raise InterestError(message, term=term.name, moderator=name, suggestion=suggestion)
