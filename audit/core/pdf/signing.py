"""Signing a PDF (PAdES). pyHanko is slow to import, so only the job that signs imports this."""

from collections.abc import Iterable
from pathlib import Path

from asn1crypto import keys, pem, x509
from django.utils import timezone
from pyhanko.sign import fields, signers
from pyhanko_certvalidator.registry import SimpleCertificateStore

from audit.core.pdf.attaching import with_attachments
from audit.core.pdf.making import NoPdfError
from audit.verifying.attachments import Deflated

_ROOM_TO_SIGN = 4096  # bytes, beside the certificates: the signature of even a 16,384-bit key, and what it covers


def sign(pdf: bytes, key_file: Path, reason: str, attachments: Iterable[Deflated] = ()) -> bytes:
    try:
        key, own, *issuers = (der for _, _, der in pem.unarmor(key_file.read_bytes(), multiple=True))
    except OSError:
        raise NoPdfError(
            f"The signing key {key_file.name} is not in this worker's data folder. Copy the folder keys there "
            "from the first server or a backup, or replace the key with: boxperson key new"
        ) from None
    certificate = x509.Certificate.load(own)
    if certificate.not_valid_after < timezone.now():
        raise NoPdfError("The signing certificate has expired. Replace it with: boxperson key new, or key import")
    store = SimpleCertificateStore.from_certs(map(x509.Certificate.load, issuers))  # type: ignore[no-untyped-call]
    signer = signers.SimpleSigner(certificate, keys.PrivateKeyInfo.load(key), store)
    about = signers.PdfSignatureMetadata(
        "Issued", md_algorithm="sha256", reason=reason, subfilter=fields.SigSeedSubFilter.PADES
    )
    writer = with_attachments(pdf, attachments)
    # Left to find the size itself, pyHanko signs twice, and proves the RSA key each time.
    most_bytes = _ROOM_TO_SIGN + sum(map(len, (own, *issuers)))
    signed = signers.sign_pdf(writer, about, signer, bytes_reserved=2 * most_bytes)  # it is written in hex
    return bytes(signed.getvalue())
