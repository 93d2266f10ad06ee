"""An incident as a folder, to send to Mutagraph's maintainers or to give to `check`."""

from pathlib import Path

from fuzzer.graph.files import save_case
from fuzzer.graph.packing import restored
from fuzzer.text.printable import printable
from fuzzer.text.saving import save
from storage.records import StoredCase, StoredIncident


def write_incident(incident: StoredIncident, case: StoredCase | None, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    lines = [f"{incident.kind}: {incident.summary}", f"at: {incident.at:%Y-%m-%d %H:%M} UTC"]
    lines += [f"pipeline: {case.pipeline}"] if case else []
    text = printable("\n".join([*lines, "", incident.detail.rstrip(), ""]))
    save(folder / "incident.txt", text)
    if case:
        save_case(restored(case), folder)
