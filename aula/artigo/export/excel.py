"""Tables as sheets whose numbers are numbers, at full precision."""

import io
import math

from aula.artigo.number_format import Number
from aula.artigo.tables import Cell, Quadro

LABEL_WIDTH, VALUE_WIDTH = 36, 20


def render_workbook(tables: list[Quadro]) -> bytes:
    # In the browser, openpyxl is downloaded only when a cell exports.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment

    workbook = Workbook()
    workbook.remove(workbook.active)
    for table in tables:
        sheet = workbook.create_sheet(table.titulo)
        notes: list[list[Cell]] = [[note] for note in table.notas]
        for row_number, row in enumerate(table.linhas + notes, 1):
            for index, content in enumerate(row):
                cell = sheet.cell(row_number, index + 1)
                if isinstance(content, Number) and math.isfinite(content.value):
                    cell.value, cell.number_format = content.value, _get_number_format(content)
                else:
                    cell.value = str(content)
                    cell.data_type = "s"  # even if it starts with =
                cell.alignment = Alignment(horizontal="right" if index else "left")
                width = VALUE_WIDTH if index else LABEL_WIDTH
                sheet.column_dimensions[cell.column_letter].width = width
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _get_number_format(number: Number) -> str:
    digits = f"#,##0.{'0' * number.decimals}".removesuffix(".")
    return rf"\({digits}\)" if number.is_parenthesized else digits
