"""Reading the environment, and the data folder with its secret."""

import os
import re
import secrets
from collections.abc import Collection
from datetime import time
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import platformdirs
import tzlocal
from filelock import FileLock

from audit.core.shifts import read_shifts
from games.jurisdictions.library import DEFAULT, shipped_names

_CASINO_VARIABLES = {
    "name": "BOXPERSON_CASINO",
    "licence": "BOXPERSON_LICENCE",
    "time_zone": "BOXPERSON_TIME_ZONE",
    "currency": "BOXPERSON_CURRENCY",
    "shifts": "BOXPERSON_SHIFTS",
    "paper": "BOXPERSON_PAPER",
}


class SettingError(Exception):
    """A variable holds something that cannot be used."""


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    """Parted by commas or spaces."""
    return text(name).replace(",", " ").split()


def one_of(name: str, choices: Collection[str], default: str = "") -> str:
    value = text(name, default)
    if value != default and value not in choices:
        raise SettingError(f"{name} is {value!r}. Use one of: {' '.join(choices)}")
    return value


def some_of(name: str, choices: Collection[str]) -> set[str]:
    values = set(words(name))
    if unknown := values - set(choices):
        raise SettingError(f"{name} has {min(unknown)!r}. Use any of: {' '.join(choices)}")
    return values


def flag(name: str) -> bool:
    return one_of(name, ("0", "1"), "0") == "1"


def whole(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) == 0:
        raise SettingError(f"{name} is {value!r}. Use a whole number above 0.")
    return int(value)


def time_zone() -> str:
    try:
        name = text("BOXPERSON_TIME_ZONE") or tzlocal.get_localzone_name() or "UTC"
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise SettingError("Set BOXPERSON_TIME_ZONE to the casino's time zone, such as Europe/London.") from None
    return name


def shifts() -> list[tuple[str, time]]:
    value = text("BOXPERSON_SHIFTS", "day=06:00 swing=14:00 night=22:00")
    try:
        return list(read_shifts(value).items())
    except ValueError:
        raise SettingError(
            f"BOXPERSON_SHIFTS is {value!r}. Give each shift's start in order: day=06:00 night=18:00"
        ) from None


def currency() -> str:
    code = text("BOXPERSON_CURRENCY").upper()
    if code and not re.fullmatch("[A-Z]{3}", code):
        raise SettingError(f"BOXPERSON_CURRENCY is {code!r}. Use its code of three letters, such as USD.")
    return code


def jurisdiction() -> str:
    value = text("BOXPERSON_JURISDICTION", DEFAULT)
    if value.lower() not in shipped_names():
        raise SettingError(
            f"BOXPERSON_JURISDICTION is {value!r}. Use one of: {' '.join(shipped_names())}. "
            "A casino's own is chosen on the settings page."
        )
    return value.lower()


def casino_variables() -> dict[str, str]:
    """Those that are set, by the casino's setting that each one holds."""
    return {setting: name for setting, name in _CASINO_VARIABLES.items() if text(name)}


def data_folder() -> Path:
    folder = text("BOXPERSON_DATA") or platformdirs.user_data_dir("boxperson", appauthor=False)
    return Path(folder).expanduser().resolve()


def secret_key(folder: Path) -> str:
    """The installation's own key, made on first run. There is no default to forget to change."""
    path = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if key := text("BOXPERSON_SECRET_KEY"):
            return key
        with FileLock(folder / "secret-key.lock"):
            if not path.exists() or not path.read_text():
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
    except OSError as error:
        raise SettingError(f"The data folder {folder} cannot be used: {error.strerror}. Set BOXPERSON_DATA.") from None
