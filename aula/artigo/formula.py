"""Parse `response ~ predictors | fixed effects | endogenous ~ instruments`."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

import patsy

from aula._i18n import _
from aula.artigo.aliases import STRING_LITERAL, Aliases
from aula.artigo.errors import FormulaError, add_formula_context
from aula.artigo.factor import Factor, parse_factor

type Product = tuple[Factor, ...]


@dataclass(frozen=True)
class Formula:
    text: str
    response: Factor
    predictors: list[Product]  # in the order written, after the endogenous one
    effects: list[Product]  # those written after a bar
    instruments: list[Product]

    @property
    def factors(self) -> list[Factor]:
        products = [*self.predictors, *self.effects, *self.instruments]
        return [self.response, *(factor for product in products for factor in product)]


def parse_formula(text: str, aliases: Aliases) -> Formula:
    with add_formula_context(text):
        main, *extras = (_split_code(part, "~") for part in _split_code(aliases.encode(text), "|"))
        shape = [len(sides) for sides in extras]
        if len(main) != 2 or shape not in ([], [1], [2], [1, 2]):
            message = _(
                "Write the response, one tilde and the predictors: y ~ x + z. Fixed effects and "
                "an instrument follow bars, in this order: {example}."
            )
            raise FormulaError(message, example="y ~ z | mun + ano | x ~ instrumento")
        response, predictors = _parse_response(main[0], aliases), parse_terms(main[1], aliases)
        effects = _parse_effects(extras[0][0], aliases) if 1 in shape else []
        instruments = []
        if 2 in shape:
            endogenous, instruments = (parse_terms(side, aliases) for side in extras[-1])
            _validate_instruments(endogenous, instruments, predictors)
            predictors = endogenous + predictors
        if not predictors:
            raise FormulaError(_("The formula needs at least one predictor."))
        if (response,) in predictors + instruments:
            raise FormulaError(_("The response {term} is also a predictor."), term=response.name)
        return Formula(text, response, predictors, effects, instruments)


def parse_terms(code: str, aliases: Aliases) -> list[Product]:
    """Expand the right side of a formula, so that `a * b` gives a, b and a:b."""
    for operation in _walk_operations(_parse_side(code)):
        _validate_operation(operation)
    try:
        terms = patsy.ModelDesc.from_formula(code).rhs_termlist
    except patsy.PatsyError as error:
        message = _("The predictors could not be read: {reason}")
        raise FormulaError(message, reason=aliases.decode(error.message)) from None
    if patsy.INTERCEPT not in terms:
        raise FormulaError(_("The intercept cannot be removed with {operator}."), operator="0")
    return [
        tuple(parse_factor(factor.code, aliases) for factor in term.factors)
        for term in terms
        if term != patsy.INTERCEPT
    ]


def _parse_response(code: str, aliases: Aliases) -> Factor:
    if not isinstance(_parse_side(code), ast.Name | ast.Call):
        message = _("Arithmetic in the response goes inside I(), as in {example}.")
        raise FormulaError(message, example="I(a / b)")
    response = parse_factor(code, aliases)
    if response.is_categorical:
        message = _("Write the response {term} without C(). If it has categories, use SIM.")
        raise FormulaError(message, term=response.name)
    return response


def _parse_effects(code: str, aliases: Aliases) -> list[Product]:
    """In fixest's notation, `uf^ano` has one level per pair."""
    return parse_terms(":".join(_split_code(code, "^")), aliases)


def _validate_instruments(
    endogenous: list[Product], instruments: list[Product], controls: list[Product]
) -> None:
    if len(endogenous) != 1 or not instruments:
        message = _(
            "Give one endogenous variable and at least one instrument; "
            "the formula has {endogenous_count} and {instrument_count}."
        )
        raise FormulaError(
            message, endogenous_count=len(endogenous), instrument_count=len(instruments)
        )
    columns = frozenset().union(*(factor.numerator_columns for factor in endogenous[0]))
    for product in controls + instruments:
        if columns <= frozenset().union(*(factor.numerator_columns for factor in product)):
            message = _(
                "{term} depends on the endogenous variable, so it cannot be a control or an "
                "instrument. Write the endogenous variable only after the last bar."
            )
            raise FormulaError(message, term=":".join(factor.name for factor in product))


def _split_code(code: str, separator: str) -> list[str]:
    """Split at each `separator` that is outside strings and parentheses."""
    parts, depth = [""], 0
    for token in re.findall(f"{STRING_LITERAL}|.", code):
        depth += (token == "(") - (token == ")")
        if token == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return parts


def _parse_side(code: str) -> ast.expr:
    if "^" in re.sub(STRING_LITERAL, "", code):
        raise FormulaError(_("{operator} is not a power in Python. Write I(x**2)."), operator="^")
    try:
        return ast.parse(code.strip().replace(":", "*"), mode="eval").body
    except SyntaxError as error:
        message = _("An operator, a quote or a parenthesis is missing or extra ({reason}).")
        raise FormulaError(message, reason=error.msg) from None


def _walk_operations(node: ast.expr) -> Iterator[ast.BinOp]:
    """Yield the operations that are outside every function call."""
    if isinstance(node, ast.BinOp):
        yield node
        yield from _walk_operations(node.left)
        yield from _walk_operations(node.right)


def _validate_operation(operation: ast.BinOp) -> None:
    """Reject an operator that looks like arithmetic but has another meaning in a formula."""
    if isinstance(operation.op, ast.Pow) and not isinstance(operation.left, ast.BinOp):
        raise FormulaError(
            _("x{operator}2 without I() is read as x. Write I(x**2)."), operator="**"
        )
    if isinstance(operation.op, ast.Add) and isinstance(operation.right, ast.Constant):
        message = _("{term} reads no column. If it is the name of one, put it in backticks.")
        raise FormulaError(message, term=ast.unparse(operation.right))
    if isinstance(operation.op, ast.Div | ast.Sub):
        message = _(
            "{operator} is arithmetic only inside I(): write I(a {operator} b). "
            "No term can be removed, including the intercept."
        )
        raise FormulaError(message, operator="/" if isinstance(operation.op, ast.Div) else "-")
