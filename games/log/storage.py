"""A session's events as one compressed value, with a digest that does not hang on the compression."""

import hashlib
import zlib

import msgspec

from games.log.events import Event, Session

FORMAT = 1


class _Packed(msgspec.Struct):
    format: int
    table: str | None
    game: str
    events: list[Event]


def encode_session(session: Session) -> bytes:
    """One line of JSON."""
    return msgspec.json.encode(_Packed(FORMAT, session.table, session.game, session.events))


def decode_session(document: bytes) -> Session:
    stored = msgspec.json.decode(document, type=_Packed)
    if stored.format != FORMAT:
        raise ValueError(f"The events are stored in format {stored.format}, which needs a later release.")
    return Session(stored.table, stored.game, stored.events)


def pack_session(session: Session) -> tuple[bytes, str]:
    """The stored form, and the SHA-256 of the JSON inside it."""
    document = encode_session(session)
    return zlib.compress(document, 3), hashlib.sha256(document).hexdigest()


def stored_document(packed: bytes, digest: str) -> bytes:
    document = zlib.decompress(packed)
    if hashlib.sha256(document).hexdigest() != digest:
        raise ValueError("The stored events do not match their digest.")
    return document


def unpack_session(packed: bytes, digest: str) -> Session:
    return decode_session(stored_document(packed, digest))


def encode_events(events: list[Event]) -> bytes:
    return msgspec.json.encode(events)


def decode_events(document: bytes | memoryview) -> list[Event]:
    return msgspec.json.decode(document, type=list[Event])
