"""Prints a workbook's cells as JSON. It runs as a process of its own, with capped memory.

A few kilobytes of workbook can ask for gigabytes, with one cell in a far corner or one long text
repeated, and the library that reads it aborts the process when memory runs out.
"""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def main(memory: int, characters: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = {}
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            rows = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            sheets[sheet.name] = [[_text(cell) for cell in row] for row in rows]
    output = json.dumps(sheets, ensure_ascii=False, separators=(",", ":")).encode()
    if len(output) > characters:
        raise MemoryError
    sys.stdout.buffer.write(output)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
