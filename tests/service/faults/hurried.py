"""The `turnkeeper` command with three of its waits cut short, so that a test can outlast many."""

import sys
from datetime import timedelta

from service import server
from service.cli import main
from service.worker import envoy
from webhooks import http

HURRIED = (sys.executable, "-m", "tests.service.faults.hurried")
READ_SECONDS = 1

if __name__ == "__main__":
    envoy.LEASE = timedelta(seconds=3)
    http.READ_SECONDS = READ_SECONDS
    server.GRACE_SECONDS = 1
    main()
