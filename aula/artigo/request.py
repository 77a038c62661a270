"""The `parameters` cell of chapter 22 as an object, with its types checked."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from os import PathLike
from typing import Any, Literal, Self

import pandas as pd

from aula._i18n import _
from aula.artigo.errors import ParameterError

CONVENTIONAL = "convencional"


@dataclass(frozen=True, eq=False)
class Pedido:
    """What to estimate. Each field is the lower-case name of a parameter of chapter 22.

    For `grupo` and `tempo`, None leaves the question open and False answers "there is none".
    """

    arquivo: str | PathLike[str] | pd.DataFrame
    formulas: Sequence[str]
    interesse: str | Sequence[str] | None = None
    grupo: str | Literal[False] | None = None
    pesos: str | None = None
    estrato: str | None = None
    tempo: str | Literal[False] | None = None
    sim: Any = None
    exposicao: str | Literal[1] | None = None
    erro_padrao: Literal["convencional"] | None = None
    leitura: Mapping[str, Any] = field(default_factory=dict)
    ausentes: Mapping[str, Any] = field(default_factory=dict)
    rotulos: Mapping[str, str] = field(default_factory=dict)
    unidades: Mapping[str, str] = field(default_factory=dict)
    fonte: str = field(default_factory=lambda: _("the author's calculations"))

    @classmethod
    def ler(cls, variaveis: Mapping[str, Any]) -> Self:
        """Collect the upper-case parameters from `variaveis`; absent ones take their default."""
        names = (item.name for item in fields(cls))
        return cls(**{name: variaveis[name.upper()] for name in names if name.upper() in variaveis})

    def __post_init__(self) -> None:
        self._validate_types()
        self._validate_combinations()

    @property
    def is_conventional(self) -> bool:
        return self.erro_padrao == CONVENTIONAL

    @property
    def exposure_column(self) -> str | None:
        return self.exposicao if isinstance(self.exposicao, str) else None

    @property
    def columns(self) -> list[str]:
        """The columns named outside the formulas."""
        names = (self.grupo, self.pesos, self.estrato, self.tempo, self.exposicao)
        return [name for name in names if isinstance(name, str)]

    def _validate_types(self) -> None:
        def is_column(value: Any, *alternatives: Any) -> bool:
            return isinstance(value, str) or any(value is item for item in (None, *alternatives))

        checks = {
            "arquivo": (isinstance(self.arquivo, str | PathLike | pd.DataFrame), '"dados.csv"'),
            "formulas": (_is_text_list(self.formulas), '["y ~ x", "y ~ x + z"]'),
            "interesse": (is_column(self.interesse) or _is_text_list(self.interesse), '"x"'),
            "grupo": (is_column(self.grupo, False), '"uf"'),
            "pesos": (is_column(self.pesos), '"populacao"'),
            "estrato": (is_column(self.estrato), '"estrato"'),
            "tempo": (is_column(self.tempo, False), '"ano"'),
            "exposicao": (is_column(self.exposicao, 1), '"populacao"'),
            "erro_padrao": (self.erro_padrao in (None, CONVENTIONAL), f'"{CONVENTIONAL}"'),
            "leitura": (isinstance(self.leitura, Mapping), '{"traco": "zero"}'),
            "ausentes": (isinstance(self.ausentes, Mapping), '{"nota": [98, 99]}'),
            "rotulos": (_is_text_mapping(self.rotulos), '{"x": "Renda"}'),
            "unidades": (_is_text_mapping(self.unidades), '{"y": "reais"}'),
            "fonte": (isinstance(self.fonte, str), '"IBGE"'),
        }
        for name, (is_valid, example) in checks.items():
            if not is_valid:
                message = _(
                    "{parameter} cannot be {value!r}. A valid example: {parameter} = {example}."
                )
                value = getattr(self, name)
                raise ParameterError(message, parameter=name.upper(), value=value, example=example)

    def _validate_combinations(self) -> None:
        if self.leitura and isinstance(self.arquivo, pd.DataFrame):
            message = _(
                "{parameter} applies to a file, and ARQUIVO is a table that was already read. "
                "Leave it empty; to mark values as missing, use AUSENTES."
            )
            raise ParameterError(message, parameter="LEITURA")
        if self.estrato and self.grupo is None:
            message = _(
                "With ESTRATO, set {parameter} to the column of the primary sampling unit. "
                "If the rows were sampled one by one, set {parameter} = False."
            )
            raise ParameterError(message, parameter="GRUPO")
        if self.pesos and self.pesos == self.exposicao:
            message = _(
                "EXPOSICAO already weights each row by {column!r}. Set {parameter} = None, "
                "or its size would count twice."
            )
            raise ParameterError(message, parameter="PESOS", column=self.pesos)


def require_column(name: str, columns: Sequence[str]) -> None:
    """Raise ParameterError unless `name` is in `columns`."""
    if name in columns:
        return
    message = _("There is no column {column!r}.") + " "
    if similar := difflib.get_close_matches(str(name), columns, n=1):
        message += _("Did you mean {similar[0]!r}?") + " "
    message += _("The columns are: {columns}.")
    raise ParameterError(message, column=name, similar=similar, columns=list(columns))


def list_codes(codes: Any) -> list[Any]:
    """SIM and each entry of AUSENTES take one value or several."""
    return list(codes) if isinstance(codes, list | tuple | set | range) else [codes]


def normalize_code(value: Any) -> float | str:
    """Ignore the difference between "Sim" and "sim ", and between True, 1.0, 1 and "01"."""
    try:
        return float(value)
    except (TypeError, ValueError):
        return str(value).strip().lower()


def _is_text_list(value: Any) -> bool:
    return isinstance(value, list | tuple) and {type(item) for item in value} == {str}


def _is_text_mapping(value: Any) -> bool:
    return isinstance(value, Mapping) and all(
        isinstance(text, str) for item in value.items() for text in item
    )
