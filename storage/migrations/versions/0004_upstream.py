"""The causes of the cases that upstream knows."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "upstream_cases",
        sa.Column("tvm_build", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("catalogue", sa.Text(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=True),
        sa.Column("links", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tvm_build"], ["tvm_builds.build"], name="fk_upstream_cases_tvm_build"
        ),
        sa.PrimaryKeyConstraint("tvm_build", "digest", name="pk_upstream_cases"),
    )
    op.create_index("ix_signatures_cause", "signatures", ["cause"])
