"""Chapter 22's analysis: request → sample → models → tables, paragraph and files."""

from aula._i18n import _
from aula.artigo.estimation import estimar
from aula.artigo.export import exportar
from aula.artigo.number_format import numero
from aula.artigo.paragraph import paragrafo
from aula.artigo.request import Pedido
from aula.artigo.results import Resultado
from aula.artigo.sample import Amostra, preparar_amostra
from aula.artigo.tables import Quadro, descritivas, lado_a_lado

__all__ = [
    "Amostra",
    "Pedido",
    "Quadro",
    "Resultado",
    "descritivas",
    "estimar",
    "exportar",
    "lado_a_lado",
    "numero",
    "paragrafo",
    "preparar_amostra",
]


def __getattr__(name: str) -> object:
    message = _(
        "aula.artigo has no {name!r}. If this notebook is an old copy of chapter 22, download the "
        "current one, paste your parameters cell into it and redo the results."
    )
    raise AttributeError(message.format(name=name))
