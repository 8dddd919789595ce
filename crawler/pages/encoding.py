"""The encoding of bytes that declare none."""

# Detectors confuse the Latin code pages with one another, so only the commonest is on offer.
_LIKELY_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]


def guess_encoding(data: bytes) -> str | None:
    # Most pages declare theirs, and JSON has no need of this import.
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_LIKELY_ENCODINGS, preemptive_behaviour=False).best()
    return best.encoding if best else None
