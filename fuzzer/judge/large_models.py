"""Find what is at fault in a model that is too large to be built again for each of its nodes."""

import re
from collections.abc import Callable, Iterator

import onnx

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.outcome import Fault
from fuzzer.graph.case import Case, name_of
from fuzzer.graph.cuts import Values, exposing, isolate
from fuzzer.graph.excerpts import Excerpt, names_read_by
from fuzzer.graph.extents import with_small_tensors
from fuzzer.graph.tensors import is_tensor
from fuzzer.judge.blame import smallest_subgraph
from fuzzer.judge.compare import compare
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.diagnose import diagnose_confirmed
from fuzzer.judge.failure import Failure, Mismatch
from fuzzer.judge.messages import lacks_operator_or_dtype
from fuzzer.judge.parts import Parts
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.judge.tolerance import tolerances
from fuzzer.vocabulary import Stage, Symptom, Verdict

Progress = Callable[..., None]  # of an activity, and perhaps how many of how many are done

MOST_NODES_REPLAYED = 40
MOST_ELEMENTS_ON_THE_FAST_PATH = 50_000  # its kernels are not optimised
MOST_ELEMENTS_AT_FULL_SIZE = 500_000


def is_large(case: Case) -> bool:
    return case.node_count > MOST_NODES_REPLAYED and not case.recipe


def diagnose_at_any_size(failure: Failure, tester: Tester, progress: Progress) -> Diagnosis:
    """Start from the nodes that the importer trips over, and bisect only if no part fails alone."""
    if not is_large(failure.case):
        return diagnose_confirmed(failure, tester)
    if lacking := _of_the_missing_operator(failure, tester):
        return diagnose_confirmed(lacking, tester)
    progress("Importing node by node")
    parts = Parts.of(failure.case, tester.engines)
    search = (
        _by_following_values if failure.symptom is Symptom.WRONG_VALUE else _by_trying_each_kind
    )
    if parts and (found := search(failure, parts, tester, progress)):
        return found
    progress("Bisecting the model")
    values = tester.oracle.values(failure.case)
    smallest = smallest_subgraph(failure, tester, values)
    is_small = not is_large(smallest.case)
    return diagnose_confirmed(smallest, tester) if is_small else give_verdict(smallest, tester)


def confirmed_failures(
    part: Case | None, tester: Tester, may_shorten: bool = True
) -> list[Failure]:
    if part is None:
        return []
    if may_shorten and part.elements > MOST_ELEMENTS_AT_FULL_SIZE:
        small = tester.oracle.accept(with_small_tensors(part))
        part = small.case if small else part
    is_light = part.elements <= MOST_ELEMENTS_ON_THE_FAST_PATH
    if not Tester(tester.engines, TvmPath.FAST if is_light else TvmPath.STOCK).test(part):
        return []
    return Tester(tester.engines, TvmPath.FRESH).test(part) or []


def _of_the_missing_operator(failure: Failure, tester: Tester) -> Failure | None:
    """The importer names these before it converts anything, so their settings do not matter."""
    case, message = failure.case, failure.message or ""
    named = re.findall(r"\w+", message) if lacks_operator_or_dtype(message) else []
    node = next((each for each in case.main_nodes if each.op_type in named), None)
    if node is None:
        return None
    computed = [name for name in map(name_of, node.inputs) if name in case.positions]
    alone = isolate(case, [node], node, tester.oracle.values(case, only=computed))
    return tester.reproduce(failure, alone)


def _by_trying_each_kind(
    failure: Failure, parts: Parts, tester: Tester, progress: Progress
) -> Diagnosis | None:
    """A node with a wrong shape or dtype makes a later one raise an error that is not its own."""
    kinds = parts.kinds()
    is_at_import = failure.stage is Stage.IMPORT and failure.symptom.is_error
    kinds = [part for part in kinds if part.is_stuck or not is_at_import]
    named = set(re.findall(r"\w+", failure.message or ""))
    kinds.sort(key=lambda part: (not part.is_stuck, part.operator not in named))
    earlier = None
    for done, part in enumerate(kinds):
        progress("Trying each kind of node", done, len(kinds))
        if earlier and not part.is_stuck:
            break
        for alone in confirmed_failures(part.build(), tester):
            if alone.explains(failure):
                return diagnose_confirmed(alone, tester)
            earlier = earlier or (alone if part.is_stuck else None)
    return diagnose_confirmed(earlier, tester) if earlier else None


def _by_following_values(
    failure: Failure, parts: Parts, tester: Tester, progress: Progress
) -> Diagnosis | None:
    """One build gives all of TVM's values, and the oracle then replays each node on those."""
    progress("Following TVM's values through the model")
    case, forms, mismatch = failure.case, parts.imports.forms, failure.evidence
    assert isinstance(mismatch, Mismatch)
    wrong = case.proto.graph.output[mismatch.position].name
    names = [n for n in case.positions if n == wrong or (n in forms and forms[n].kind == "tensor")]
    if isinstance(results := tester.run(exposing(case, names)), Fault):
        return _by_trying_each_kind(failure, parts, tester, progress)
    own = {name: y for name, y in zip(names, results[0].outputs, strict=True) if is_tensor(y)}
    if wrong not in own or compare(own[wrong], mismatch.expected, mismatch.tolerance) is None:
        return None  # keeping every value has cured it, so a pass is at fault
    differing = set(_wrong_on_their_own_operands(parts, own, tester))
    kinds = ([ends[-1] for ends in part.alike if ends[-1] in differing] for part in parts.kinds())
    suspects = [its[0] for its in kinds if its]
    for done, position in enumerate(suspects):
        progress("Trying the nodes that differ", done, len(suspects))
        if not (
            failures := confirmed_failures(parts.part(position, own), tester, may_shorten=False)
        ):
            # The fault is in what the importer has folded, or needs more than one node.
            return _by_trying_each_kind(failure, parts, tester, progress)
        if (diagnosis := diagnose_confirmed(failures[0], tester)).verdict is Verdict.BUG:
            return diagnosis
    topic = "the precision of intermediate results"
    reason = (
        f"ONNX does not define {topic}. Each node is right on what TVM feeds it, but small "
        f"differences add up, so that TVM's {failure.description}."
    )
    return Diagnosis(failure, Verdict.UNSPECIFIED, reason, topic)


def _wrong_on_their_own_operands(parts: Parts, own: Values, tester: Tester) -> Iterator[int]:
    """All nodes are replayed in one model, in which none is connected to another."""
    case, known = parts.case, {**parts.values, **own}
    excerpt, fed, outputs = Excerpt(case), set(), []
    for node in case.proto.graph.node:
        read = dict.fromkeys(names_read_by(node))
        if not (any(name in own for name in node.output) and all(name in known for name in read)):
            continue
        for name in read:
            if name not in fed:
                fed.add(name)
                excerpt.add_input(name, known[name], known[name].shape)
        replayed = onnx.NodeProto()
        replayed.CopyFrom(node)
        replayed.output[:] = [name and f"{name} again" for name in node.output]
        excerpt.add_nodes([replayed])
        outputs += [name for name in node.output if name in own]
    replay = excerpt.unchecked(f"{name} again" for name in outputs)
    right = tester.oracle.values(replay)
    for name, tolerance in zip(outputs, tolerances(replay), strict=True):
        expected = right.get(f"{name} again")
        if expected is None or compare(own[name], expected, tolerance):
            yield case.positions[name]
