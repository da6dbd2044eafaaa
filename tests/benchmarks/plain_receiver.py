"""The baseline: Flask and the SQLAlchemy ORM, checking a signature and storing a post durably."""

import hmac
import os
from base64 import b64decode, b64encode

from flask import Flask, abort, request
from sqlalchemy import create_engine, event
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

KEY = b64decode(os.environ["LANTERN_SECRET"].removeprefix("whsec_"))


class Base(DeclarativeBase):
    pass


class Post(Base):
    __tablename__ = "inbox"

    id: Mapped[int] = mapped_column(primary_key=True)
    thread: Mapped[str]
    text: Mapped[str]


app = Flask(__name__)
engine = create_engine(os.environ["DATABASE_URL"])


@event.listens_for(engine, "connect")
def make_durable(connection, _record):
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")


Base.metadata.create_all(engine)


@app.post("/webhooks/lantern")
def receive():
    headers = request.headers
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + request.data
    expected = "v1," + b64encode(hmac.digest(KEY, signed, "sha256")).decode()
    if not hmac.compare_digest(expected, headers["webhook-signature"]):
        abort(401)
    post = request.get_json()["data"]
    with Session(engine) as session, session.begin():
        session.add(Post(thread=post["thread"], text=post["text"]))
    return "ok"
