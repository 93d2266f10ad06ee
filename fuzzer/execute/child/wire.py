"""Messages between processes: a JSON tree, followed by the bytes and tensors that it refers to."""

import json
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
import onnx

Message = dict[str, Any]


def send(connection: Connection, message: Message) -> None:
    blobs: list[bytes] = []

    def set_aside(value: Any) -> Message:
        is_bytes = isinstance(value, bytes)
        # TensorProto carries the dtypes that numpy's own formats lose, such as bfloat16.
        blobs.append(
            value
            if is_bytes
            else onnx.numpy_helper.from_array(np.asarray(value)).SerializeToString()
        )
        return {"$blob": "bytes" if is_bytes else "tensor"}

    connection.send_bytes(json.dumps(message, default=set_aside).encode())
    for blob in blobs:
        connection.send_bytes(blob)


def receive(connection: Connection) -> Message:
    def fetch(item: Message) -> Any:
        if "$blob" not in item:
            return item
        blob = connection.recv_bytes()
        if item["$blob"] == "bytes":
            return blob
        return onnx.numpy_helper.to_array(onnx.TensorProto.FromString(blob))

    message: Message = json.loads(connection.recv_bytes(), object_hook=fetch)
    return message
