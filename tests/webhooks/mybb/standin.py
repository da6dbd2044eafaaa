"""MyBB 1.8. Its answers have the shape of a real 1.8.37 board's."""

import json
import math
from datetime import timedelta
from html import escape

from werkzeug import Response
from werkzeug.utils import redirect

from tests.webhooks.board_standin import NOBODY, BoardStandIn

KEY = "0123456789abcdef0123456789abcdef"
MERGE_WITHIN = timedelta(minutes=60)
PROFILE = "member.php?action=profile&amp;uid="


class MyBBStandIn(BoardStandIn):
    """The board has a cookie prefix. Only the posts of accounts in `merging` are merged."""

    kind = "mybb"
    login_cookie = "lantern_mybbuser"
    members_link = "mycode_url"
    longest_post = 65_535
    flood_wait = 60
    thanks_first = True
    """Whether success is a page that refreshes, rather than a redirect."""
    routes = (
        (r"GET /index.php", "get_index"),
        (r"GET /member.php\?action=login", "get_login"),
        (r"POST /member.php", "login"),
        (r"GET /showthread.php\?.*", "get_thread"),
        (r"GET /xmlhttp.php\?action=get_multiquoted&load_all=1", "get_quotes"),
        (r"GET /newreply.php\?tid=(\d+)", "get_reply_form"),
        (r"POST /newreply.php", "reply"),
        (r"GET /private.php\?action=send&uid=(\d+)", "get_private_form"),
        (r"POST /private.php", "write"),
        (r"GET /private.php\?fid=2", "get_sent"),
    )

    def __init__(self, **options):
        super().__init__(**options)
        self.merging = {self.bot}
        self._replies = []
        self._recipients = {}
        self._last_private = None

    @property
    def replies(self):
        """Each as it was sent, though several may share a post."""
        return list(self._replies)

    def add(self, author, text, thread, hidden=False, at=None):
        if author == self.bot:
            self._replies.append(text)
        last = None if hidden else self.merge_target(author, thread)
        if last is None or len(f"{last.text}\n[hr]\n{text}".encode()) > self.longest_post:
            return super().add(author, text, thread, hidden, at)
        last.text, last.edited_at = f"{last.text}\n[hr]\n{text}", self.now()
        return last

    def publish_draft(self, draft):
        """A hidden post goes to the end of its thread, with a new date but its old id."""
        with self._changing():
            post = self.posts[draft] = self.posts.pop(draft)
            post.state, post.created_at = "shown", self.now()

    def merge_target(self, author, thread):
        for last in self.listed(thread)[-1:]:
            recent = self.now() - last.created_at <= MERGE_WITHIN
            if recent and last.author == author and author in self.merging:
                return last
        return None

    def layout(self, body, head):
        logout = '<a href="member.php?action=logout&amp;logoutkey=1f">Log out</a>'
        welcome = logout if self.signed_in else "Hello, guest"
        return self.fill("layout", language=self.language, head=head, welcome=welcome, body=body)

    def notice(self, sentence):
        return self.respond(f'<table><tr><td class="trow1">{self.say(sentence)}</td></tr></table>')

    def error(self, sentence):
        return f'<div class="error"><ul><li>{self.say(sentence)}</li></ul></div>'

    def move_on(self, address):
        if not self.thanks_first:
            return redirect(f"{self.url}/{address}")
        head = f'<meta http-equiv="refresh" content="2;URL={escape(address)}">'
        return self.respond("Thank you.", head=head)

    def get_login(self, request, error=""):
        return self.respond(self.fill("login", key=KEY, error=error))

    def login(self, request):
        if request.form.get("my_post_key") != KEY:
            return self.notice("Authorization code mismatch.")
        key = self.try_password(request.form["username"], request.form["password"])
        if key is None:
            return self.get_login(request, self.error("Wrong name or password."))
        response = self.move_on("index.php")
        response.set_cookie(self.login_cookie, key)
        return response

    def get_thread(self, request):
        wanted = self.posts.get(request.args.get("pid"))
        thread = request.args.get("tid") or (wanted and wanted.thread)
        listed = self.listed(thread, ("shown", "deleted"))
        if thread not in self.threads:
            return self.notice("There is no such thread.")
        number = request.args.get("page", 1, int)
        if wanted in listed:
            second = wanted.created_at.replace(microsecond=999_999)
            number = math.ceil(sum(p.created_at <= second for p in listed) / self.page_size)
        _, last = self.paginate(listed, 1)
        number = number if number <= last else 1
        posts = "".join(map(self.show_post, self.paginate(listed, number)[0]))
        first = f"showthread.php?tid={thread}"
        pager = self.pager(number, last, lambda n: f"{first}&amp;page={n}" if n > 1 else first)
        return self.respond(self.fill("thread", thread=thread, pager=pager, posts=posts))

    def show_post(self, post):
        return self.fill(
            "post_deleted" if post.state == "deleted" else "post",
            id=post.id,
            shade="",
            author=self.byline(post, PROFILE),
            ago=f"{len(self.requests)} minutes ago",
            edited=f'Edited by <a href="{PROFILE}1">admin</a>' if post.edited_at else "",
            body=self.render(post.text),
        )

    def get_quotes(self, request):
        asked = request.cookies["lantern_multiquote"].split("|")
        message = "".join(
            f"[quote=\"{self.name_of(post.author)}\" pid='{post.id}' "
            f"dateline='{int(post.created_at.timestamp())}']\n{post.text}\n[/quote]\n\n"
            for post in self.posts.values()
            if post.id in asked and post.state in ("shown", "deleted")
        )
        return Response(json.dumps({"message": message}), mimetype="application/json")

    def form(self, action, target, above):
        return self.respond(self.fill("form", key=KEY, action=action, target=target, above=above))

    def get_reply_form(self, request, thread, error=""):
        if thread not in self.threads or thread in self.locked:
            return self.notice("The thread has been closed, or is not there.")
        warning = '<div class="red_alert">Posts are moderated.</div>' if self.holds_replies else ""
        target = f'<input type="hidden" name="tid" value="{thread}">'
        target += self.pin_box("modoptions[stickthread]")
        return self.form("do_newreply", target, error + warning)

    def reply(self, request):
        thread, text = request.form["tid"], request.form["message"]
        if request.form.get("my_post_key") != KEY or thread in self.locked:
            return self.notice("Authorization code mismatch, or a closed thread.")
        merges = self.merge_target(self.bot, thread)
        if error := self.fault(text, 0 if merges else self.flood_left()):
            return self.get_reply_form(request, thread, error)
        self.pinned = "modoptions[stickthread]" in request.form
        post = self.accept_reply(thread, text)
        place = f"&pid={post.id}#pid{post.id}" if post.state == "shown" else ""
        return self.move_on(f"showthread.php?tid={thread}{place}")

    def fault(self, text, wait):
        if not 5 <= len(text.encode()) <= self.longest_post:
            return self.error("The message is too long or too short.")
        return self.error(f"Please wait {math.ceil(wait)} more seconds.") if wait > 0 else None

    def get_private_form(self, request, account, error=""):
        name = "" if account == NOBODY else self.name_of(account)
        self._recipients[name] = account
        target = f'<textarea name="to">{escape(name)}{", " if name else ""}</textarea>'
        return self.form("do_send", target, error)

    def write(self, request):
        account = self._recipients[request.form["to"]]
        since = (
            (self.now() - self._last_private).total_seconds() if self._last_private else math.inf
        )
        if len(request.form["subject"]) > 85:
            return self.get_private_form(request, account, self.error("The subject is too long."))
        if error := self.fault(request.form["message"], self.flood_wait - since):
            return self.get_private_form(request, account, error)
        assert request.form["options[savecopy]"] == "1"
        self._last_private = self.now()
        self.accept_private(account, request.form)
        return self.move_on("private.php")

    def get_sent(self, request):
        folder = '<input type="hidden" name="fromfid" value="2">'
        listing = self.subjects(self.private_messages)
        return self.respond(f'<form name="pmForm">{folder}<ul>{listing}</ul></form>')
