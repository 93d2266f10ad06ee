"""Recipes and their culprits, places and causes, and the version of apache-tvm-ffi."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

FINDINGS = """
CREATE VIEW findings AS
WITH parts AS NOT MATERIALIZED (
    SELECT member.id, member.folded_into, part.operator, part.hits, part.last_seen
    FROM finding_records member JOIN signatures part ON part.finding_id = member.id
)
SELECT f.id, s.title, s.verdict, s.symptom, s.operator, s.operators,
       (SELECT json_group_array(DISTINCT operator) FROM parts
        WHERE id = f.id OR folded_into = f.id) AS affects,
       s.conditions, s.message, s.pipeline, f.status,
       (SELECT sum(hits) FROM parts WHERE id = f.id OR folded_into = f.id) AS hits,
       f.url, f.duplicate_of, s.reason, s.stage, s.source, s.seed, s.mutations, s.seed_passes,
       t.version AS tvm, f.tvm_build, s.onnxruntime, s.mutagraph, s.cpu,
       datetime(f.first_seen) AS first_seen,
       (SELECT datetime(max(last_seen)) FROM parts
        WHERE id = f.id OR folded_into = f.id) AS last_seen,
       s.culprit, s.recipe, json_extract(s.place, '$.layer') AS layer,
       json_extract(s.place, '$.file') AS file, json_extract(s.place, '$.function') AS function,
       json_extract(s.place, '$.line') AS line
FROM finding_records f
JOIN signatures s ON s.finding_id = f.id AND s.is_lead
JOIN tvm_builds t ON t.build = f.tvm_build
"""


def upgrade() -> None:
    for table in ("examples", "suspects", "corpus", "incidents", "signatures"):
        op.add_column(table, sa.Column("recipe", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("signatures", sa.Column("culprit", sa.Text(), nullable=True))
    op.add_column("signatures", sa.Column("place", sa.JSON(), nullable=True))
    op.add_column("signatures", sa.Column("cause", sa.Text(), nullable=True))
    op.add_column("tvm_builds", sa.Column("ffi", sa.Text(), nullable=False, server_default=""))
    op.execute("DROP VIEW findings")
    op.execute(FINDINGS)
