"""NodeBB 4 with its webhook plugin. Its answers follow those of a real 4.10.0 board."""

import hmac
import html
import json
import re

from markdown_it import MarkdownIt

from tests.webhooks.api_standin import ApiStandIn, answer
from tests.webhooks.standin import PrivateMessage

SECRET = "lantern-test-secret-0004"
TOKEN = "5f0c7c1e-8a43-4f0e-9d55-0123456789ab"
HOOKS = {"created": "save", "edited": "edit", "deleted": "delete", "hidden": "delete"}
LISTED = ("shown", "deleted")
LONGEST_CHAT_MESSAGE = 1000
MARKDOWN = MarkdownIt(options_update={"html": False, "breaks": True}).enable("strikethrough")


def ok(response):
    return answer({"status": {"code": "ok", "message": "OK"}, "response": response})


def error(request, status, sentence):
    if request.method == "POST" and request.args.get("lang") != "en-GB":
        sentence = "Das hat nicht geklappt."
    return answer({"status": {"code": "bad-request", "message": sentence}, "response": {}}, status)


def signed(body):
    signature = hmac.new(SECRET.encode(), body, "sha1").hexdigest()
    return {"content-type": "application/json", "x-webhook-signature": f"sha1={signature}"}


def milliseconds(moment):
    return int(moment.timestamp() * 1000) if moment else 0


class NodeBBStandIn(ApiStandIn):
    """The board is in German. A hidden post is one in the post queue, which no topic lists."""

    kind = "nodebb"
    credentials = (("secret", SECRET), ("api_key", TOKEN))
    longest_post = 32_767
    flood_wait = 10
    moderator = False
    routes = (
        (r"GET /api/self", "get_self"),
        (r"GET /api/topic/(\d+)", "get_topic"),
        (r"GET /api/post-queue", "get_queue"),
        (r"GET /api/v3/posts/(\d+)", "get_post"),
        (r"POST /api/v3/topics/(\d+)", "reply"),
        (r"GET /api/v3/users/(\d+)/chat", "find_room"),
        (r"POST /api/v3/chats", "open_room"),
        (r"POST /api/v3/chats/(\d+)", "say"),
        (r"GET /api/v3/chats/(\d+)/messages", "get_messages"),
    )

    def __init__(self, **options):
        super().__init__(**options)
        self.rooms = []
        """The other member of each room, the first being room 1."""
        self.saved = set()

    def webhooks_for(self, event, post):
        if post.id not in self.saved:
            if post.state != "shown":
                return []
            self.saved.add(post.id)
            event = "created"
        caller = {"ip": "203.0.113.9", "headers": {"authorization": "Bearer members-token"}}
        if event == "purged":
            hook, params = "posts.purge", {"posts": [self.describe(post)]}
        else:
            hook, params = f"post.{HOOKS.get(event, 'restore')}", {"post": self.describe(post)}
            if event == "edited":
                params["post"]["newContent"] = post.text
            if "@" in post.text:  # The mentions plugin renders the post in place.
                linked = re.sub(
                    r"@(\w+)", r'<a href="/user/\1">@\1</a>', MARKDOWN.render(post.text)
                )
                params["post"]["content"] = linked
        body = json.dumps({"hook": f"action:{hook}", "params": {**params, "caller": caller}})
        return [(signed(body.encode()), body.encode())]

    def describe(self, post):
        return {
            "pid": int(post.id),
            "tid": int(post.thread),
            "uid": int(post.author),
            "content": post.text,
            "timestamp": milliseconds(post.created_at),
            "edited": milliseconds(post.edited_at),
            "deleted": int(post.state != "shown"),
        }

    def show_to_bot(self, post, content):
        content = content if post.state == "shown" else "[[topic:post-is-deleted]]"
        return {**self.describe(post), "content": content}

    def gate(self, request):
        """A wrong token is a guest's, who may read topics and posts."""
        if request.headers.get("Authorization") == f"Bearer {TOKEN}":
            return None
        if request.path.startswith(("/api/topic/", "/api/v3/posts/")):
            return None
        if request.path.startswith("/api/v3/topics/"):
            return error(request, 403, "You do not have enough privileges for this action.")
        return answer("not-authorized", 401)

    def get_self(self, request):
        return answer({"uid": int(self.bot), "reputation": 0, "postcount": 0, "groups": []})

    def get_topic(self, request, thread):
        if thread not in self.threads:
            return answer({"path": request.path, "title": "[[global:404.title]]"}, 404)
        posts, last = self.paginate(self.listed(thread, LISTED), request.args.get("page", 1, int))
        rendered = [
            {
                **self.show_to_bot(post, f"<p>{html.escape(post.text)}</p>"),
                "user": {"username": html.escape(self.name_of(post.author))},
            }
            for post in posts
        ]
        return answer(
            {
                "posts": rendered,
                "pagination": {"pageCount": last},
                "privileges": {
                    "topics:reply": thread not in self.locked,
                    "isAdminOrMod": self.moderator,
                },
                "category": {"postQueue": 1},
            }
        )

    def get_queue(self, request):
        queued = [post for post in self.posts.values() if post.state == "hidden"]
        if any(post.thread not in self.threads for post in queued):
            return answer({"error": "Cannot read properties of null"}, 500)
        own = [{"data": {"content": post.text}} for post in queued if post.author == self.bot]
        posts, last = self.paginate(own, request.args.get("page", 1, int))
        pagination = {"pageCount": last}
        return answer(
            {"posts": posts, "pagination": pagination, "enabled": int(self.holds_replies)}
        )

    def get_post(self, request, post):
        post = self.posts.get(post)
        if post is None or post.state == "purged" or post.thread not in self.threads:
            return error(request, 404, "Post does not exist")
        return ok(self.show_to_bot(post, post.text))

    def reply(self, request, thread):
        content = request.json["content"].rstrip()
        if thread not in self.threads:
            return error(request, 404, "Topic does not exist")
        if thread in self.locked:
            return error(request, 400, "Topic locked")
        if self.flood_left():
            sentence = f"You can only post once every {self.flood_wait} second(s) - please wait"
            return error(request, 400, sentence)
        if not 8 <= len(content) <= self.longest_post:
            return error(request, 400, "Posts must have between 8 and 32767 character(s).")
        post = self.accept_reply(thread, content)
        return ok({"queued": True} if post.state == "hidden" else self.describe(post))

    def find_room(self, request, account):
        return ok({"roomId": self.rooms.index(account) + 1 if account in self.rooms else None})

    def open_room(self, request):
        self.rooms.append(str(*request.json["uids"]))
        return ok({"roomId": len(self.rooms)})

    def say(self, request, room):
        text = request.json["message"]
        if len(text.encode("utf-16-le")) // 2 > LONGEST_CHAT_MESSAGE:
            return error(request, 400, "Chat messages can not be longer than 1000 characters.")
        self.private_messages.append(PrivateMessage(self.rooms[int(room) - 1], text))
        return ok({"content": html.escape(text), "fromuid": int(self.bot)})

    def get_messages(self, request, room):
        said = [m.text for m in self.private_messages if m.to == self.rooms[int(room) - 1]]
        messages = [{"content": html.escape(text), "fromuid": int(self.bot)} for text in said[-50:]]
        return ok({"messages": messages})
