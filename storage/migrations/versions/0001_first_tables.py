"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_counters"),
    )
    op.create_table(
        "tvm_builds",
        sa.Column("build", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("llvm", sa.Text(), nullable=False),
        sa.Column("onnx", sa.Text(), nullable=False),
        sa.Column("python", sa.Text(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("first_seen", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("build", name="pk_tvm_builds"),
    )
    op.create_table(
        "corpus",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tvm_build", sa.Text(), nullable=False),
        sa.Column("operator", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("mutations", sa.JSON(), nullable=False),
        sa.Column("seed_passes", sa.Boolean(), nullable=False),
        sa.Column("pipeline", sa.Text(), nullable=False),
        sa.Column("model", sa.LargeBinary(), nullable=False),
        sa.Column("inputs", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["tvm_build"], ["tvm_builds.build"], name="fk_corpus_tvm_build"),
        sa.PrimaryKeyConstraint("id", name="pk_corpus"),
    )
    op.create_index("ix_corpus_operator", "corpus", ["operator"], unique=False)
    op.create_table(
        "features",
        sa.Column("tvm_build", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["tvm_build"], ["tvm_builds.build"], name="fk_features_tvm_build"),
        sa.PrimaryKeyConstraint("tvm_build", "name", name="pk_features"),
    )
    op.create_table(
        "findings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("tvm_build", sa.Text(), nullable=False),
        sa.Column("first_seen", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["tvm_build"], ["tvm_builds.build"], name="fk_findings_tvm_build"),
        sa.PrimaryKeyConstraint("id", name="pk_findings"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "reachable",
        sa.Column("tvm_build", sa.Text(), nullable=False),
        sa.Column("statements", sa.Integer(), nullable=False),
        sa.Column("statements_run_on_import", sa.Integer(), nullable=False),
        sa.Column("versions", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["tvm_build"], ["tvm_builds.build"], name="fk_reachable_tvm_build"),
        sa.PrimaryKeyConstraint("tvm_build", name="pk_reachable"),
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tvm_build", sa.Text(), nullable=False),
        sa.Column("workers", sa.Integer(), nullable=False),
        sa.Column("started", sa.DateTime(), nullable=False),
        sa.Column("updated", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["tvm_build"], ["tvm_builds.build"], name="fk_runs_tvm_build"),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
    )
    op.create_table(
        "suspects",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tvm_build", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("symptom", sa.Text(), nullable=False),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("is_audit", sa.Boolean(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("mutations", sa.JSON(), nullable=False),
        sa.Column("seed_passes", sa.Boolean(), nullable=False),
        sa.Column("pipeline", sa.Text(), nullable=False),
        sa.Column("model", sa.LargeBinary(), nullable=False),
        sa.Column("inputs", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["tvm_build"], ["tvm_builds.build"], name="fk_suspects_tvm_build"),
        sa.PrimaryKeyConstraint("id", name="pk_suspects"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_suspects_key", "suspects", ["key"], unique=False)
    op.create_table(
        "batches",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("worker", sa.Integer(), nullable=False),
        sa.Column("last_sequence", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_batches_run_id"),
        sa.PrimaryKeyConstraint("run_id", "worker", name="pk_batches"),
    )
    op.create_table(
        "replays",
        sa.Column("finding_id", sa.Integer(), nullable=False),
        sa.Column("tvm_build", sa.Text(), nullable=False),
        sa.Column("symptom", sa.Text(), nullable=True),
        sa.Column("is_same_failure", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["finding_id"], ["findings.id"], name="fk_replays_finding_id"),
        sa.ForeignKeyConstraint(["tvm_build"], ["tvm_builds.build"], name="fk_replays_tvm_build"),
        sa.PrimaryKeyConstraint("finding_id", "tvm_build", name="pk_replays"),
    )
    op.create_table(
        "signatures",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("finding_id", sa.Integer(), nullable=False),
        sa.Column("is_lead", sa.Boolean(), nullable=False),
        sa.Column("hits", sa.Integer(), nullable=False),
        sa.Column("audited_hits", sa.Integer(), nullable=False),
        sa.Column("last_seen", sa.DateTime(), nullable=False),
        sa.Column("operator", sa.Text(), nullable=False),
        sa.Column("symptom", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("identity", sa.Text(), nullable=False),
        sa.Column("condition_keys", sa.JSON(), nullable=False),
        sa.Column("conditions", sa.JSON(), nullable=False),
        sa.Column("operators", sa.JSON(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("pipeline", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=True),
        sa.Column("expected", sa.Text(), nullable=True),
        sa.Column("actual", sa.Text(), nullable=True),
        sa.Column("source", sa.Text(), nullable=True),
        sa.Column("raised_at", sa.Text(), nullable=True),
        sa.Column("compiler_pass", sa.Text(), nullable=True),
        sa.Column("is_shrunk", sa.Boolean(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("mutations", sa.JSON(), nullable=False),
        sa.Column("seed_passes", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["finding_id"], ["findings.id"], name="fk_signatures_finding_id"),
        sa.PrimaryKeyConstraint("id", name="pk_signatures"),
    )
    op.create_index("ix_signatures_finding_id", "signatures", ["finding_id"], unique=False)
    op.create_table(
        "examples",
        sa.Column("signature_id", sa.Integer(), nullable=False),
        sa.Column("is_original", sa.Boolean(), nullable=False),
        sa.Column("pipeline", sa.Text(), nullable=False),
        sa.Column("model", sa.LargeBinary(), nullable=False),
        sa.Column("inputs", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["signature_id"], ["signatures.id"], name="fk_examples_signature_id"
        ),
        sa.PrimaryKeyConstraint("signature_id", "is_original", name="pk_examples"),
    )
