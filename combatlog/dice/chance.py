"""Chance by key, so that one changed roll shifts no other."""

from hashlib import blake2b, shake_256
from secrets import token_hex

# Bytes of 250 and over are thrown away, or the low faces would come up more often.
_FACES = bytes(byte % 10 + 1 for byte in range(256))
_UNEVEN = bytes(range(250, 256))


class Chance:
    def __init__(self, seed: str | None) -> None:
        """With no seed, the operating system supplies one that nobody sees."""
        text = token_hex(32) if seed is None else seed
        self._key = blake2b(text.encode(errors="replace"), digest_size=32).digest()
        self._keyed = blake2b(key=self._key)

    def faces(self, key: str, count: int) -> tuple[int, ...]:
        """The first `count` faces of this key's endless stream."""
        digest = self._keyed.copy()
        digest.update(key.encode())
        faces = digest.digest().translate(_FACES, _UNEVEN)
        while len(faces) < count:
            digest.update(b"\n")
            faces += digest.digest().translate(_FACES, _UNEVEN)
        return tuple(faces[:count])

    def below(self, key: str, bound: int) -> int:
        """A number under `bound`. The 128 spare bits leave no bias that could be measured."""
        size = bound.bit_length() // 8 + 17
        return int.from_bytes(shake_256(self._key + key.encode()).digest(size)) % bound

    def pick(self, key: str, count: int, among: int) -> list[int]:
        """The first `count` places of one fixed shuffle of `among`, in ascending order."""
        lots = shake_256(self._key + key.encode()).digest(8 * among)
        return sorted(
            sorted(range(among), key=lambda place: lots[8 * place : 8 * place + 8])[:count]
        )
