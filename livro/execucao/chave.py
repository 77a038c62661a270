"""De que dependem as saídas de um caderno: do código, das bibliotecas e dos arquivos do livro.

Ninguém vigia o que o caderno abre. Na dúvida, um arquivo conta, e o caderno roda de novo.
"""

import functools
import hashlib
import json
import os
import sys
from pathlib import Path
from typing import Any

from aula.pastas import list_package_files
from aula.sumario import nomes_de_arquivo
from livro.base.arquivos import do_autor, resumo

# O texto do livro muda a toda hora, e só conta para o caderno cujo código cita a extensão.
TEXTO_DO_LIVRO = (".ipynb", ".md", ".yml")


@functools.cache
def ambiente() -> str:
    """Muda com o Python, com a versão de qualquer biblioteca, com `aula` e com esta pasta."""
    # O nome de cada pasta `.dist-info` traz a versão; listá-las é bem mais rápido que lê-las.
    bibliotecas = {info.name for pasta in sys.path for info in Path(pasta).glob("*.dist-info")}
    fontes = [*list_package_files(), *Path(__file__).parent.glob("*.py")]
    return resumo(repr([sys.version, sorted(bibliotecas), [*map(_impressao, sorted(fontes))]]))


def entradas(raiz: Path) -> dict[str, str]:
    """O nome e a impressão digital de cada arquivo que um caderno poderia ler."""
    return {arquivo.as_posix(): _impressao(raiz / arquivo) for arquivo in do_autor(raiz)}


def chave(arquivo: Path, conteudo: bytes, arquivos: dict[str, str]) -> str:
    celulas = [c for c in json.loads(conteudo)["cells"] if c["cell_type"] == "code"]
    codigo = repr([("".join(c["source"]), c["metadata"].get("tags")) for c in celulas])
    ignoradas = tuple(final for final in TEXTO_DO_LIVRO if final not in codigo)
    lidos = [(nome, nome.endswith(ignoradas) or marca) for nome, marca in arquivos.items()]
    return resumo(repr([ambiente(), arquivo, codigo, lidos, _citados(arquivo.parent, celulas)]))


def _citados(pasta: Path, celulas: list[dict[str, Any]]) -> dict[str, str]:
    """Um arquivo cujo caminho está no código conta mesmo se é oculto ou fica fora do livro."""
    nomes = nomes_de_arquivo("\n".join("".join(celula["source"]) for celula in celulas))
    # As funções de `Path` reclamariam de um texto que não serve como caminho.
    caminhos = {nome: pasta / os.path.expanduser(nome) for nome in nomes}  # noqa: PTH111
    return {n: _impressao(c) for n, c in caminhos.items() if os.path.isfile(c)}  # noqa: PTH113


def _impressao(arquivo: Path) -> str:
    try:
        with arquivo.open("rb") as aberto:
            return hashlib.file_digest(aberto, "sha256").hexdigest()
    except OSError:  # Sumiu agora há pouco, ou está preso por outro programa.
        return ""
