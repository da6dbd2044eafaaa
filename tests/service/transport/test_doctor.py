import pytest
from click.testing import CliRunner
from sqlalchemy import update

from service.cli.doctor import doctor
from service.store.models.games import GameRow
from service.web import create_app
from webhooks.kinds import KINDS

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def run(site, *arguments):
    return CliRunner().invoke(
        doctor, arguments, env={"DATABASE_URL": site.database.url}, catch_exceptions=False
    )


def send_webhooks(site):
    site.board.post(57, "Hello")
    client = create_app(site.database).test_client()
    for headers, body in site.board.webhooks:
        client.post("/webhooks/lantern", data=body, headers=headers)


@pytest.mark.parametrize("kind", KINDS)
def test_a_sound_forum_passes_and_gets_a_reply_only_if_asked(wire, kind):
    site = wire(kind)
    send_webhooks(site)
    assert (run(site).exit_code, site.board.replies) == (0, [])
    result = run(site, "lantern", "--test-reply")
    assert (result.exit_code, len(site.board.replies)) == (0, 1)
    assert not any(secret in result.output for secret in site.board.environment.values())


@pytest.mark.parametrize("kind", KINDS)
def test_a_forum_that_is_down_fails(wire, kind):
    site = wire(kind)
    site.board.go_down()
    result = run(site)
    assert (result.exit_code, "could not be reached" in result.output) == (1, True)


def test_it_tells_no_webhook_from_a_badly_signed_one(wire, monkeypatch):
    site = wire("generic")
    assert "point the forum's webhook at /webhooks/lantern" in run(site).output
    monkeypatch.setenv("LANTERN_SECRET", "whsec_b3RoZXI=")
    send_webhooks(site)
    assert "must be the same as LANTERN_SECRET" in run(site).output


def test_it_names_a_missing_variable(wire, monkeypatch):
    site = wire("generic")
    monkeypatch.delenv("LANTERN_SECRET")
    assert "LANTERN_SECRET is not set" in run(site).output


def test_it_suggests_the_forum_that_was_meant(wire):
    assert "Did you mean lantern?" in run(wire("generic"), "lanturn").output


def test_it_reports_refused_replies_and_can_retry_them(wire):
    site = wire("generic")
    site.board.locked.add("412")
    site.write("one")
    site.work()
    assert "1 refused" in run(site).output
    site.board.locked.clear()
    assert "1 refused" not in run(site, "--retry").output
    site.work(after=60)
    assert site.board.replies == ["one"]


def test_it_foresees_refused_private_messages_and_goes_on(wire):
    site = wire("smf")
    site.board.post(1, "The story begins here.")
    site.board.sets_captcha = True
    result = run(site, "--test-reply")
    assert "FAIL May send private messages" in result.output
    assert (result.exit_code, len(site.board.replies)) == (1, 1)


@pytest.fixture
def played(wire):
    site = wire("smf")
    site.board.post(1, "The story begins here.")
    return site


def test_it_reads_earlier_threads_too(played):
    played.link("413")
    played.board.post(1, "The story goes on.", thread="413")
    played.board.threads.remove("412")
    output = run(played).output
    assert "ok   Read thread 413" in output
    assert "FAIL Read thread 412" in output


def test_a_password_that_works_again_is_taken_up_though_the_latest_thread_is_locked(played):
    right, played.board.password = played.board.password, "changed"
    played.work()
    assert played.forum.rejected
    played.board.password = right
    played.board.locked.add("412")
    assert "FAIL May reply in thread 412" in run(played).output
    assert played.forum.rejected is None


def test_it_waits_if_the_service_has_only_just_signed_in(played, monkeypatch):
    played.board.busy_address = True
    monkeypatch.setattr("time.sleep", lambda _: setattr(played.board, "busy_address", False))
    assert run(played).exit_code == 0


def test_a_bad_password_is_tried_once_also_when_a_posts_address_needs_it(played):
    played.board.password = "changed"
    result = run(played, "--thread", f"{played.board.url}/index.php?msg=9001")
    assert "rejected the login" in result.output
    assert (result.exit_code, played.board.failed_logins) == (1, 1)


@pytest.mark.parametrize(("gm", "advice"), [("99", "bot's own account"), ("tamsin", "number")])
def test_it_finds_a_gm_who_would_never_be_heard(played, gm, advice):
    with played.database.write() as connection:
        connection.execute(update(GameRow).values(gms=["1", gm]))
    result = run(played)
    assert (result.exit_code, advice in result.output) == (1, True)
