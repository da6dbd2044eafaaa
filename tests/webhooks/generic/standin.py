"""A forum that speaks the generic webhook, and posts each `webhook-id` once."""

import json
import uuid
from datetime import UTC, datetime

from standardwebhooks.webhooks import Webhook, WebhookVerificationError
from werkzeug import Response

from tests.webhooks.standin import PrivateMessage, StandIn

SECRET = "whsec_bGFudGVybi10ZXN0LXNlY3JldC0wMDAwMDAwMw=="
TYPES = {"created": "created", "shown": "created", "edited": "edited"}


def sign(body, *, at=None, secret=SECRET):
    delivery, at = uuid.uuid4().hex, at or datetime.now(UTC)
    return {
        "content-type": "application/json",
        "webhook-id": delivery,
        "webhook-timestamp": str(int(at.timestamp())),
        "webhook-signature": Webhook(secret).sign(delivery, at, body),
    }


class GenericStandIn(StandIn):
    kind = "generic"
    credentials = (("secret", SECRET),)

    def __init__(self, **options):
        super().__init__(**options)
        self.accepted = {}
        """The body of each message, by its `webhook-id`."""

    @property
    def settings(self):
        return {"reply_url": f"{self.url}/replies", "bot": self.bot}

    def webhooks_for(self, event, post):
        if post.state == "hidden":
            return []
        data = {
            "id": post.id,
            "thread": post.thread,
            "author": {"id": post.author, "name": self.name_of(post.author)},
            "created_at": post.created_at.isoformat(),
            "text": post.text,
        }
        kind = f"post.{TYPES.get(event, 'deleted')}"
        body = json.dumps({"type": kind, "timestamp": self.now().isoformat(), "data": data})
        return [(sign(body), body.encode())]

    def handle(self, request):
        if (request.method, request.path) != ("POST", "/replies"):
            return Response(status=404)
        try:
            event = Webhook(SECRET).verify(request.data, dict(request.headers))
        except WebhookVerificationError:
            return Response(status=401)
        if request.headers["webhook-id"] in self.accepted:
            return Response(status=204)
        data = event["data"]
        if event["type"] == "private":
            self.private_messages.append(PrivateMessage(data["to"], data["text"]))
        elif data["thread"] not in self.threads - self.locked:
            return Response(status=422)
        elif wait := self.flood_left():
            return Response(status=429, headers={"Retry-After": str(int(wait) + 1)})
        else:
            self.accept_reply(data["thread"], data["text"])
        self.accepted[request.headers["webhook-id"]] = event
        return Response(status=204)
