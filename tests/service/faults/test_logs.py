import subprocess
import sys

import requests

from tests.service.transport.processes import GM, ROOT

QUOTING_A_POST = r"""
import logging
from service.logs import start_logging

start_logging()
post = "Ogre\n2026 INFO forged\r2026 INFO forged\u20282026 INFO forged\x1b[2J"
logging.getLogger("service").error("Failed on %s", post, exc_info=ValueError(post))
"""


def test_quoted_text_cannot_pass_for_a_line_of_the_log():
    command = [sys.executable, "-c", QUOTING_A_POST]
    log = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    (record,) = [line for line in log.splitlines() if not line.startswith(" ")]
    assert record.endswith("ERROR Failed on Ogre")
    assert (log.count("forged"), "\x1b" in log) == (6, False)


def test_an_outage_is_reported_once_and_with_no_password(install, postgres, postgresql_database):
    site = install(postgresql_database)
    site.environment["DATABASE_URL"] = postgresql_database.url.replace("@", ":hunter2@")
    url, site.board.webhook_url = site.board.webhook_url, None
    site.load()
    site.serve("--no-worker")
    site.board.post(GM, "[gm]damage Ogre 7[/gm]")
    headers, body = site.board.webhooks[-1]
    postgres.stop()
    try:
        answers = [requests.post(url, body, headers=headers, timeout=30) for _ in range(3)]
    finally:
        postgres.start()
    log = site.log.read_text()
    assert [answer.status_code for answer in answers] == [503] * 3
    assert (log.count("Answered 503"), "hunter2" in log) == (1, False)
    assert f"Using the PostgreSQL database {postgresql_database.engine.url.database} on" in log
