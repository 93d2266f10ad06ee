"""The words of the ONNX spec that bear on a finding."""

import re
import textwrap
from dataclasses import dataclass

from fuzzer.graph.arguments import arguments, schema_of
from fuzzer.graph.case import Case
from fuzzer.triage.conditions import About, conditions
from storage.records import Evidence

MAX_QUOTE = 700


@dataclass(frozen=True)
class Quote:
    subject: str
    text: str


def spec_quotes(case: Case, evidence: Evidence) -> list[Quote]:
    """A quote on each argument that the conditions name, or else one on the operator."""
    node = next(
        (n for n in reversed(case.nodes or list(case.graph)) if n.op_type == evidence.operator),
        None,
    )
    schema = None if node is None else schema_of(case, node)
    if node is None or schema is None:
        return []
    version = f"{schema.name}-{schema.since_version}"
    named = set(re.findall(r"\w+", " ".join(evidence.conditions)))
    texts = {a.name: a.description for a in arguments(case, node)}
    texts.update({output.name: output.description for output in schema.outputs[1:]})
    quotes = [Quote(f"{version}, {name}", _short(texts[name])) for name in texts if name in named]
    dtypes = {key for key, each in conditions(case).items() if each.kind.about is About.DTYPE}
    if not dtypes.isdisjoint(evidence.condition_keys):
        for constraint in schema.type_constraints[:1]:
            allowed = ", ".join(sorted(constraint.allowed_type_strs))
            quotes.append(Quote(f"{version}, type {constraint.type_param_str}", _short(allowed)))
    return quotes or [Quote(version, _short(schema.doc or ""))]


def _short(text: str) -> str:
    return textwrap.shorten(text.replace("`", ""), MAX_QUOTE, placeholder=" …")
