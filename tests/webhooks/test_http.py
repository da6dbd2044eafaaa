import pytest
from werkzeug import Response

from tests.webhooks.standin import StandIn
from webhooks.connector import FloodError
from webhooks.http import LONGEST_PAUSE_SECONDS, Client


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("30", 30),
        ("9" * 400, LONGEST_PAUSE_SECONDS),
        ("Wed, 21 Oct 2015 07:28:00 GMT", 0),
        ("Wed, 21 Oct 2999 07:28:00 GMT", LONGEST_PAUSE_SECONDS),
        ("soon", None),
        (None, None),
    ],
    ids=["seconds", "absurd", "past", "far future", "garbled", "absent"],
)
def test_retry_after_is_read_within_bounds(header, seconds):
    with StandIn() as board:
        board.fail_next(429, retry_after=header)
        with pytest.raises(FloodError) as raised:
            Client(board.url).get("")
    assert raised.value.retry_after == seconds


class Echo(StandIn):
    def handle(self, request):
        return Response(f"{self.name} {request.headers.get('Authorization')}")


@pytest.mark.parametrize(("exempt", "answerer"), [("", "proxy"), ("127.0.0.1", "forum")])
def test_the_environments_proxy_is_used_unless_the_forum_is_exempt(monkeypatch, exempt, answerer):
    with Echo(name="forum") as forum, Echo(name="proxy") as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        for variable in ("no_proxy", "NO_PROXY"):
            monkeypatch.setenv(variable, exempt)
        assert Client(forum.url).get("").text == f"{answerer} None"


def test_a_netrc_file_does_not_replace_the_key(monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login operator password private")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with Echo() as forum:
        assert Client(forum.url, {"Authorization": "key"}).get("").text == "lantern key"
