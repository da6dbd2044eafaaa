"""SMF 2.1. Its answers have the shape of a real 2.1.5 board's."""

import secrets
from html import escape

from werkzeug import Response
from werkzeug.utils import redirect

from tests.webhooks.board_standin import NOBODY, BoardStandIn

LOGIN_WAIT = 2


def hidden(name, value):
    return f'<input type="hidden" name="{name}" value="{value}">'


class SMFStandIn(BoardStandIn):
    kind = "smf"
    login_cookie = "SMFCookie417"
    members_link = "bbc_link"
    longest_post = 20_000
    page_size = 15
    flood_wait = 5
    most_private_messages = 20
    sets_captcha = False
    """Whether the bot has too few posts to write private messages freely."""
    newest_first = False
    busy_address = False
    """Whether someone at the bot's address has only just signed in."""
    routes = (
        (r"GET /index.php", "get_index"),
        (r"GET /index.php\?action=login", "get_login"),
        (r"POST /index.php\?action=login2", "login"),
        (r"GET /index.php\?topic=(\w+)\.(\d+)", "get_topic"),
        (r"GET /index.php\?(?:topic=(\d+)\.msg|msg=)(\d+)", "get_message"),
        (r"GET /index.php\?action=quotefast;quote=(\d+);xml", "get_quote"),
        (r"GET /index.php\?action=post;topic=(\d+)\.0", "get_reply_form"),
        (r"POST /index.php\?action=post2", "reply"),
        (r"GET /index.php\?action=pm;sa=send;u=(\d+)", "get_private_form"),
        (r"POST /index.php\?action=pm;sa=send2", "write"),
        (r"GET /index.php\?action=pm;f=sent;sort=date;desc(;start=0)?", "get_sent"),
    )

    def __init__(self, **options):
        super().__init__(**options)
        self._tokens = set()
        self._last_tries = {}

    def layout(self, body, head):
        member = self.bot if self.signed_in else 0
        return self.fill("layout", language=self.language, head=head, member=member, body=body)

    def notice(self, sentence, code="general"):
        body = self.fill("fatal", code=code, sentence=self.say(sentence))
        return self.respond(body, 503 if self.closed else 403)

    def too_soon(self, kind, wait):
        return self.notice(f"The last was less than {wait} seconds ago.", f"{kind}_WaitTime_broken")

    def flood(self, kind):
        """Every try restarts the wait, also one that is refused."""
        before, self._last_tries[kind] = self._last_tries.get(kind), self.now()
        if before and (self.now() - before).total_seconds() < self.flood_wait:
            return self.too_soon(kind, self.flood_wait)
        return None

    def issue_token(self):
        """SMF names its hidden fields at random."""
        self._tokens.add(token := secrets.token_hex(4))
        return token

    def spend_token(self, request):
        given = self._tokens & set(request.form)
        self._tokens -= given
        return bool(given)

    def get_login(self, request, error=""):
        error = error and f'<p class="errorbox">{self.say(error)}</p>'
        return self.respond(self.fill("login", token=self.issue_token(), error=error))

    def login(self, request):
        if self.busy_address:
            return self.too_soon("login", LOGIN_WAIT)
        if not self.spend_token(request):
            return self.notice("The session timed out.")
        key = self.try_password(request.form["user"], request.form["passwrd"])
        if key is None:
            return self.get_login(request, "Wrong name or password.")
        response = redirect(f"{self.url}/index.php?action=login2;sa=check;member={self.bot}")
        response.set_cookie(self.login_cookie, key)
        return response

    def get_message(self, request, thread, post):
        thread = thread or self.posts[post].thread
        earlier = sum(int(other.id) < int(post) for other in self.own_or_shown(thread))
        return self.get_topic(request, thread, earlier)

    def get_topic(self, request, thread, offset):
        if thread not in self.threads:
            return self.notice("The topic is missing or off limits.", "topic_gone")
        listed, size = self.own_or_shown(thread)[:: -1 if self.newest_first else 1], self.page_size
        _, last = self.paginate(listed, 1)
        number = min(int(offset) // size + 1, last)
        address = f"{self.url}/index.php?topic={thread}"
        pager = self.pager(number, last, lambda n: f"{address}.{(n - 1) * size}")
        reply = f'<a href="index.php?action=post;topic={thread}.0">Reply</a>'
        posts = "".join(map(self.show_post, self.paginate(listed, number)[0]))
        body = (
            f'<div class="pagelinks">{pager}</div>{"" if thread in self.locked else reply}{posts}'
        )
        return self.respond(body, head=f'<link rel="canonical" href="{address}.0">')

    def show_post(self, post):
        return self.fill(
            "post",
            id=post.id,
            shade="approvebg" if post.state == "hidden" else "windowbg",
            author=self.byline(post, "index.php?action=profile;u="),
            ago=f"{len(self.requests)} minutes ago",
            body=self.render(post.text),
        )

    def get_quote(self, request, post):
        post, quotation = self.posts.get(post), ""
        if post and post in self.own_or_shown(post.thread) and post.thread not in self.locked:
            quotation = (
                f"[quote author={self.name_of(post.author)} link=msg={post.id} "
                f"date={int(post.created_at.timestamp())}]\n{post.text}\n[/quote]"
            )
        xml = f'<?xml version="1.0" encoding="UTF-8"?><smf><quote>{escape(quotation)}</quote></smf>'
        return Response(xml, mimetype="text/xml")

    def form(self, fields, error):
        error = error and f'<dl id="errors"><dd id="error_list">{self.say(error)}</dd></dl>'
        return self.respond(self.fill("form", token=self.issue_token(), fields=fields, error=error))

    def fault(self, request):
        if not self.spend_token(request):
            return "The session timed out."
        if "last_msg" in request.form:
            return "Someone has replied meanwhile."
        return (
            "The message is too long." if len(request.form["message"]) > self.longest_post else ""
        )

    def get_reply_form(self, request, thread, error=""):
        if thread not in self.threads or thread in self.locked:
            return self.notice("The topic is locked or missing.", "topic_locked")
        approval = hidden("not_approved", 1) if self.holds_replies else ""
        boxes = hidden("sticky", 0) + self.pin_box("sticky")
        return self.form(hidden("topic", thread) + hidden("last_msg", 1) + approval + boxes, error)

    def reply(self, request):
        thread = request.form["topic"]
        if (error := self.fault(request)) or thread in self.locked:
            return self.get_reply_form(request, thread, error)
        if refusal := self.flood("post"):
            return refusal
        self.pinned = request.form["sticky"] != "0"
        self.accept_reply(thread, request.form["message"])
        return redirect(f"{self.url}/index.php?topic={thread}.new#new")

    def get_private_form(self, request, account, error=""):
        if len(self.private_messages_within(3600)) >= self.most_private_messages:
            return self.notice("That is too many for one hour.", "pm_too_many_per_hour")
        name = "" if account == NOBODY else escape(f'"{self.name_of(account)}"')
        captcha = '<input type="text" name="pm_vv[code]">' if self.sets_captcha else ""
        return self.form(f'<input type="text" name="to" value="{name}">{captcha}', error)

    def write(self, request):
        account = request.form["recipient_to[]"]
        if error := self.fault(request) or ("Solve the captcha." if self.sets_captcha else ""):
            return self.get_private_form(request, account, error)
        if refusal := self.flood("pm"):
            return refusal
        self.accept_private(account, request.form)
        return redirect(f"{self.url}/index.php?action=pm;f=inbox;done=sent")

    def get_sent(self, request, from_the_start):
        newest_first = self.private_messages[::-1]
        number = 1 if from_the_start else self.paginate(newest_first, 1)[1]
        listing = self.subjects(self.paginate(newest_first, number)[0])
        token = hidden(self.issue_token(), 1)
        return self.respond(f'<form name="pmFolder"><ul>{listing}</ul>{token}</form>')
