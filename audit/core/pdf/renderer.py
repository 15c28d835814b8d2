"""The process that runs WeasyPrint. It reads page.html in a folder, and writes out.pdf there."""

import gc
import logging
import re
import sys
from pathlib import Path

MISSING_LIBRARIES = 69


class _MissingGlyphs(logging.Handler):
    """WeasyPrint only warns of a letter that no font has. It would print a box, and the file would not be PDF/A."""

    def __init__(self) -> None:
        super().__init__()
        self.letters: set[int] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if match := re.search(r"\.notdef.*U\+([0-9A-F]+)", record.getMessage(), re.DOTALL):
            self.letters.add(int(match[1], 16))


def render(folder: Path) -> None:
    try:
        from weasyprint import HTML
        from weasyprint.urls import URLFetcher
    except OSError:
        raise SystemExit(MISSING_LIBRARIES) from None
    missing = _MissingGlyphs()
    logging.getLogger("weasyprint").addHandler(missing)
    html = (folder / "page.html").read_text(encoding="utf-8")
    for _ in range(2):  # once more if letters had to be replaced
        # By default it would read any local file or address that the page names.
        page = HTML(string=html, url_fetcher=URLFetcher(allowed_protocols={"data"}))
        page.write_pdf(folder / "out.pdf", pdf_variant="pdf/a-3b")
        if not missing.letters:
            break
        html = html.translate({letter: f"[U+{letter:04X}]" for letter in missing.letters})


if __name__ == "__main__":
    gc.set_threshold(20_000)  # a page's boxes live until it is written, so most collections find nothing
    render(Path(sys.argv[1]))
    gc.freeze()  # nor need Python look through them as it exits
