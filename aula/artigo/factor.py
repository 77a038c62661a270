"""One operand of a formula, such as `np.log(renda)` or `C(ano, Treatment(2014))`."""

import ast
import math
from dataclasses import dataclass, replace
from typing import Any

from aula._i18n import _
from aula.artigo.aliases import Aliases
from aula.artigo.errors import FormulaError

LOG_BASES = {"log": math.e, "np.log": math.e, "np.log2": 2.0, "np.log10": 10.0}


@dataclass(frozen=True)
class Factor:
    name: str  # the key for ROTULOS: the expression as written, without C()
    code: str  # the expression to evaluate, with aliases and without C() or d()
    argument: str  # the name of what is inside d() and the logarithm
    columns: tuple[str, ...]
    # A rate can vary while its denominator is held constant.
    numerator_columns: frozenset[str]
    quantity_columns: frozenset[str]  # read as numbers, rather than compared for equality
    is_expression: bool  # written with I()
    log_base: float | None = None
    is_difference: bool = False
    is_categorical: bool = False  # written with C()
    reference: Any = None
    is_sum_coded: bool = False
    level_order: tuple[Any, ...] = ()

    @property
    def is_column(self) -> bool:
        return self.columns == (self.name,)

    @property
    def declares_quantity(self) -> bool:
        """Whether it is `I(column)`, the reader's statement that the column is not a code."""
        return self.is_expression and self.name == f"I({self.columns[0]})"


def parse_factor(code: str, aliases: Aliases) -> Factor:
    node = ast.parse(code.strip(), mode="eval").body
    if isinstance(node, ast.Call) and _get_function(node) == "C" and node.args:
        return _parse_categorical(node, aliases)
    return _parse_expression(node, aliases)


def _parse_expression(node: ast.expr, aliases: Aliases) -> Factor:
    name, columns = aliases.decode(ast.unparse(node)), aliases.find_columns(node)
    if not columns:
        message = _("{term} reads no column. If it is the name of one, put it in backticks.")
        raise FormulaError(message, term=name)
    evaluated = _unwrap_call(node, "d")
    if any(_get_function(child) in ("d", "C") for child in ast.walk(evaluated)):
        message = _("In {term}, d() and C() must be the outermost function, with one column each.")
        raise FormulaError(message, term=name)
    argument = _unwrap_call(evaluated, "I")
    log_base = LOG_BASES.get(_get_function(argument))
    if log_base:
        argument = _unwrap_call(argument, *LOG_BASES)
    return Factor(
        name=name,
        code=ast.unparse(evaluated),
        argument=aliases.decode(ast.unparse(argument if log_base else evaluated)),
        columns=columns,
        numerator_columns=_find_numerators(node, aliases) or frozenset(columns),
        quantity_columns=_find_quantities(node, aliases),
        is_expression=any(_get_function(child) == "I" for child in ast.walk(node)),
        log_base=log_base,
        is_difference=evaluated is not node,
    )


def _parse_categorical(node: ast.Call, aliases: Aliases) -> Factor:
    factor = replace(_parse_expression(node.args[0], aliases), is_categorical=True)
    options = dict(zip(["contrast", "levels"], node.args[1:], strict=False))
    options |= {str(keyword.arg): keyword.value for keyword in node.keywords}
    contrast = options.pop("contrast", ast.Name("Treatment"))
    call = contrast if isinstance(contrast, ast.Call) else ast.Call(contrast, [], [])
    try:
        levels = ast.literal_eval(options.pop("levels")) if "levels" in options else ()
        arguments = [ast.literal_eval(a) for a in [*call.args, *(k.value for k in call.keywords)]]
        if not options and _get_function(call) in ("Treatment", "Sum"):
            return replace(
                factor,
                reference=next(iter(arguments), None),
                is_sum_coded=_get_function(call) == "Sum",
                level_order=tuple(levels),
            )
    except (ValueError, TypeError):
        pass
    message = _("{term} is not supported. Use C(x), C(x, Treatment(reference)) or C(x, Sum()).")
    raise FormulaError(message, term=aliases.decode(ast.unparse(node)))


def _get_function(node: ast.AST) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def _unwrap_call(node: ast.expr, *functions: str) -> ast.expr:
    is_match = isinstance(node, ast.Call) and _get_function(node) in functions
    return node.args[0] if isinstance(node, ast.Call) and is_match and len(node.args) == 1 else node


def _find_numerators(node: ast.AST, aliases: Aliases) -> frozenset[str]:
    if isinstance(node, ast.Name):
        return frozenset(aliases.find_columns(node))
    if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith(".dt"):
        return frozenset([ast.unparse(node)])  # The month can stay put while the years pass.
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        return _find_numerators(node.left, aliases)
    return frozenset().union(*(_find_numerators(c, aliases) for c in ast.iter_child_nodes(node)))


def _find_quantities(node: ast.AST, aliases: Aliases) -> frozenset[str]:
    if isinstance(node, ast.Name):
        return frozenset(aliases.find_columns(node))
    is_equality = isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq)
    if is_equality or _get_function(node).endswith(".isin"):
        return frozenset()
    return frozenset().union(*(_find_quantities(c, aliases) for c in ast.iter_child_nodes(node)))
