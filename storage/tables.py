"""The tables as the newest migration leaves them. A test holds the two together."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa


class SafeText(sa.TypeDecorator[str]):
    """File names and TVM's messages can hold lone surrogates, which SQLite refuses."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.encode(errors="backslashreplace").decode()


class Strings(sa.TypeDecorator[tuple[str, ...]]):
    impl = sa.JSON
    cache_ok = True

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> tuple[str, ...]:
        return tuple(value)


class UtcTime(sa.TypeDecorator[datetime]):
    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


# Every constraint has a name, because a migration in SQLite loses those that have none.
metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _required(name: str, kind: Any, *more: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, nullable=False, **options)


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _tvm(**options: Any) -> sa.Column[Any]:
    return _required("tvm_build", SafeText, sa.ForeignKey("tvm_builds.build"), **options)


def _origin() -> list[sa.Column[Any]]:
    return [
        _required("seed", SafeText),
        _required("mutations", Strings),
        _required("seed_passes", sa.Boolean),
    ]


def _case() -> list[sa.Column[Any]]:
    return [
        _required("pipeline", SafeText),
        _required("model", sa.LargeBinary),
        _required("inputs", sa.LargeBinary),
    ]


tvm_builds = sa.Table(
    "tvm_builds",
    metadata,
    _required("build", SafeText, primary_key=True),
    *(_required(name, SafeText) for name in ("version", "llvm", "onnx", "python", "system")),
    _required("first_seen", UtcTime, default=now),
)

findings = sa.Table(
    "findings",
    metadata,
    _id(),
    _required("status", SafeText, default="new"),
    _tvm(),
    _required("first_seen", UtcTime, default=now),
    sqlite_autoincrement=True,
)

signatures = sa.Table(
    "signatures",
    metadata,
    _id(),
    _required("finding_id", sa.Integer, sa.ForeignKey("findings.id"), index=True),
    _required("is_lead", sa.Boolean),
    _required("hits", sa.Integer, default=1),
    _required("audited_hits", sa.Integer, default=1),
    _required("last_seen", UtcTime, default=now),
    *(_required(name, SafeText) for name in ("operator", "symptom", "verdict", "identity")),
    *(_required(name, Strings) for name in ("condition_keys", "conditions", "operators")),
    *(_required(name, SafeText) for name in ("title", "reason", "pipeline", "stage")),
    *(sa.Column(name, SafeText) for name in ("message", "expected", "actual")),
    *(sa.Column(name, SafeText) for name in ("source", "raised_at", "compiler_pass")),
    _required("is_shrunk", sa.Boolean),
    *_origin(),
)

examples = sa.Table(
    "examples",
    metadata,
    _required("signature_id", sa.Integer, sa.ForeignKey("signatures.id"), primary_key=True),
    _required("is_original", sa.Boolean, primary_key=True),
    *_case(),
)

replays = sa.Table(
    "replays",
    metadata,
    _required("finding_id", sa.Integer, sa.ForeignKey("findings.id"), primary_key=True),
    _tvm(primary_key=True),
    sa.Column("symptom", SafeText),
    _required("is_same_failure", sa.Boolean),
)

suspects = sa.Table(
    "suspects",
    metadata,
    _id(),
    _tvm(),
    _required("key", SafeText, index=True),
    _required("symptom", SafeText),
    _required("priority", sa.Integer),
    _required("size", sa.Integer),
    _required("is_audit", sa.Boolean),
    _required("attempts", sa.Integer, default=0),
    *_origin(),
    *_case(),
    sqlite_autoincrement=True,
)

corpus = sa.Table(
    "corpus",
    metadata,
    _id(),
    _tvm(),
    _required("operator", SafeText, index=True),
    *_origin(),
    *_case(),
)

features = sa.Table(
    "features", metadata, _tvm(primary_key=True), _required("name", SafeText, primary_key=True)
)

reachable = sa.Table(
    "reachable",
    metadata,
    _tvm(primary_key=True),
    _required("statements", sa.Integer),
    _required("statements_run_on_import", sa.Integer),
    _required("versions", Strings),
)

runs = sa.Table(
    "runs",
    metadata,
    _id(),
    _tvm(),
    _required("workers", sa.Integer),
    _required("started", UtcTime, default=now),
    _required("updated", UtcTime, default=now),
)

batches = sa.Table(
    "batches",
    metadata,
    _required("run_id", sa.Integer, sa.ForeignKey("runs.id"), primary_key=True),
    _required("worker", sa.Integer, primary_key=True),
    _required("last_sequence", sa.Integer),
)

counters = sa.Table(
    "counters",
    metadata,
    _required("name", SafeText, primary_key=True),
    _required("value", sa.Float),
)
