"""Whether a request really is Discord's, and recent."""

import time

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

# Discord states no limit. This allows for a drifting clock, and bounds how long repeats are remembered.
MAX_AGE_SECONDS = 300


def is_genuine(public_key: str, signature: str, timestamp: str, body: bytes) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        key.verify(bytes.fromhex(signature), timestamp.encode() + body)
        return abs(int(time.time()) - int(timestamp)) <= MAX_AGE_SECONDS
    except (InvalidSignature, ValueError):
        return False
