import pytest
from click.testing import CliRunner

from service.cli.doctor import doctor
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
