import pytest

from tests.webhooks.phpbb.standin import PhpBBStandIn


@pytest.fixture(autouse=True)
def _no_wait_for_forms(monkeypatch):
    """Spares every test but one the second that phpBB demands for each form."""
    monkeypatch.setattr("webhooks.phpbb.connector.FORM_SECONDS", 0)
    monkeypatch.setattr(PhpBBStandIn, "form_seconds", 0)
