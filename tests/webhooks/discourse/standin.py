"""Discourse, with the bot as a moderator unless `staff` is switched off."""

import hmac
import json
from dataclasses import replace
from math import ceil

from tests.webhooks.api_standin import ApiStandIn, answer
from tests.webhooks.standin import PrivateMessage

SECRET = "lantern-test-secret-0001"
KEY = "discourse-key-0123456789abcdef"
PLACEHOLDER = "(post deleted by author)"
LISTED = ("shown", "hidden", "deleted")
DAY = 24 * 60 * 60
FIRST_PRIVATE_TOPIC = 70_000


def error(status, sentence):
    return answer({"errors": [sentence]}, status)


def not_found():
    return error(404, "The requested URL or resource could not be found.")


def signed(event, body):
    signature = hmac.new(SECRET.encode(), body, "sha256").hexdigest()
    return {
        "content-type": "application/json",
        "x-discourse-event-type": event.partition("_")[0],
        "x-discourse-event": event,
        "x-discourse-event-signature": f"sha256={signature}",
    }


class DiscourseStandIn(ApiStandIn):
    """`delete` is the author's deletion, `purge` a moderator's, and `hide` the work of flags."""

    kind = "discourse"
    credentials = (("secret", SECRET), ("api_key", KEY))
    longest_post = 32_000
    most_private_messages = 20
    staff = True
    routes = (
        (r"GET /session/current\.json", "session"),
        (r"GET /t/(\d+)\.json", "get_topic"),
        (r"GET /t/(\d+)/posts\.json", "get_posts"),
        (r"GET /posts/(\d+)\.json", "get_post"),
        (r"POST /posts\.json", "create"),
        (r"GET /user-cards\.json", "get_cards"),
        (r"GET /topics/private-messages-sent/Turnkeeper\.json", "get_sent"),
    )

    def __init__(self, **options):
        super().__init__(**options)
        self.extra_fields = {}
        """By post id: what makes a post a whisper, a notice or a wiki."""
        self.changed_at = {}

    @property
    def settings(self):
        return {"url": self.url, "username": self.bot_name}

    def is_queued(self, post):
        return (post.state, post.author) == ("hidden", self.bot)

    def webhooks_for(self, event, post):
        if event in ("edited", "deleted"):
            self.changed_at[post.id] = self.now()
        if post.state == "hidden":
            return []
        events = {
            "created": [("post_created", post)],
            "edited": [("post_edited", post)],
            "deleted": [
                ("post_edited", replace(post, state="shown", text=PLACEHOLDER)),
                ("post_destroyed", post),
            ],
            "purged": [("post_destroyed", post)],
            "shown": [("post_recovered", post)],
        }
        bodies = [
            (name, json.dumps({"post": self.describe(p)}).encode()) for name, p in events[event]
        ]
        return [(signed(name, body), body) for name, body in bodies]

    def describe(self, post, *, raw=True):
        updated_at = self.changed_at.get(post.id, post.created_at)
        fields = {
            "id": int(post.id),
            "topic_id": int(post.thread),
            "user_id": int(post.author),
            "username": self.name_of(post.author),
            "post_type": 1,
            "created_at": post.created_at.isoformat(timespec="milliseconds"),
            "updated_at": updated_at.isoformat(timespec="milliseconds"),
            "deleted_at": None,
            "hidden": post.state == "hidden",
            "user_deleted": post.state == "deleted",
            **self.extra_fields.get(post.id, {}),
        }
        if raw and (self.staff or post.state != "hidden"):
            fields["raw"] = PLACEHOLDER if post.state == "deleted" else post.text
        return fields

    def gate(self, request):
        given = request.headers.get("Api-Key"), request.headers.get("Api-Username")
        if given != (KEY, self.bot_name):
            return error(403, "You are not permitted to view the requested resource.")
        return None

    def session(self, request):
        user = {"id": int(self.bot), "username": self.bot_name, "staff": self.staff}
        return answer({"current_user": user})

    def get_topic(self, request, thread):
        if thread not in self.threads:
            return not_found()
        posts = self.listed(thread, LISTED)
        return answer(
            {
                "post_stream": {"stream": [int(p.id) for p in posts if not self.is_queued(p)]},
                "details": {} if thread in self.locked else {"can_create_post": True},
                "pending_posts": [{"raw": p.text} for p in posts if self.is_queued(p)],
            }
        )

    def get_posts(self, request, thread):
        raw = "include_raw" in request.args
        if int(thread) >= FIRST_PRIVATE_TOPIC:
            text = self.private_messages[int(thread) - FIRST_PRIVATE_TOPIC].text
            post = {"id": 1, "topic_id": int(thread), "created_at": self.now().isoformat()}
            return answer({"post_stream": {"posts": [{**post, "raw": text if raw else None}]}})
        wanted = request.args.getlist("post_ids[]")
        posts = [self.describe(p, raw=raw) for p in self.listed(thread, LISTED) if p.id in wanted]
        return answer({"post_stream": {"posts": posts}})

    def get_post(self, request, post):
        post = self.posts.get(post)
        if post is None or post.state == "purged" or post.thread not in self.threads:
            return not_found()
        return answer(self.describe(post))

    def create(self, request):
        form = request.json
        if problem := self.judge(form["raw"]):
            return error(422, problem)
        if form.get("archetype") == "private_message":
            if (
                not self.staff
                and len(self.private_messages_within(DAY)) >= self.most_private_messages
            ):
                return answer({"extras": {"wait_seconds": DAY}}, 429, {"Retry-After": str(DAY)})
            to = form["target_recipients"].removeprefix("member")
            self.private_messages.append(PrivateMessage(to, form["raw"], form["title"], self.now()))
            return answer({"id": 1, "post_number": 1})
        return self.reply(str(form["topic_id"]), form["raw"])

    def judge(self, raw):
        if not 20 <= len(raw.strip()) <= self.longest_post:
            return "Body must be between 20 and 32000 characters"
        if raw == raw.upper() or len(set(raw.encode())) < 7:
            return "Body seems unclear, is it a complete sentence?"
        return None

    def reply(self, thread, raw):
        if thread not in self.threads - self.locked:
            return error(422, "Something has gone wrong. Perhaps this topic was closed?")
        if wait := ceil(self.flood_left()):
            return answer({"extras": {"wait_seconds": wait}}, 429, {"Retry-After": str(wait)})
        if not self.staff and raw in self.replies:
            return error(422, "Body is too similar to what you recently posted")
        if not self.staff and [p.author for p in self.listed(thread)[-3:]] == [self.bot] * 3:
            return error(422, "No more than 3 consecutive replies are allowed.")
        post = self.accept_reply(thread, raw)
        if self.is_queued(post):
            return answer({"action": "enqueued", "success": True})
        return answer(self.describe(post))

    def get_cards(self, request):
        ids = filter(str.isdecimal, request.args["user_ids"].split(","))
        return answer({"users": [{"id": int(id), "username": self.name_of(id)} for id in ids]})

    def get_sent(self, request):
        topics = [
            {"id": FIRST_PRIVATE_TOPIC + number, "created_at": self.now().isoformat()}
            for number in range(len(self.private_messages))
        ]
        return answer({"topic_list": {"topics": topics[::-1]}})
