"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

INTEGER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "attempts",
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("failures", INTEGER, nullable=False),
        sa.PrimaryKeyConstraint("source", name=op.f("pk_attempts")),
    )
    with op.batch_alter_table("attempts", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_attempts_since"), ["since"], unique=False)

    op.create_table(
        "forums",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("settings", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("credentials", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("bot", sa.Text(), nullable=True),
        sa.Column("holder", sa.Text(), nullable=True),
        sa.Column("leased_until", sa.DateTime(), nullable=True),
        sa.Column("send_after", sa.DateTime(), nullable=True),
        sa.Column("read_after", sa.DateTime(), nullable=True),
        sa.Column("rejected", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("last_contact_at", sa.DateTime(), nullable=True),
        sa.Column("last_webhook_at", sa.DateTime(), nullable=True),
        sa.Column("last_bad_webhook_at", sa.DateTime(), nullable=True),
        sa.Column("failures", INTEGER, nullable=False),
        sa.Column("failing_since", sa.DateTime(), nullable=True),
        sa.Column("reported_at", sa.DateTime(), nullable=True),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_forums")),
        sa.UniqueConstraint("name", name=op.f("uq_forums_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "inbox",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("thread_id", INTEGER, nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("post", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("author_name", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=True),
        sa.Column("revised_at", sa.DateTime(), nullable=True),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_inbox")),
    )
    with op.batch_alter_table("inbox", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_inbox_game_id_at_id"), ["game_id", "at", "id"], unique=False
        )

    op.create_table(
        "links",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("detail", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_links")),
    )
    op.create_table(
        "public_address",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_public_address")),
    )
    op.create_table(
        "pulse",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pulse")),
    )
    op.create_table(
        "rulesets",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(none_as_null=True), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_rulesets")),
    )
    op.create_table(
        "signing_key",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_signing_key")),
    )
    op.create_table(
        "users",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=False),
        sa.Column("operator", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_users")),
        sa.UniqueConstraint("key", name=op.f("uq_users_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "forum_grants",
        sa.Column("user_id", INTEGER, nullable=False),
        sa.Column("forum_id", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(
            ["forum_id"], ["forums.id"], name=op.f("fk_forum_grants_forum_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_forum_grants_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "forum_id", name=op.f("pk_forum_grants")),
    )
    op.create_table(
        "games",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("forum_id", INTEGER, nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.Column("ruleset_source", sa.Text(), nullable=False),
        sa.Column("built_in", sa.Text(), nullable=True),
        sa.Column("house_rules", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("catalog", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("settings", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("gms", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.Column("setup_version", sa.Text(), nullable=False),
        sa.Column("cast_version", sa.Text(), nullable=False),
        sa.Column("last_entry", INTEGER, nullable=False),
        sa.Column("last_ruling", INTEGER, nullable=False),
        sa.Column("last_item", INTEGER, nullable=False),
        sa.Column("last_timer_at", sa.DateTime(), nullable=True),
        sa.Column("gms_alerted_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["forum_id"], ["forums.id"], name=op.f("fk_games_forum_id")),
        sa.ForeignKeyConstraint(["ruleset"], ["rulesets.digest"], name=op.f("fk_games_ruleset")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_games")),
        sa.UniqueConstraint("name", name=op.f("uq_games_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "parcels",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("forum_id", INTEGER, nullable=False),
        sa.Column("thread", sa.Text(), nullable=True),
        sa.Column("in_reply_to", sa.Text(), nullable=True),
        sa.Column("recipient", sa.Text(), nullable=True),
        sa.Column("document", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("marker", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("in_doubt", sa.Boolean(), nullable=False),
        sa.Column("failures", INTEGER, nullable=False),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["forum_id"], ["forums.id"], name=op.f("fk_parcels_forum_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_parcels")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("parcels", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_parcels_forum_id_due_at_id"), ["forum_id", "due_at", "id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_parcels_game_id_thread_recipient_id"),
            ["game_id", "thread", "recipient", "id"],
            unique=False,
        )

    op.create_table(
        "rereads",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("forum_id", INTEGER, nullable=False),
        sa.Column("thread", sa.Text(), nullable=False),
        sa.Column("post", sa.Text(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("failures", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(["forum_id"], ["forums.id"], name=op.f("fk_rereads_forum_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rereads")),
    )
    with op.batch_alter_table("rereads", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_rereads_forum_id_due_at"), ["forum_id", "due_at"], unique=False
        )

    op.create_table(
        "sessions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("user_id", INTEGER, nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_sessions_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_sessions")),
    )
    with op.batch_alter_table("sessions", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_sessions_user_id"), ["user_id"], unique=False)

    op.create_table(
        "applied_forms",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_applied_forms_game_id")),
        sa.PrimaryKeyConstraint("game_id", "digest", name=op.f("pk_applied_forms")),
    )
    op.create_table(
        "authors",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("latest", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("minute_began_at", sa.DateTime(), nullable=True),
        sa.Column("posts_in_minute", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_authors_game_id")),
        sa.PrimaryKeyConstraint("game_id", "account", name=op.f("pk_authors")),
    )
    op.create_table(
        "game_grants",
        sa.Column("user_id", INTEGER, nullable=False),
        sa.Column("game_id", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_game_grants_game_id")),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("fk_game_grants_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("user_id", "game_id", name=op.f("pk_game_grants")),
    )
    op.create_table(
        "items",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("number", INTEGER, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("post", sa.Text(), nullable=True),
        sa.Column("author", sa.Text(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("detail", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("entry", INTEGER, nullable=True),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_items_game_id")),
        sa.PrimaryKeyConstraint("game_id", "number", name=op.f("pk_items")),
    )
    with op.batch_alter_table("items", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_items_game_id_post"), ["game_id", "post"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_items_game_id_state_number"),
            ["game_id", "state", "number"],
            unique=False,
        )

    op.create_table(
        "ledger",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("position", INTEGER, nullable=False),
        sa.Column("number", INTEGER, nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("post", sa.Text(), nullable=True),
        sa.Column("author", sa.Text(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("timer_due", sa.DateTime(), nullable=True),
        sa.Column("version", INTEGER, nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("events", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("lines", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("standing", sa.Boolean(), nullable=False),
        sa.Column("undone_by", INTEGER, nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_ledger_game_id")),
        sa.PrimaryKeyConstraint("game_id", "position", name=op.f("pk_ledger")),
    )
    with op.batch_alter_table("ledger", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_ledger_game_id_number"), ["game_id", "number"], unique=True
        )
        batch_op.create_index(
            batch_op.f("ix_ledger_game_id_standing_position"),
            ["game_id", "standing", "position"],
            unique=False,
        )
        batch_op.create_index(
            batch_op.f("ix_ledger_game_id_timer_due"), ["game_id", "timer_due"], unique=False
        )

    op.create_table(
        "outbox",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("forum_id", INTEGER, nullable=False),
        sa.Column("thread", sa.Text(), nullable=True),
        sa.Column("in_reply_to", sa.Text(), nullable=True),
        sa.Column("recipient", sa.Text(), nullable=True),
        sa.Column("document", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["forum_id"], ["forums.id"], name=op.f("fk_outbox_forum_id")),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_outbox_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_outbox")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("outbox", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_outbox_forum_id_id"), ["forum_id", "id"], unique=False)

    op.create_table(
        "pastes",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("post", sa.Text(), nullable=False),
        sa.Column("link", sa.Text(), nullable=True),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("left_out", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("rolls", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_pastes_game_id")),
        sa.PrimaryKeyConstraint("game_id", "post", name=op.f("pk_pastes")),
    )
    with op.batch_alter_table("pastes", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_pastes_game_id_fingerprint"), ["game_id", "fingerprint"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_pastes_game_id_link"), ["game_id", "link"], unique=False
        )

    op.create_table(
        "posted",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("letter", INTEGER, nullable=False),
        sa.Column("thread", sa.Text(), nullable=True),
        sa.Column("recipient", sa.Text(), nullable=True),
        sa.Column("document", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_posted_game_id")),
        sa.PrimaryKeyConstraint("game_id", "letter", name=op.f("pk_posted")),
    )
    op.create_table(
        "posts",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("remote_id", sa.Text(), nullable=False),
        sa.Column("thread", sa.Text(), nullable=False),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("revision", INTEGER, nullable=False),
        sa.Column("revised_at", sa.DateTime(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=True),
        sa.Column("doubted", sa.Boolean(), nullable=False),
        sa.Column("predates_link", sa.Boolean(), nullable=False),
        sa.Column("streak", sa.Text(), nullable=True),
        sa.Column("next_slot", INTEGER, nullable=False),
        sa.Column("commands", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("proposed", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_posts_game_id")),
        sa.PrimaryKeyConstraint("game_id", "key", name=op.f("pk_posts")),
    )
    with op.batch_alter_table("posts", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_posts_game_id_created_at"), ["game_id", "created_at"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_posts_game_id_thread_created_at"),
            ["game_id", "thread", "created_at"],
            unique=False,
        )

    op.create_table(
        "records",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_records_game_id")),
        sa.PrimaryKeyConstraint("game_id", "entity", name=op.f("pk_records")),
    )
    op.create_table(
        "revisions",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("post", sa.Text(), nullable=False),
        sa.Column("number", INTEGER, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("revised_at", sa.DateTime(), nullable=True),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_revisions_game_id")),
        sa.PrimaryKeyConstraint("game_id", "post", "number", name=op.f("pk_revisions")),
    )
    op.create_table(
        "ruleset_texts",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_ruleset_texts_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_ruleset_texts")),
    )
    op.create_table(
        "scenes",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("thread", sa.Text(), nullable=True),
        sa.Column("ooc", sa.Boolean(), nullable=False),
        sa.Column("last_author", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_scenes_game_id")),
        sa.PrimaryKeyConstraint("game_id", "entity", name=op.f("pk_scenes")),
    )
    op.create_table(
        "threads",
        sa.Column("id", INTEGER, nullable=False),
        sa.Column("forum_id", INTEGER, nullable=False),
        sa.Column("remote_id", sa.Text(), nullable=False),
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("linked_at", sa.DateTime(), nullable=False),
        sa.Column("caught_up_to", sa.DateTime(), nullable=True),
        sa.Column("cursor", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("read_at", sa.DateTime(), nullable=True),
        sa.Column("wanted_at", sa.DateTime(), nullable=True),
        sa.Column("active_at", sa.DateTime(), nullable=True),
        sa.Column("failures", INTEGER, nullable=False),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["forum_id"], ["forums.id"], name=op.f("fk_threads_forum_id")),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_threads_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_threads")),
        sa.UniqueConstraint("forum_id", "remote_id", name=op.f("uq_threads_forum_id_remote_id")),
    )
    with op.batch_alter_table("threads", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_threads_forum_id_read_at"), ["forum_id", "read_at"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_threads_game_id"), ["game_id"], unique=False)

    op.create_table(
        "timers",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("scene", sa.Text(), nullable=False),
        sa.Column("set_at", sa.DateTime(), nullable=False),
        sa.Column("due", sa.DateTime(), nullable=False),
        sa.Column("found_due_at", sa.DateTime(), nullable=True),
        sa.Column("asks_gm", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_timers_game_id")),
        sa.PrimaryKeyConstraint("game_id", "entity", "name", name=op.f("pk_timers")),
    )
    with op.batch_alter_table("timers", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_timers_due"), ["due"], unique=False)
        batch_op.create_index(batch_op.f("ix_timers_game_id_due"), ["game_id", "due"], unique=False)

    op.create_table(
        "touches",
        sa.Column("game_id", INTEGER, nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("position", INTEGER, nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_touches_game_id")),
        sa.PrimaryKeyConstraint("game_id", "entity", "key", "position", name=op.f("pk_touches")),
        sqlite_with_rowid=False,
    )
