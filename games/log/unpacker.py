"""The process that opens a workbook. Bytes come in, and a line of JSON goes out for each sheet and each row.

A small file can name a cell so far away that the library would ask for all the machine's memory. Here it dies alone.
"""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from xml.etree import ElementTree

MOST_MEMORY = 3 * 2**30
ERROR = "#ERROR"
# The library reads as blank a cell that shows an error, and a formula that was never worked out.
_NO_VALUE = re.compile(
    rb'<c r="([A-Z]+)([0-9]+)"(?:[^>]* t="e"|(?![^>]* t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>)'
)


def _text(cell: object) -> str:
    if isinstance(cell, float):  # a spreadsheet keeps 15 digits; the rest is binary noise
        text = str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
        return text + "0" if text[-4:-3] == "." else text  # as sheet.number_text
    if isinstance(cell, timedelta) and cell >= timedelta():
        return (datetime.min + cell % timedelta(days=1)).time().isoformat()
    return cell.isoformat() if isinstance(cell, date | time) else str(cell).replace("\0", "")


def _errors(data: bytes, name: str) -> Iterator[tuple[int, int]]:
    """The row and column, from 0, of each cell of a sheet that has no usable value."""
    with suppress(zipfile.BadZipFile, KeyError, StopIteration), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            yield from _ods_errors(archive.read("content.xml"), name)
            return
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        ids = next(each for each in sheets if each.get("name") == name).attrib.values()
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") in ids)
        for letters, row in _NO_VALUE.findall(archive.read(target[1:] if target[0] == "/" else f"xl/{target}")):
            yield int(row) - 1, sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1


def _ods_errors(content: bytes, name: str) -> Iterator[tuple[int, int]]:
    if b'value-type="error"' not in content:
        return
    space = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
    tables = ElementTree.fromstring(content).iter(f"{space}table")
    down = 0
    for row in next(each for each in tables if each.get(f"{space}name") == name).iter(f"{space}table-row"):
        across = 0
        for cell in row:
            if any(key.endswith("value-type") and kind == "error" for key, kind in cell.attrib.items()):
                yield down, across
            across += int(cell.get(f"{space}number-columns-repeated", 1))
        down += int(row.get(f"{space}number-rows-repeated", 1))


def unpack(data: bytes) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        print(json.dumps({"name": about.name}))
        errors: dict[int, list[int]] = {}
        for down, across in _errors(data, about.name):
            errors.setdefault(down, []).append(across)
        for down, row in enumerate(workbook.get_sheet_by_name(about.name).to_python(skip_empty_area=False)):
            cells = [*map(_text, row)]
            for across in errors.get(down, ()):
                cells += [""] * (across + 1 - len(cells))
                cells[across] = ERROR
            while cells and not cells[-1]:
                cells.pop()
            print(json.dumps(cells))


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # not every system has the limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    unpack(sys.stdin.buffer.read())
