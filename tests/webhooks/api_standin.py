"""Routing for the stand-ins of forums with a JSON API."""

import json
import re

from werkzeug import Response

from tests.webhooks.standin import StandIn


def answer(data, status=200, headers=None):
    return Response(json.dumps(data), status, headers, mimetype="application/json")


class ApiStandIn(StandIn):
    page_size = 20
    routes: tuple[tuple[str, str], ...]
    """Patterns of "METHOD /path", each with the name of the method that takes its groups."""

    def handle(self, request):
        for pattern, name in self.routes:
            if found := re.fullmatch(pattern, f"{request.method} {request.path}"):
                return self.gate(request) or getattr(self, name)(request, *found.groups())
        return Response("<h1>Not found</h1>", 404, mimetype="text/html")

    def gate(self, request):
        """The answer to a request that gets no further, such as one with a bad key."""
        raise NotImplementedError
