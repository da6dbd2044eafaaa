"""phpBB 3.3. Its answers have the shape of a real 3.3.15 board's."""

import secrets
import time
from datetime import timedelta
from html import escape

from werkzeug.utils import redirect

from tests.webhooks.board_standin import GUEST, NOBODY, BoardStandIn

INVALID = "The submitted form was invalid."


class PhpBBStandIn(BoardStandIn):
    kind = "phpbb"
    login_cookie = "phpbb3_k7x2_sid"
    members_link = "postlink-local"
    longest_post = 60_000
    flood_wait = 15
    form_seconds = 1
    """How old a form must be when it comes back, by the real clock."""
    routes = (
        (r"GET /index.php", "get_index"),
        (r"GET /ucp.php\?mode=login", "get_login"),
        (r"POST /ucp.php\?mode=login", "login"),
        (r"GET /viewtopic.php\?.*", "get_topic"),
        (r"GET /posting.php\?mode=quote&p=(\d+)", "get_quote"),
        (r"GET /posting.php\?mode=reply&t=(\d+)", "get_reply_form"),
        (r"POST /posting.php\?mode=reply&t=(\d+)", "reply"),
        (r"GET /ucp.php\?i=pm&mode=compose&u=(\d+)", "get_private_form"),
        (r"POST /ucp.php\?i=pm&mode=compose", "write"),
        (r"GET /ucp.php\?i=pm&folder=(outbox|sentbox)", "get_folder"),
    )

    def __init__(self, **options):
        super().__init__(**options)
        self.messages_read = 0
        """How many of the private messages their recipients have opened."""
        self._tokens = {}

    def handle(self, request):
        response = super().handle(request)
        response.set_cookie("phpbb3_k7x2_u", self.bot if self.signed_in else "1")
        return response

    def layout(self, body, head):
        return self.fill("layout", language=self.language, head=head, body=body)

    def notice(self, sentence, status=200, then=None):
        head = f'<meta http-equiv="refresh" content="3; url={then}">' if then else ""
        return self.respond(f'<div id="message"><p>{self.say(sentence)}</p></div>', status, head)

    def issue_token(self):
        self._tokens[token := secrets.token_hex(8)] = time.monotonic()
        return token

    def spend_token(self, request):
        issued = self._tokens.pop(request.form.get("form_token"), None)
        return issued is not None and time.monotonic() - issued >= self.form_seconds

    def get_login(self, request, error=""):
        error = error and f'<div class="error">{self.say(error)}</div>'
        return self.respond(self.fill("login", token=self.issue_token(), error=error))

    def login(self, request):
        if not self.spend_token(request):
            return self.get_login(request, INVALID)
        key = self.try_password(request.form["username"], request.form["password"])
        if key is None:
            return self.get_login(request, "Wrong name or password.")
        response = redirect(f"{self.url}/index.php")
        response.set_cookie(self.login_cookie, key)
        return response

    def get_topic(self, request):
        wanted = self.posts.get(request.args.get("p"))
        thread = wanted.thread if wanted and wanted.state != "purged" else request.args.get("t")
        if thread not in self.threads:
            return self.notice("There is no such topic.", 404)
        listed, size = self.own_or_shown(thread), self.page_size
        # The bot's unapproved posts are listed, but counted only under a limit in days.
        counted = self.listed(thread)
        if days := request.args.get("st", 0, int):
            earliest = self.now() - timedelta(days=days)
            listed = counted = [post for post in listed if post.created_at >= earliest]
            if not listed:
                return self.notice("No posts exist inside this topic for the selected time frame.")
        _, last = self.paginate(counted, 1)
        start = request.args.get("start", 0, int)
        if wanted in listed:
            start = listed.index(wanted) // size * size
        # An offset within the topic is not rounded to a page.
        start = start if start < len(counted) else (last - 1) * size
        address = f"./viewtopic.php?t={thread}"
        pager = self.pager(
            start // size + 1, last, lambda n: f"{address}&amp;start={(n - 1) * size}"
        )
        if start > len(counted) / 2:  # The second half is found from the end.
            start += len(listed) - len(counted)
        posts = "".join(map(self.show_post, listed[start : start + size]))
        head = f'<link rel="canonical" href="{address}">'
        return self.respond(f'<div class="pagination">{pager}</div>{posts}', head=head)

    def show_post(self, post):
        waiting = '<p class="post-notice unapproved">Waiting.</p>'
        return self.fill(
            "post",
            id=post.id,
            author=self.byline(post, "./memberlist.php?mode=viewprofile&amp;u="),
            time=post.created_at.isoformat(timespec="seconds"),
            notice=waiting if post.state == "hidden" else "",
            body=self.render(post.text),
        )

    def form(self, name, value, error="", text=""):
        error = error and f'<p class="error">{self.say(error)}</p>'
        values = {"name": name, "value": value, "error": error, "text": escape(text)}
        return self.respond(self.fill("form", token=self.issue_token(), **values))

    def get_quote(self, request, post):
        post = self.posts.get(post)
        if post is None or post.state != "shown":
            return self.notice("There is no such post.")
        name = self.name_of(post.author)
        name = f'"{name}"' if set(name) & set(" ']") else name
        user = "" if post.author == GUEST else f" user_id={post.author}"
        tag = f"[quote={name} post_id={post.id} time={int(post.created_at.timestamp())}{user}]"
        gap = "\n" if len(f"{tag}{post.text}[/quote]") > 80 or "\n" in post.text else ""
        quotation = f"{tag}{gap}{post.text}{gap}[/quote]\n\n"
        return self.get_reply_form(request, post.thread, text=quotation)

    def get_reply_form(self, request, thread, error="", text=""):
        if thread not in self.threads:
            return self.notice("There is no such topic.", 404)
        if thread in self.locked:
            return self.notice("This topic is locked.")
        return self.form("topic_cur_post_id", "1", error, text)

    def fault(self, request):
        if not self.spend_token(request):
            return INVALID
        if len(escape(request.form["message"])) > self.longest_post:
            return "The message is too long."
        return "No post so soon after your last, please." if self.flood_left() else ""

    def reply(self, request, thread):
        error = self.fault(request)
        # The form's idea of the last post is always stale here, which brings a review page.
        if error or thread in self.locked or "topic_cur_post_id" in request.form:
            return self.get_reply_form(request, thread, error)
        post = self.accept_reply(thread, request.form["message"])
        if post.state == "hidden":
            return self.notice("A moderator must approve this.", then="./viewtopic.php?t=" + thread)
        return redirect(f"{self.url}/viewtopic.php?p={post.id}#p{post.id}")

    def get_private_form(self, request, account, error=""):
        if self.holds_replies:
            return self.notice("You are not authorised to send private messages.")
        return self.form(
            "status" if account == NOBODY else f"address_list[u][{account}]", "to", error
        )

    def write(self, request):
        [account] = [name[16:-1] for name in request.form if name.startswith("address_list[u][")]
        if error := self.fault(request):
            return self.get_private_form(request, account, error)
        self.restart_flood_wait()
        self.accept_private(account, request.form)
        return self.notice("Sent.", then="./ucp.php?i=pm&amp;mode=view&amp;p=1")

    def get_folder(self, request, folder):
        read, unread = slice(self.messages_read), slice(self.messages_read, None)
        listing = self.subjects(self.private_messages[read if folder == "sentbox" else unread])
        token = f'<input type="hidden" name="form_token" value="{self.issue_token()}">'
        return self.respond(f'<form id="viewfolder"><ul>{listing}</ul>{token}</form>')
