"""Incidents, the variety of a queued failure, and which branches the corpus holds."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("suspects", sa.Column("variety", sa.Text(), nullable=False, server_default=""))
    op.drop_index("ix_suspects_line", "suspects")
    op.create_index("ix_suspects_line", "suspects", ["tvm_build", "attempts", "priority"])
    # It is not known which branches the stored mutants reach, so each may get one more mutant.
    op.add_column(
        "features", sa.Column("is_held", sa.Boolean(), nullable=False, server_default="0")
    )
    op.create_table(
        "incidents",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tvm_build", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("pipeline", sa.Text(), nullable=True),
        sa.Column("model", sa.LargeBinary(), nullable=True),
        sa.Column("inputs", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["tvm_build"], ["tvm_builds.build"], name="fk_incidents_tvm_build"),
        sa.PrimaryKeyConstraint("id", name="pk_incidents"),
        sqlite_autoincrement=True,
    )
