"""The manifest: which files Pagelift needs, where they come from and their checksums."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HUB = "https://huggingface.co"
BUNDLED = Path(__file__).with_name("bundled")
"""Where a frozen build carries model files, laid out like the user's own folder."""


@dataclass(frozen=True)
class ModelFile:
    model: str
    repository: str
    revision: str
    name: str
    size: int
    sha256: str

    def url(self, endpoint: str) -> str:
        return f"{endpoint}/{self.repository}/resolve/{self.revision}/{self.name}"


@dataclass(frozen=True)
class Model:
    graph: ModelFile
    settings: ModelFile


def _file(model: str, entry: dict[str, Any], role: str) -> ModelFile:
    return ModelFile(model, entry["repository"], entry["revision"], **entry[role])


_MANIFEST = tomllib.loads(Path(__file__).with_name("manifest.toml").read_text("utf-8"))

MODELS = {
    name: Model(_file(name, entry, "graph"), _file(name, entry, "settings"))
    for name, entry in _MANIFEST["pipeline"].items()
}
PIPELINE = tuple(file for model in MODELS.values() for file in (model.graph, model.settings))

WEIGHTS, TOKENIZER = END_TO_END = tuple(
    _file(_MANIFEST["end-to-end"]["model"], _MANIFEST["end-to-end"], role)
    for role in ("weights", "tokenizer")
)
GROUPS = {"pipeline": PIPELINE, "end-to-end": END_TO_END}
