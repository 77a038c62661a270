"""O Python do navegador: de onde vem e quando baixa cada biblioteca."""

import os
import shutil
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from sphinx.application import Sphinx

from livro import ErroDoLivro
from livro.base.arquivos import gravar, resumo
from livro.site import downloads

EXTENSAO = "@jupyterlite/pyodide-kernel-extension:kernel"
CDN = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
# O núcleo e o que a primeira célula de qualquer caderno pede, baixados em paralelo.
DE_SAIDA = "micropip ipython jedi numpy pandas matplotlib charset-normalizer".split()
# O resto vem quando uma célula o importa ou, se quem importa é outra biblioteca, quando o código
# da célula casa com a expressão.
SOB_DEMANDA = {
    "python-calamine": r"ler_tabela|calamine",
    "openpyxl": r"openpyxl|_excel\b|Excel(File|Writer)|artigo\.exportar",
    "xlrd": r"ler_tabela|xlrd|read_excel|ExcelFile",
    "statsmodels": r"from aula import .*artigo|aula\.artigo",
    "scipy": r"spearman|kendall|\.interpolate\(|\bkde\b|plot\.density|kind=.density",
    "jinja2": r"\.style\.(?!use|context)|\.style$|\.to_latex\(",
}
# O que nem toda distribuição do Pyodide tem vai com o site, copiado do ambiente. São só Python.
DO_AMBIENTE = {"comm": ["comm"], "openpyxl": ["openpyxl", "et_xmlfile"], "xlrd": ["xlrd"]}


def preparar(app: Sphinx) -> dict[str, object]:
    """Grava no site o que o núcleo vai baixar de lá e devolve a configuração dele."""
    site = Path(app.outdir)
    rodas = {
        nome: [_roda(site, pacote, _instalados(pacote)) for pacote in pacotes]
        for nome, pacotes in DO_AMBIENTE.items()
    }
    aula = _roda(site, "regressao-linear", downloads.modulo_com_dados(app))
    carregador = Path(__file__).with_name("carregador.js").read_bytes()
    endereco = f"rodas/{resumo(carregador)}.js"
    gravar(site / endereco, carregador)
    return {
        "pyodideUrl": f"./../{endereco}",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "origem": _origem(site),
            "packages": [*DE_SAIDA, aula, *rodas["comm"]],
            "sobDemanda": [
                (padrao, rodas.get(nome, [nome])) for nome, padrao in SOB_DEMANDA.items()
            ],
        },
    }


def _origem(site: Path) -> str:
    pasta = os.environ.get("AULA_PYODIDE")
    if not pasta:
        return CDN
    if not (Path(pasta) / "pyodide.mjs").is_file():
        raise ErroDoLivro(f"AULA_PYODIDE aponta para {pasta}, onde não há pyodide.mjs.")
    shutil.copytree(pasta, site / "pyodide")
    return "../pyodide/"


def _instalados(pacote: str) -> dict[str, Path]:
    arquivos = metadata.files(pacote) or []
    return {a.as_posix(): Path(a.locate()) for a in arquivos if a.suffix == ".py"}


def _roda(site: Path, nome: str, arquivos: Mapping[str, Path | bytes]) -> str:
    """Grava os arquivos como um pacote instalável e devolve o endereço, visto do carregador."""
    versao = metadata.version(nome)
    base = f"{nome.replace('-', '_')}-{versao}"
    ficha = f"Metadata-Version: 2.1\nName: {nome}\nVersion: {versao}\n".encode()
    conteudo = downloads.compactar({**arquivos, f"{base}.dist-info/METADATA": ficha})
    # O endereço muda com o conteúdo, para o navegador não usar o gabarito de outra edição.
    caminho = f"{resumo(conteudo)}/{base}-py3-none-any.whl"
    gravar(site / "rodas" / caminho, conteudo)
    return caminho
