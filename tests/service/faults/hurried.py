"""The `turnkeeper` command with two of its waits cut short, so that a test can outlast many."""

from datetime import timedelta

from service.cli import main
from service.worker import envoy
from webhooks import http

READ_SECONDS = 1

if __name__ == "__main__":
    envoy.LEASE = timedelta(seconds=3)
    http.READ_SECONDS = READ_SECONDS
    main()
