"""XenForo 2.3, as its API looks to an ordinary member's key."""

import json

from tests.webhooks.api_standin import ApiStandIn, answer
from tests.webhooks.standin import PrivateMessage

SECRET = "lantern-test-secret-0002"
KEY = "xf-key-0123456789abcdef"
STATES = {"shown": "visible", "hidden": "moderated", "deleted": "deleted", "purged": "visible"}
QUIET_EDIT_SECONDS = 300


def error(status, code):
    sentence = code.replace("_", " ").capitalize()
    return answer({"errors": [{"code": code, "message": sentence, "params": []}]}, status)


class XenForoStandIn(ApiStandIn):
    kind = "xenforo"
    credentials = (("secret", SECRET), ("api_key", KEY))
    longest_post = 10_000
    has_super_key = False
    scopes = ("thread", "conversation")
    routes = (
        (r"GET /api/me/", "me"),
        (r"GET /api/threads/(\d+)/", "get_thread"),
        (r"GET /api/threads/(\d+)/posts", "get_posts"),
        (r"GET /api/posts/(\d+)/", "get_post"),
        (r"POST /api/posts/", "reply"),
        (r"GET /api/conversations/", "get_conversations"),
        (r"POST /api/conversations/", "start_conversation"),
        (r"GET /api/conversation-messages/(\d+)/", "get_message"),
    )

    def webhooks_for(self, event, post):
        event = {"created": "insert", "purged": "delete"}.get(event, "update")
        body = {"content_type": "post", "event": event, "content_id": int(post.id)}
        headers = {
            "Content-Type": "application/json",
            "XF-Content-Type": "post",
            "XF-Webhook-Event": event,
            "XF-Webhook-Id": "3",
            "XF-Webhook-Secret": SECRET,
        }
        return [(headers, json.dumps({**body, "data": self.describe(post)}).encode())]

    def describe(self, post):
        created = int(post.created_at.timestamp())
        edited = int(post.edited_at.timestamp()) if post.edited_at else 0
        return {
            "post_id": int(post.id),
            "thread_id": int(post.thread),
            "user_id": int(post.author),
            "username": self.name_of(post.author),
            "message": post.text,
            "message_state": STATES[post.state],
            "post_date": created,
            "last_edit_date": edited if edited > created + QUIET_EDIT_SECONDS else 0,
            "User": {"user_id": int(post.author), "email": f"{post.author}@example.com"},
        }

    def gate(self, request):
        if "XF-Api-Key" not in request.headers:
            return error(400, "no_api_key_in_request")
        if request.headers["XF-Api-Key"] != KEY:
            return error(401, "api_key_not_found")
        if request.headers.get("XF-Api-User", self.bot) != self.bot:
            return error(403, "user_id_not_allowed")
        scope = "conversation" if "conversation" in request.path else "thread"
        if scope not in self.scopes and request.path != "/api/me/":
            return error(403, "missing_scope")
        if len(request.form.get("message", "")) > self.longest_post:
            return error(400, "please_enter_message_with_no_more_than_x_characters")
        return None

    def me(self, request):
        is_guest = self.has_super_key and "XF-Api-User" not in request.headers
        return answer({"me": {"user_id": 0 if is_guest else int(self.bot)}})

    def get_thread(self, request, thread):
        if thread not in self.threads:
            return error(404, "requested_thread_not_found")
        return answer({"thread": {"can_reply": thread not in self.locked}})

    def can_view(self, post):
        return post.state == "shown" or (post.state, post.author) == ("hidden", self.bot)

    def get_posts(self, request, thread):
        if thread not in self.threads:
            return error(404, "requested_thread_not_found")
        number = request.args.get("page", 1, int)
        viewable = list(filter(self.can_view, self.listed(thread, STATES)))
        posts, last = self.paginate(viewable, number)
        if number > last:
            return error(400, "invalid_page")
        return answer({"posts": [*map(self.describe, posts)], "pagination": {"last_page": last}})

    def get_post(self, request, post):
        post = self.posts.get(post)
        if post is None or post.state == "purged" or post.thread not in self.threads:
            return error(404, "requested_post_not_found")
        if not self.can_view(post):
            return error(403, "no_permission")
        return answer({"post": self.describe(post)})

    def reply(self, request):
        thread = request.form.get("thread_id")
        if thread is None or not request.form.get("message"):
            return error(400, "required_input_missing")
        if thread not in self.threads:
            return error(404, "requested_thread_not_found")
        if thread in self.locked:
            return error(403, "no_permission")
        # The API has no flood check of its own, but a proxy in front of it may.
        if wait := self.flood_left():
            return answer({}, 429, {"Retry-After": str(int(wait) + 1)})
        post = self.accept_reply(thread, request.form["message"])
        return answer({"success": True, "post": self.describe(post)})

    def start_conversation(self, request):
        form = request.form
        if not all(form.get(field) for field in ("recipient_ids[]", "title", "message")):
            return error(400, "required_input_missing")
        self.private_messages.append(
            PrivateMessage(form["recipient_ids[]"], form["message"], form["title"])
        )
        return answer({"success": True, "conversation": {}})

    def get_conversations(self, request):
        found = [
            {"start_date": int(self.now().timestamp()), "first_message_id": number}
            for number, message in enumerate(self.private_messages)
            if message.to == request.args.get("receiver_id", message.to)
        ]
        return answer({"conversations": found[::-1][: self.page_size]})

    def get_message(self, request, number):
        return answer({"message": {"message": self.private_messages[int(number)].text}})
