import io

from pypdf import PdfReader


def text_of(pdf):
    return " ".join(word for page in PdfReader(io.BytesIO(pdf)).pages for word in page.extract_text().split())
