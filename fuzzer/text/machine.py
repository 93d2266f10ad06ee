"""Text without what tells of the machine that it comes from."""

import os
import pwd
import re
import socket
import sys
import tempfile
from pathlib import Path

# Not the path of a web address. One in quotes may hold spaces.
_START = r"(?:(?<![\w.)\]>])|(?<=\s-[A-Z]))(?<!:/)/(?=[^\s/])"
_PATH = re.compile(
    rf"""(?<=["']){_START}[^"'\n]*/[^"'\n]*(?=["'])|{_START}[^\s/"':,()]+/[^\s"':,()]*"""
)
# What of a path is the same on every machine. The first that fits decides.
_SHARED_ENDS = [
    re.compile(r".*/(?:site|dist)-packages/(.+)"),
    re.compile(r".*/((?:tvm|fuzzer)/.+\.py)"),
    re.compile(r".*/((?:src|include)/.+\.(?:cc|h))"),
    re.compile(r".*/([^/]+\.(?:py|pxi|cc|h|so))"),
]
_NOBODYS_NAMES = ("root", "localhost", "tvm", "onnx", "vm")  # and they are words of TVM's messages


def without_machine(text: str) -> str:
    """With no absolute path, user name or host name."""
    for folder in (Path.home(), Path.cwd(), sys.prefix, tempfile.gettempdir()):
        text = text.replace(str(folder), str(folder).replace(" ", "_"))
    text = _PATH.sub(lambda path: _shared_end(path[0]), text)
    for name, stand_in in _names().items():
        text = re.sub(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", stand_in, text)
    return text


def _shared_end(path: str) -> str:
    return next((found[1] for end in _SHARED_ENDS if (found := end.fullmatch(path))), "(path)")


def _names() -> dict[str, str]:
    host = socket.gethostname()
    users = [each.pw_name for each in pwd.getpwall() if each.pw_uid == os.getuid()]
    users += [os.environ.get("USER", ""), os.environ.get("LOGNAME", "")]
    names = dict.fromkeys([host, host.partition(".")[0]], "(host)") | dict.fromkeys(users, "(user)")
    return {name: said for name, said in names.items() if name and name not in _NOBODYS_NAMES}
