"""The kinds of forum that can be connected. Each is imported when first used."""

from pkgutil import resolve_name

from webhooks.connector import Connection, Connector

_CONNECTORS = {
    "generic": "webhooks.generic:Generic",
    "xenforo": "webhooks.xenforo:XenForo",
    "discourse": "webhooks.discourse:Discourse",
    "nodebb": "webhooks.nodebb:NodeBB",
    "mybb": "webhooks.mybb:MyBB",
    "phpbb": "webhooks.phpbb:PhpBB",
    "smf": "webhooks.smf:SMF",
}
KINDS = tuple(_CONNECTORS)
# These add a new post to its author's last, and only a read in between can tell the two apart.
MERGING_KINDS = ("mybb",)


def connector_class(kind: str) -> type[Connector]:
    found: type[Connector] = resolve_name(_CONNECTORS[kind])
    return found


def connect(kind: str, connection: Connection) -> Connector:
    """Raises `CredentialsError` for a secret or key that this kind of forum can't have issued."""
    return connector_class(kind)(connection)
