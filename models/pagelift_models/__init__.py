"""The manifest: which files Pagelift needs, where they come from and their checksums."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

HUB = "https://huggingface.co"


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


def _read_manifest() -> dict[str, Model]:
    manifest = tomllib.loads(files(__name__).joinpath("manifest.toml").read_text("utf-8"))
    return {
        name: Model(
            graph=ModelFile(name, entry["repository"], entry["revision"], **entry["graph"]),
            settings=ModelFile(name, entry["repository"], entry["revision"], **entry["settings"]),
        )
        for name, entry in manifest.items()
    }


MODELS = _read_manifest()
PIPELINE = tuple(file for model in MODELS.values() for file in (model.graph, model.settings))
