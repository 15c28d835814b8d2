"""A picture, as a PDF takes it."""

import re
from urllib.parse import quote

from django.template.loader import render_to_string

from audit.core.drawing.picture import Picture

_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_ASCII = re.compile("[ -~]+")


def address_of(picture: Picture) -> str:
    """The drawing as a data URL. Set in the page itself, every shape would be styled as HTML, at a great cost.

    Letters beyond ASCII stay as they are, so that the renderer can replace one that no font has.
    """
    drawing: str = render_to_string("core/parts/table.html", {"picture": picture, "on_paper": True})
    drawing = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    drawing = " ".join(_NOT_XML.sub(" ", drawing).split())
    return "data:image/svg+xml;charset=utf-8," + _ASCII.sub(lambda found: quote(found[0]), drawing)
