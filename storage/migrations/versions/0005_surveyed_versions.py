"""Count the versions that surveys show to fail, and findings that no campaign has made."""

import json

import sqlalchemy as sa
from alembic import op

from storage.records import Neighbour
from storage.surveys import versions_shown_to_fail

revision = "0005"
down_revision = "0004"

SURVEYS = """
SELECT s.id, s.operator, e.model, x.survey FROM signatures s
JOIN examples e ON e.signature_id = s.id AND NOT e.is_original
JOIN exhibits x ON x.signature_id = s.id
WHERE s.culprit IS NULL AND json_array_length(x.survey)
"""

OPERATORS = """
CREATE VIEW operators AS
WITH latest AS (
    SELECT coalesce((SELECT tvm_build FROM runs ORDER BY id DESC LIMIT 1),
                    (SELECT tvm_build FROM finding_records ORDER BY id DESC LIMIT 1))
),
failing AS (
    SELECT coalesce(v.operator, s.operator) || '-' || v.version AS name,
           count(DISTINCT f.id) AS findings
    FROM (SELECT signature_id, NULL AS operator, version FROM failing_versions
          UNION ALL SELECT signature_id, operator, version FROM surveyed_versions) v
    JOIN signatures s ON s.id = v.signature_id
    JOIN finding_records member ON member.id = s.finding_id
    JOIN finding_records f ON f.id = coalesce(member.folded_into, member.id)
    JOIN signatures lead ON lead.finding_id = f.id AND lead.is_lead AND lead.verdict = 'bug'
    WHERE f.status != 'dismissed' AND f.tvm_build IN latest
    GROUP BY name
),
goal AS (
    SELECT value AS name FROM reachable, json_each(reachable.versions) WHERE tvm_build IN latest
    UNION SELECT name FROM failing
)
SELECT substr(goal.name, 1, instr(goal.name, '-') - 1) AS operator,
       CAST(substr(goal.name, instr(goal.name, '-') + 1) AS INTEGER) AS version,
       CASE WHEN failing.findings THEN 'failing'
            WHEN features.name IS NOT NULL THEN 'passing'
            ELSE 'unreached' END AS state,
       coalesce(failing.findings, 0) AS findings
FROM goal
LEFT JOIN features ON features.tvm_build IN latest AND features.name = 'version ' || goal.name
LEFT JOIN failing ON failing.name = goal.name
"""


def upgrade() -> None:
    table = op.create_table(
        "surveyed_versions",
        sa.Column("signature_id", sa.Integer(), nullable=False),
        sa.Column("operator", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["signature_id"], ["signatures.id"], name="fk_surveyed_versions_signature_id"
        ),
        sa.PrimaryKeyConstraint("signature_id", "operator", "version", name="pk_surveyed_versions"),
    )
    rows = [
        {"signature_id": signature_id, "operator": name, "version": version}
        for signature_id, operator, model, survey in op.get_bind().exec_driver_sql(SURVEYS)
        for name, version in versions_shown_to_fail(
            operator, model, (Neighbour(**each) for each in json.loads(survey))
        )
    ]
    op.bulk_insert(table, rows)
    op.execute("DROP VIEW operators")
    op.execute(OPERATORS)
