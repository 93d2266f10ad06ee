"""Download and export the models that `scripts/benchmark models` takes, into a folder.

Run it with a Python that has torch, transformers, onnx and onnxscript.
"""

import shutil
import sys
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import hf_hub_download

PUBLISHED = {
    "piper": ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"),
    "minilm-quantised": ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx"),
}
BATCH, TOKENS = {0: "batch"}, {0: "batch", 1: "sequence"}
# Each has a name on Hugging Face, options of its call, and for each input an example and open dims.
EXPORTED = {
    "resnet": ("microsoft/resnet-50", {}, {"pixel_values": (torch.rand(2, 3, 64, 64), BATCH)}),
    "gpt2": (
        "distilbert/distilgpt2",
        {"use_cache": False},
        {name: (torch.ones(2, 5).long(), TOKENS) for name in ("input_ids", "attention_mask")},
    ),
    "whisper": (
        "openai/whisper-tiny",
        {"use_cache": False},
        {
            "input_features": (torch.rand(2, 80, 3000), BATCH),
            "decoder_input_ids": (torch.ones(2, 5).long(), TOKENS),
        },
    ),
}


class ByPosition(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: Any, names: list[str], options: dict[str, bool]) -> None:
        super().__init__()
        self.model, self.names, self.options = model, names, options

    def forward(self, *inputs: Any) -> Any:
        return self.model(**dict(zip(self.names, inputs, strict=True)), **self.options)[0]


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (repository, file) in PUBLISHED.items():
        shutil.copyfile(hf_hub_download(repository, file), folder / f"{name}.onnx")
    for name, (repository, options, inputs) in EXPORTED.items():
        model = transformers.AutoModel.from_pretrained(repository, attn_implementation="eager")
        torch.onnx.export(
            ByPosition(model, list(inputs), options).eval(),
            tuple(example for example, _ in inputs.values()),
            folder / f"{name}.onnx",
            input_names=list(inputs),
            dynamic_shapes=(tuple(dims for _, dims in inputs.values()),),
            opset_version=18,
            external_data=False,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
