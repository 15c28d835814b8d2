"""HTML to PDF, in a process of its own: in a thread, WeasyPrint would hold up every page being served."""

import platform
import subprocess
import sys

_MISSING_LIBRARIES = 69
_TIME_LIMIT = 900  # seconds
_INSTALL = {
    "debian": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core",
    "fedora": "sudo dnf install pango dejavu-sans-fonts",
    "arch": "sudo pacman -S pango ttf-dejavu",
    "alpine": "sudo apk add pango harfbuzz-subset font-dejavu",
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-x86_64-pango (in an MSYS2 shell)",
}


class NoPdfError(Exception):
    """No PDF can be made until someone acts. The message says how."""


def make_pdf(html: str) -> bytes:
    try:
        # -P keeps this file's folder off the path, where its modules could hide others.
        done = subprocess.run(
            [sys.executable, "-P", __file__], input=html.encode(), capture_output=True, timeout=_TIME_LIMIT
        )
    except subprocess.TimeoutExpired:
        raise NoPdfError(f"The PDF took over {_TIME_LIMIT // 60} minutes to make. Ask for fewer sessions.") from None
    if done.returncode == _MISSING_LIBRARIES:
        raise NoPdfError(f"PDFs need the Pango library, which is not installed. To install it, run: {_install_line()}")
    if done.returncode:
        raise RuntimeError(f"WeasyPrint failed: {done.stderr.decode(errors='replace')[-2000:]}")
    return done.stdout


def why_no_pdf() -> str | None:
    try:
        make_pdf("")
    except (NoPdfError, RuntimeError) as error:
        return str(error)
    return None


def _install_line() -> str:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        release = {}
    names = (sys.platform, release.get("ID"), *release.get("ID_LIKE", "").split())
    return next((_INSTALL[name] for name in names if name in _INSTALL), _INSTALL["debian"])


def _render() -> None:
    try:
        from weasyprint import HTML
        from weasyprint.urls import URLFetcher
    except OSError:
        raise SystemExit(_MISSING_LIBRARIES) from None
    # By default it would read any local file or address that the page names.
    page = HTML(string=sys.stdin.buffer.read().decode(), url_fetcher=URLFetcher(allowed_protocols={"data"}))
    sys.stdout.buffer.write(page.write_pdf())


if __name__ == "__main__":
    _render()
