"""Write the article's tables and figures, never replacing a file."""

import hashlib
import io
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from aula._i18n import _
from aula.artigo.export import excel, latex, word
from aula.artigo.tables import Quadro
from aula.gravacao import gravar

if TYPE_CHECKING:
    from matplotlib.figure import Figure

OUTPUT_DIRECTORY = Path("resultados")
# Neither Word nor Excel opens a file that has these characters.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def exportar(quadros: list[Quadro], paragrafo: str, figuras: Mapping[str, "Figure"]) -> Path:
    """Write everything to a directory in `resultados`, and return its path.

    The directory is named after the tables and the paragraph, so a different result gets a new
    one, and the same result only restores missing files. The figures do not enter that name,
    which is printed, because their bytes differ between computers.
    """
    tables, paragraph = list(map(_normalize_table, quadros)), _normalize_text(paragrafo)
    latex_source = latex.render_document(tables)
    digest = hashlib.sha256((latex_source + paragraph).encode()).hexdigest()[:8]
    directory = OUTPUT_DIRECTORY / f"artigo-{digest}"
    contents = {
        "tabelas.docx": word.render_document(tables, paragraph),
        "tabelas.tex": latex_source.encode(),
        "tabelas.xlsx": excel.render_workbook(tables),
    }
    for name, figure in figuras.items():
        png = _render_figure(figure, "png")
        stem = _choose_version(directory, name, png)
        contents |= {f"{stem}.png": png, f"{stem}.svg": _render_figure(figure, "svg")}
    for name, content in contents.items():
        if not (directory / name).exists():
            gravar(directory / name, content)
    print(_("In {directory}:").format(directory=directory.as_posix()))
    print("    " + _("tables, as docx, tex and xlsx"))
    for name in figuras:
        print("    " + _("{name}, as png and svg").format(name=name))
    print(_("What was already there was kept.\nA redrawn figure gets _v2, _v3…"))
    return directory


def _render_figure(figure: "Figure", image_format: str) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=image_format, dpi=300)
    return image.getvalue()


def _choose_version(directory: Path, name: str, png: bytes) -> str:
    """Return the stem of the latest version if it shows the same image, or else of the next."""
    pattern = re.compile(rf"{re.escape(name)}(?:_v(\d+))?")
    matches = (pattern.fullmatch(path.stem) for path in directory.glob("*"))
    stems = {int(match[1] or 1): match[0] for match in matches if match}
    if not stems:
        return name
    version = max(stems)
    latest = directory / f"{stems[version]}.png"
    is_unchanged = latest.exists() and latest.read_bytes() == png
    return latest.stem if is_unchanged else f"{name}_v{version + 1}"


def _normalize_text(text: str) -> str:
    return unicodedata.normalize("NFC", CONTROL_CHARACTERS.sub(" ", text))


def _normalize_table(table: Quadro) -> Quadro:
    rows = [[_normalize_text(c) if isinstance(c, str) else c for c in row] for row in table.linhas]
    return Quadro(_normalize_text(table.titulo), rows, list(map(_normalize_text, table.notas)))
