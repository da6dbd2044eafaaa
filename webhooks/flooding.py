"""Working out what is left of a flood wait, on forums that name only the whole of it."""

from math import ceil, inf
from time import monotonic


class FloodTimer:
    def __init__(self) -> None:
        self._posted_at = -inf

    def restart(self) -> None:
        self._posted_at = monotonic()

    def left_of(self, whole: int) -> int:
        """All of it, unless the bot's last known post accounts for the refusal."""
        waited = monotonic() - self._posted_at
        return ceil(whole - waited) if waited < whole else whole
