"""What keeps a console form from being applied twice."""

from sqlalchemy.orm import Mapped, mapped_column

from service.store.models.games import OfGame


class AppliedFormRow(OfGame):
    __tablename__ = "applied_forms"

    digest: Mapped[str] = mapped_column(primary_key=True)
