"""The service's log, on standard error."""

import logging
import re
from math import inf

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_BETWEEN_REPEATS_SECONDS = 60


class _Formatter(logging.Formatter):
    """Only a record's first line starts at the margin, so no text that it quotes can pass for
    another record, or give orders to a terminal."""

    def format(self, record: logging.LogRecord) -> str:
        text = "\n    ".join(super().format(record).splitlines())
        return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


class _Seldom(logging.Filter):
    def __init__(self) -> None:
        self._passed_at = -inf

    def filter(self, record: logging.LogRecord) -> bool:
        if record.created < self._passed_at + _BETWEEN_REPEATS_SECONDS:
            return False
        self._passed_at = record.created
        return True


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("service").setLevel(logging.INFO)
    # It reports every request that an outage turns away, perhaps to the very disk that is full.
    logging.getLogger("service.web.answers").addFilter(_Seldom())
    # One warns of every sweep that outlasts its interval; the other can quote a forum's headers.
    for library in ("apscheduler", "urllib3"):
        logging.getLogger(library).setLevel(logging.ERROR)
