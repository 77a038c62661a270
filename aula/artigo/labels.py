"""Names for variables, terms and coefficients, with ROTULOS and UNIDADES applied."""

from collections.abc import Iterable, Mapping

from aula._i18n import _
from aula.artigo.design import Column, Part
from aula.artigo.factor import Factor
from aula.artigo.request import Pedido
from aula.artigo.response import Response
from aula.artigo.terms import Term
from aula.artigo.variables import Variable


class Labels:
    """Without a request, the names are those of the formula, which are the keys of ROTULOS."""

    def __init__(self, request: Pedido | None = None) -> None:
        self._labels = _normalize_keys(request.rotulos if request else {})
        self._units = _normalize_keys(request.unidades if request else {})

    def get_label(self, name: str, default: str | None = None) -> str:
        return self._labels.get(_normalize_key(name), name if default is None else default)

    def get_unit(self, name: str) -> str | None:
        return self._units.get(_normalize_key(name))

    def format_factor(self, factor: Factor) -> str:
        """A logarithm or a difference with no label of its own takes that of its argument."""
        label = self.get_label(factor.argument, "")
        if label and factor.log_base:
            label = _("Log of {label}").format(label=label)
        if label and factor.is_difference:
            label = f"Δ {label}"
        return self.get_label(factor.name, label or factor.name)

    def format_term(self, term: Term) -> str:
        composed = " × ".join(self.format_factor(variable.factor) for variable in term.variables)
        return self.get_label(term.name, composed)

    def format_column(self, column: Column) -> str:
        composed = " × ".join(map(self._format_part, column.parts))
        return self.get_label(" × ".join(map(Labels()._format_part, column.parts)), composed)

    def format_response(self, response: Response) -> str:
        if not response.ones:
            return self.format_factor(response.factor)
        ones = ", ".join(map(str, response.ones))
        composed = f"{self.format_factor(response.factor)} = {ones}"
        return self.get_label(f"{response.factor.name} = {ones}", composed)

    def format_level(self, variable: Variable, index: int) -> str:
        level = (variable.levels or [])[index]
        composed = f"{self.format_factor(variable.factor)} = {level}"
        return self.get_label(f"{variable.factor.name} = {level}", composed)

    def _format_part(self, part: Part) -> str:
        variable, label = part.variable, self.format_factor(part.variable.factor)
        if part.index is None:
            return label
        if variable.levels is None:
            return f"{label} [{part.index + 1}]"
        label = self.format_level(variable, part.index)
        is_deviation = variable.factor.is_sum_coded and part.is_contrast
        return _("{label} (against the mean)").format(label=label) if is_deviation else label


def join_words(words: Iterable[str]) -> str:
    *others, last = words
    if not others:
        return last
    return _("{others} and {last}").format(others=", ".join(others), last=last)


def quote_label(label: object) -> str:
    return f"«{label}»"


def _normalize_keys(mapping: Mapping[str, str]) -> dict[str, str]:
    return {_normalize_key(name): text for name, text in mapping.items()}


def _normalize_key(name: str) -> str:
    """`I(x**2)` finds `I(x ** 2)`, and `a:b` finds `a × b`."""
    return name.replace(" ", "").replace("×", ":").replace('"', "'")
