"""Tables and a paragraph as a Word document: A4, in Brazilian Portuguese, with ABNT margins.

python-docx needs compiled code, which would be a large download in the browser.
"""

import io
import zipfile
from xml.sax.saxutils import escape

from aula._i18n import _
from aula.artigo.tables import Cell, Quadro

OOXML = "http://schemas.openxmlformats.org"
NAMESPACE = f'xmlns:w="{OOXML}/wordprocessingml/2006/main"'
MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
CONTENT_TYPES = (
    f'<Types xmlns="{OOXML}/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    f'<Override PartName="/word/document.xml" ContentType="{MEDIA_TYPE}.document.main+xml"/>'
    f'<Override PartName="/word/styles.xml" ContentType="{MEDIA_TYPE}.styles+xml"/></Types>'
)
STYLES = (
    f"<w:styles {NAMESPACE}><w:docDefaults><w:rPrDefault><w:rPr>"
    '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"/>'
    '<w:sz w:val="20"/><w:lang w:val="pt-BR"/>'
    "</w:rPr></w:rPrDefault></w:docDefaults></w:styles>"
)
# Lengths are in twentieths of a point: 3 cm at the top and on the left, 2 cm on the other sides.
PAGE = (
    '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1701" w:right="1134" '
    'w:bottom="1134" w:left="1701" w:header="709" w:footer="709" w:gutter="0"/></w:sectPr>'
)
TEXT_WIDTH = 11906 - 1701 - 1134
BORDER = 'w:val="single" w:sz="6"'


def render_document(tables: list[Quadro], paragraph: str) -> bytes:
    body = ""
    for number, table in enumerate(tables, 1):
        caption = _("Table {number} – {title}").format(number=number, title=table.titulo)
        body += _render_paragraph(caption) + _render_table(table.linhas)
        body += "".join(map(_render_paragraph, [*table.notas, ""]))
    body += _render_paragraph(paragraph) + PAGE
    parts = {
        "[Content_Types].xml": CONTENT_TYPES,
        "_rels/.rels": _render_relationship("officeDocument", "word/document.xml"),
        "word/_rels/document.xml.rels": _render_relationship("styles", "styles.xml"),
        "word/styles.xml": STYLES,
        "word/document.xml": f"<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>",
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, '<?xml version="1.0" encoding="UTF-8"?>' + xml)
    return output.getvalue()


def _render_relationship(kind: str, target: str) -> str:
    return (
        f'<Relationships xmlns="{OOXML}/package/2006/relationships">'
        f'<Relationship Id="rId1" Target="{target}" '
        f'Type="{OOXML}/officeDocument/2006/relationships/{kind}"/></Relationships>'
    )


def _render_paragraph(text: str, alignment: str = "left") -> str:
    return (
        f'<w:p><w:pPr><w:spacing w:after="0"/><w:jc w:val="{alignment}"/></w:pPr>'
        f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r></w:p>'
    )


def _render_table(rows: list[list[Cell]]) -> str:
    """Open at the sides, with rules at the top, under the header and at the bottom."""
    column_count = len(rows[0])
    width = 2 * TEXT_WIDTH // (2 * column_count + 1)
    widths = [3 * width // 2, *[width] * (column_count - 1)]
    grid = "".join(f'<w:gridCol w:w="{value}"/>' for value in widths)
    header_style = f"<w:tcPr><w:tcBorders><w:bottom {BORDER}/></w:tcBorders></w:tcPr>"
    body = ""
    for row_index, row in enumerate(rows):
        cells = (_render_paragraph(str(c), "center" if i else "left") for i, c in enumerate(row))
        style = "" if row_index else header_style
        body += f"<w:tr>{''.join(f'<w:tc>{style}{cell}</w:tc>' for cell in cells)}</w:tr>"
    return (
        '<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/>'
        f"<w:tblBorders><w:top {BORDER}/><w:bottom {BORDER}/></w:tblBorders></w:tblPr>"
        f"<w:tblGrid>{grid}</w:tblGrid>{body}</w:tbl>"
    )
