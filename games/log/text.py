"""Bytes to text."""

import codecs
import io

from games.problems import refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def lines_of(stream: io.BytesIO, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(stream, encoding=encoding, newline="")


def encoding_of(data: bytes) -> str:
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not marked and b"\0" in data[:2]:
        marked = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    line = 1
    for encoding in marked or ("utf-8", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            # Valid UTF-8 before the fault means a damaged file: Windows-1252 would garble the names in it.
            if encoding == "utf-8" and not data[: error.start].isascii():
                break
            continue
        if "\0" not in text:
            return encoding
        line = text.count("\n", 0, text.index("\0")) + 1
        break
    raise refusal("This line holds bytes that are not text. Save the log as CSV in UTF-8.", line)
