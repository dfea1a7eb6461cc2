"""Ways into the readers, for their tests."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from bot.rules.games.registry import GAMES
from bot.sheets import foe_files

BLOCKS = Path(__file__).with_name("blocks")


def read(source, system="earthblood"):
    """The foes by name, and the remarks."""
    imported = foe_files.read(system, source)
    load = GAMES[system].creature.model_validate_json
    return {name: load(row) for name, row in imported.rows.items()}, imported.remarks


def block(name):
    return (BLOCKS / name).read_text(encoding="utf-8")


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return output.getvalue()


def _is_number(cell):
    return str(cell).removeprefix("-").isdecimal()


def xlsx(rows, more=""):
    """The least that makes a workbook. `more` is raw rows to put after these."""

    def cell(value):
        if _is_number(value):
            return f"<c><v>{value}</v></c>"
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else "<c/>"

    schemas = "http://schemas.openxmlformats.org"
    links, main = (
        f"{schemas}/officeDocument/2006/relationships",
        f"{schemas}/spreadsheetml/2006/main",
    )

    def link(kind, target):
        one = f'<Relationship Id="r1" Type="{links}/{kind}" Target="{target}"/>'
        return f'<Relationships xmlns="{schemas}/package/2006/relationships">{one}</Relationships>'

    data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    sheets = '<sheets><sheet name="Foes" sheetId="1" r:id="r1"/></sheets>'
    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{links}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{main}"><sheetData>{data}{more}</sheetData></worksheet>',
        }
    )


def ods(rows):
    def cell(value):
        kind = f'"float" office:value="{value}"' if _is_number(value) else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(value)}</text:p></table:table-cell>"

    data = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    body = f'<office:spreadsheet><table:table table:name="Foes">{data}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body>{body}</office:body></office:document-content>",
        }
    )
