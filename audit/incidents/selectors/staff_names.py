"""Finding the staff whom a text names, and wording it without them."""

import re

from audit.core.selectors.staff import roster
from audit.incidents.models import Incident

_SHORTEST_NAME = 3  # anything shorter is as likely to be a word or a figure
_RANK = r"(?:relief|senior|assistant|duty|shift|floor|pit|table|games|casino|cage|surveillance|security)"
_JOB = (
    r"(?:dealer|croupier|(?:box|stick|floor)[ -]?(?:person|man|woman)|supervisor|inspector|manager|pit[ -]?boss"
    r"|cashier|clerk|officer|operator|observer|host|trainee|employee|staff member|member of staff)"
)
_TITLE = rf"(?:{_RANK}[ -])*{_JOB}"
_ARTICLE = r"(?:(?:the|our|an?) +)?"
_SENTENCE_ENDS = re.compile(r"""(?:\A|[.!?]["')”]*\s|\n)[\s"(“]*\Z""")


def staff_named_in(incident: Incident, text: str) -> list[str]:
    name = _any_name(incident)
    return sorted(set(re.findall(name, text))) if name else []


def without_staff(incident: Incident, text: str) -> str:
    """A job title goes with the name, as it would tell who is meant and spoil the sentence."""
    name = _any_name(incident)
    if not name:
        return text
    several = rf"(?i:\b{_ARTICLE}{_TITLE}e?s) +{name}(?:, {name})*,? and {name}"
    person = rf"(?i:\b(?:mrs?|ms|miss)\.? +)?{name}(?: +{name})?"
    one = "|".join(
        (
            rf"(?i:\b{_ARTICLE}{_TITLE})(?: *\({person}\)|, {person}(?:,|(?=\.))| +#?{person})",
            rf"{person}, (?i:{_ARTICLE}{_TITLE})(?:,|(?=\.))",
            person,
        )
    )
    in_brackets = rf"(?: *\((?:{name}|(?i:{_ARTICLE}{_TITLE}))\))?"
    return re.sub(rf"(?P<several>{several})|(?:{one}){in_brackets}", _in_place_of, text)


def _in_place_of(match: re.Match[str]) -> str:
    words = "members of our staff" if match["several"] else "a member of our staff"
    starts_sentence = _SENTENCE_ENDS.search(match.string[: match.start()])
    return words.capitalize() if starts_sentence else words


def _any_name(incident: Incident) -> str:
    """A pattern. An id with a digit in it is found in any letter case. A name is not, as it may be a word too."""
    names = {part for named in incident.staff for part in _parts_of(named)}
    for code, name in roster(None).values_list("code", "name"):
        names |= {code, name}
    names = {name for name in names if _is_telling(name) and name not in (incident.patron, incident.table)}
    if not names:
        return ""
    longest_first = sorted(names, key=len, reverse=True)
    choices = "|".join(map(_spellings, longest_first))
    return rf"(?<![\w-])(?:{choices})(?![\w-])"


def _parts_of(named: str) -> list[str]:
    """People type ``D-17``, ``dealer D-17`` or a name with its id in brackets."""
    parts = [part.strip() for part in re.split(r"[()]", named)]
    return [re.sub(rf"(?i)\A{_ARTICLE}{_TITLE}(?: +|\Z)", "", part) for part in parts]


def _is_telling(name: str) -> bool:
    return len(name) >= _SHORTEST_NAME and any(map(str.isalpha, name))


def _spellings(name: str) -> str:
    return f"(?i:{re.escape(name)})" if any(map(str.isdigit, name)) else re.escape(name)
