"""O que o site oferece para baixar: cada caderno, o curso inteiro e o módulo `aula`."""

import copy
import io
import re
import zipfile
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urljoin

from nbformat import NotebookNode
from sphinx.application import Sphinx

from aula.pastas import PACOTE, list_package_files
from livro.base import caderno, preambulo
from livro.base.arquivos import gravar
from livro.execucao.desenhos import COMPILADA, SVG
from livro.site.edicao import edicao

CURSO = "baixar/curso.zip"
LINK_PARA_PAGINA = re.compile(r"(?<=\]\()([\w./-]+)\.(?:ipynb|md)(?=[#)])")


def guardar_caderno(app: Sphinx, pagina: str, executado: NotebookNode) -> None:
    """Grava o caderno com as figuras: uma cópia para o curso e outra para abrir longe dele."""
    copia, endereco = copy.deepcopy(executado), app.config.html_baseurl
    preambulo.inserir(copia, endereco)
    for celula in caderno.de_codigo(copia):
        if "hide-input" in caderno.etiquetas(celula):
            celula.metadata.jupyter = {"source_hidden": True}
            celula.metadata.cellView = "form"  # É assim que o Colab dobra uma célula.
        for saida in filter(caderno.e_figura, celula.outputs):
            _mostrar_em_qualquer_leitor(saida.data)
    gravar(_com_figuras(app, f"{pagina}.ipynb"), caderno.escrever(copia))

    base = f"{endereco.rstrip('/')}/{pagina}"
    for celula in copia.cells:
        if endereco and celula.cell_type == "markdown":
            celula.source = LINK_PARA_PAGINA.sub(
                lambda link: urljoin(base, f"{link[1]}.html"), celula.source
            )
    gravar(Path(app.outdir, "baixar", f"{Path(pagina).name}.ipynb"), caderno.escrever(copia))


def curso(app: Sphinx) -> dict[str, bytes]:
    """O conteúdo de cada arquivo do curso publicado, com os cadernos já executados."""
    return {
        nome: _com_figuras(app, nome).read_bytes()
        if nome.endswith(".ipynb")
        else edicao(app).conteudo(nome)
        for nome in edicao(app).originais
    }


def modulo_com_dados(app: Sphinx) -> dict[str, bytes]:
    """Os arquivos de um `aula` que funciona fora de qualquer curso."""
    return _modulo() | {
        f"aula/curso/{nome}": conteudo
        for nome, conteudo in edicao(app).originais.items()
        if nome.startswith(("dados/", "gabarito/")) and not nome.endswith(".md")
    }


def pacotes(app: Sphinx) -> None:
    # Ao lado dos cadernos, o módulo é encontrado sem instalação.
    arquivos = curso(app) | {f"chapters/{nome}": codigo for nome, codigo in _modulo().items()}
    em_pasta = {f"regressao-linear/{nome}": conteudo for nome, conteudo in arquivos.items()}
    gravar(Path(app.outdir, CURSO), compactar(em_pasta))
    gravar(Path(app.outdir, preambulo.MODULO), compactar(modulo_com_dados(app)))


def compactar(arquivos: Mapping[str, Path | bytes]) -> bytes:
    """Um ZIP sem datas: os mesmos arquivos dão os mesmos bytes."""
    memoria = io.BytesIO()
    with zipfile.ZipFile(memoria, "w") as pacote:
        for nome, arquivo in arquivos.items():
            ficha = zipfile.ZipInfo(nome)
            ficha.external_attr = 0o100644 << 16
            conteudo = arquivo if isinstance(arquivo, bytes) else arquivo.read_bytes()
            pacote.writestr(ficha, conteudo, zipfile.ZIP_DEFLATED, compresslevel=1)
    return memoria.getvalue()


def _mostrar_em_qualquer_leitor(dados: NotebookNode) -> None:
    """Uma figura interativa conserva o retrato em SVG, para quem não desenha o Vega-Lite."""
    dados.pop(COMPILADA, None)
    if caderno.VEGA not in dados and SVG in dados:
        # O JupyterLab só mostra um SVG solto se o caderno é de confiança; em um <img>, sempre.
        imagem = b64encode(dados.pop(SVG).encode()).decode()
        dados["text/html"] = f'<img alt="Figura" src="data:{SVG};base64,{imagem}">'


def _com_figuras(app: Sphinx, nome: str) -> Path:
    return Path(app.doctreedir, "cadernos", nome)


def _modulo() -> dict[str, bytes]:
    return {a.relative_to(PACOTE.parent).as_posix(): a.read_bytes() for a in list_package_files()}
