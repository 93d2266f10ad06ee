"""How much of TVM's importer a campaign could reach."""

from fuzzer.execute.compiler import Compiler
from fuzzer.execute.oracle import Oracle
from fuzzer.operators import schemas
from storage.records import Reachable


def reachable(tvm: Compiler, oracle: Oracle) -> Reachable:
    """The versions that TVM has a converter for, and ONNX Runtime a kernel."""
    importer = tvm.importer
    versions = {
        (schema.name, schema.since_version)
        for operator, first, last in oracle.kernel_versions()
        if operator in importer.operators
        for opset in schemas.opsets(operator)
        if (schema := schemas.schema(operator, opset)) and first <= schema.since_version <= last
    }
    names = tuple(f"{operator}-{version}" for operator, version in sorted(versions))
    return Reachable(importer.statements, importer.statements_run_on_import, names)
