"""An incident as a folder, to send to Mutagraph's maintainers or to give to `check`."""

from pathlib import Path

from fuzzer.graph.files import save_case
from fuzzer.graph.packing import restored
from fuzzer.text.printable import printable
from storage.records import StoredCase, StoredIncident


def write_incident(incident: StoredIncident, case: StoredCase | None, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    lines = [f"{incident.kind}: {incident.summary}", f"at: {incident.at:%Y-%m-%d %H:%M} UTC"]
    lines += [f"pipeline: {case.pipeline}"] if case else []
    text = printable("\n".join([*lines, "", incident.detail.rstrip(), ""]))
    (folder / "incident.txt").write_text(text, encoding="utf-8")
    if case:
        save_case(restored(case), folder)
