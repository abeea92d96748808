"""The rows of Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from superconcept.formats import limits
from superconcept.formats.sources import DAMAGE, Source, too_large_unpacked

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_ZIP, _COMPOUND = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_MOST_CELLS = 100_000_000  # in the rectangle that holds a sheet's values, for which memory is set aside
_VALUED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')


def is_workbook(source: Source) -> bool:
    if source.suffix in SUFFIXES:
        return source.magic.startswith((_ZIP, _COMPOUND))
    return source.magic.startswith(_ZIP) and source.magic.startswith((b"[Content_Types]", b"_rels/"), 30)


def sheets(source: Source) -> Iterator[tuple[str, list[list[Any]]]]:
    """The name and rows of each visible sheet. A cell merged down a column gives its value to every row."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    content = io.BytesIO(source.whole())
    try:
        if source.magic.startswith(_ZIP):
            _require_bounds(source, content)
        merges = (
            b"opendocument" not in source.magic[:100] and source.suffix != ".ods"
        )  # calamine has none there
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=merges)
            rows = sheet.to_python(skip_empty_area=False)
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1]:
                    row[left : left + 1] = rows[top][left : left + 1]
            yield about.name, rows
    except (CalamineError, ValueError, RuntimeError, *DAMAGE) as error:
        raise source.error(f"the workbook cannot be read ({error}). Save it again as xlsx or CSV.") from error


def _require_bounds(source: Source, content: io.BytesIO) -> None:
    with zipfile.ZipFile(content) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.WHOLE_BYTES:
            raise too_large_unpacked(source, limits.WHOLE_BYTES)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                width = height = 0
                for cell in _VALUED_CELL.finditer(archive.read(name)):
                    columns = 0
                    for letter in cell[1]:
                        columns = 26 * columns + letter - ord("A") + 1
                    width, height = max(width, columns), max(height, int(cell[2]))
                if width * height > _MOST_CELLS:
                    raise source.error(
                        f"a sheet spans {height:,} rows and {width:,} columns, and the limit is "
                        f"{_MOST_CELLS:,} cells. Clear any stray cell far from the table."
                    )
