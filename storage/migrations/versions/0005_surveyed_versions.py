"""Count the versions that surveys show to fail, and findings that no campaign has made."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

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
        for name, version in _failing(operator, model, json.loads(survey))
    ]
    op.bulk_insert(table, rows)
    op.execute("DROP VIEW operators")
    op.execute(OPERATORS)


def _failing(operator: str, model: bytes, survey: list[dict[str, Any]]) -> set[tuple[str, int]]:
    """It has its own copy of this rule, since a released migration may never change."""
    import onnx  # slow to import, and a new database has no surveys

    proto = onnx.ModelProto.FromString(model)
    opset = next(each.version for each in proto.opset_import if each.domain in ("", "ai.onnx"))
    tried = [(each["varied"], each["value"]) for each in survey if each["fails"]]
    pairs = [(operator, int(value)) for varied, value in tried if varied == "opset"]
    if operator in [node.op_type for node in proto.graph.node[-1:]]:
        pairs += [(value, opset) for varied, value in tried if varied == "operator"]
    schemas = (onnx.defs.get_schema(*pair) for pair in pairs if onnx.defs.has(*pair))
    return {(schema.name, schema.since_version) for schema in schemas}
