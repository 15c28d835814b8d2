"""Attaching files to a PDF/A-3. WeasyPrint would hold each one unpacked, several times over."""

# mypy: allow-untyped-calls

import io
import mimetypes
from collections.abc import Iterable
from datetime import UTC, datetime

from pyhanko.pdf_utils import embed, generic
from pyhanko.pdf_utils.generic import pdf_name
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter

from audit.verifying.attachments import Deflated

_MEDIA_TYPES = mimetypes.MimeTypes()  # Python's own, whatever the machine's are


def with_attachments(pdf: bytes, files: Iterable[Deflated]) -> IncrementalPdfFileWriter:
    """Yet to be written. pyHanko's ``embed_file`` would make it PDF 2.0, which is not PDF/A-3."""
    writer = IncrementalPdfFileWriter(io.BytesIO(pdf))
    names_and_files = generic.ArrayObject()
    associated = generic.ArrayObject()
    for file in sorted(files, key=lambda file: file.name):  # a PDF's names are in order
        spec = writer.add_object(_spec(writer, file))
        names_and_files += [generic.TextStringObject(file.name), spec]
        associated.append(spec)
    if associated:
        names = writer.root.setdefault(pdf_name("/Names"), generic.DictionaryObject())  # WeasyPrint's is in the root
        names["/EmbeddedFiles"] = generic.DictionaryObject({pdf_name("/Names"): names_and_files})
        writer.root["/AF"] = associated
        writer.update_root()
    return writer


def attach(pdf: bytes, files: Iterable[Deflated]) -> bytes:
    written = io.BytesIO()
    with_attachments(pdf, files).write(written)
    return written.getvalue()


def _spec(writer: IncrementalPdfFileWriter, file: Deflated) -> generic.DictionaryObject:
    media_type, _ = _MEDIA_TYPES.guess_type(file.name)
    stream = embed.EmbeddedFileObject(
        writer, encoded_data=file.data, mime_type=media_type or "application/octet-stream"
    )
    stream["/Filter"] = pdf_name("/FlateDecode")
    stream["/Params"] = generic.DictionaryObject()  # given to pyHanko, they would have it unpack the file
    stream["/Params"]["/Size"] = generic.NumberObject(file.measure.size)
    stream["/Params"]["/ModDate"] = generic.pdf_date(datetime.now(UTC))
    spec = embed.FileSpec(
        file_spec_string=file.name,
        file_name=file.name,
        embedded_data=stream,
        description=file.description,
        af_relationship=pdf_name("/Data"),
    )
    return spec.as_pdf_object()
