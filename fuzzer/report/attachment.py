"""Files as a zip, since GitHub takes no .onnx or .pb file."""

import io
import zipfile
from collections.abc import Mapping

ATTACHMENT = "case.zip"


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no time in it, so that the same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
