"""Decide which terms the figures and the paragraph report."""

from aula._i18n import _
from aula.artigo.errors import InterestError
from aula.artigo.formula import parse_terms
from aula.artigo.sample import Amostra
from aula.artigo.terms import Specification, Term, TermKey


def resolve_interest(specifications: list[Specification], sample: Amostra) -> list[TermKey]:
    """Return the terms named in INTERESSE or, if the formulas leave no doubt, the first one."""
    requested, main = sample.request.interesse, specifications[-1]
    if requested is None:
        return [_infer_interest(specifications, sample).key]
    names = [requested] if isinstance(requested, str) else requested
    return list(dict.fromkeys(key for name in names for key in _match_terms(name, main, sample)))


def _infer_interest(specifications: list[Specification], sample: Amostra) -> Term:
    main = specifications[-1]
    if main.instruments:
        return main.predictors[0]
    terms = _list_candidates(main, sample)
    if not terms:
        raise InterestError(
            _("The last formula has only group indicators. Add the predictor of interest.")
        )
    first, *others = terms
    rivals = [term for term in others if _is_rival(term, first)]
    for specification in specifications[:-1]:
        leading = [term.key for term in _list_candidates(specification, sample)[:1]]
        rivals += [term for term in others if term.key in leading]
    if rivals or (others and (first.has_many_levels or len(first.variables) > 1)):
        ranked = sorted(rivals or terms, key=lambda t: (-len(t.variables), t.has_many_levels))
        message = _(
            "The formulas do not show which term to report. Name it in INTERESSE, as in "
            'INTERESSE = "{suggestion}". The terms of the last formula are: {terms}.'
        )
        raise InterestError(message, suggestion=ranked[0].name, terms=[t.name for t in terms])
    return first


def _list_candidates(specification: Specification, sample: Amostra) -> list[Term]:
    """The predictors other than the indicators of GRUPO."""
    group_key = {(sample.request.grupo, True)}
    return [term for term in specification.predictors if term.key != group_key]


def _is_rival(term: Term, first: Term) -> bool:
    """Whether `term` is an interaction or an event study, which are seldom mere controls."""
    if len(term.variables) > 1:
        return not (term.is_categorical and term.has_many_levels) or any(
            variable.level_count == 2 for variable in term.variables
        )
    (variable,) = term.variables
    if variable.levels:
        has_reference = term.has_many_levels and variable.factor.reference is not None
        return variable.has_negative_levels or has_reference
    columns = variable.factor.numerator_columns
    return any(v.factor.numerator_columns < columns for v in first.variables)


def _match_terms(name: str, main: Specification, sample: Amostra) -> list[TermKey]:
    """Match by expression or, failing that, by column, so that `renda` finds `np.log(renda)`."""
    keys = []
    code = sample.aliases.encode(name).replace("×", ":")
    for product in parse_terms(code, sample.aliases) or [()]:
        matches = [
            term
            for attribute in ("name", "columns")
            for term in main.predictors
            if sorted(getattr(variable.factor, attribute) for variable in term.variables)
            == sorted(getattr(factor, attribute) for factor in product)
        ]
        if not matches:
            message = _("INTERESSE = {name!r} is not among the last formula's terms: {terms}.")
            raise InterestError(message, name=name, terms=[term.name for term in main.predictors])
        keys.append(matches[0].key)
    return keys
