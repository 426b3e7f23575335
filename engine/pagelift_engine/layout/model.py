"""PyMuPDF's bundled layout model, set up to do only the work that we need.

Its interface is barely documented; PyMuPDF is pinned, and only this module knows the interface.
"""

from functools import cache, partial
from inspect import getmodule
from pathlib import Path
from typing import Any

import cv2
import pymupdf

from pagelift._core.sources.source import Pixels
from pagelift_engine.runtimes.cpu import ALL_CORES, cpu_session
from pagelift_engine.runtimes.graphs import cache as graphs
from pagelift_engine.runtimes.processor import this_processor

_PICTURE_SIZE = 300, 300  # pixels; what the model was trained on
_FEATURE_SIZE = 100  # pixels across its feature maps, which cost most of its time


class LayoutModel:
    def __init__(self) -> None:
        # Unless this is set, importing loads a second copy of the model for PyMuPDF's own use.
        pymupdf._get_layout = lambda *_, **__: None
        from pymupdf import layout
        from pymupdf.layout.onnx.BoxRFDGNN import BoxRFDGNN
        from pymupdf.layout.onnx.ImageFeatureExtractorV1 import ImageFeatureExtractorV1

        pymupdf._get_layout = None
        # The picture has the model's size already, and our own grids know rules and merged cells.
        vars(getmodule(ImageFeatureExtractorV1))["resize_image"] = lambda picture, _: picture
        vars(getmodule(BoxRFDGNN))["TableGridExtractor"] = lambda *_, **__: None

        class Model(BoxRFDGNN):  # type: ignore[misc]
            def load_onnx_model(self, path: str) -> None:
                self.session = cpu_session(Path(path).read_bytes(), threads=1)

        class Extractor(ImageFeatureExtractorV1):  # type: ignore[misc]
            """Looks at `picture`, which spares putting it into the page and drawing it again."""

            def predict(self, _: Pixels, **options: Any) -> None:
                with ALL_CORES:
                    super().predict(self.picture, **options)

        source = Path(layout.__file__).with_name("resources") / "onnx" / "feature_imf1.onnx"
        features = graphs.cached("layout", pymupdf.__version__.encode(), lambda: _lighter(source))
        self._model = Model(imf_model_path="", table_grid_model_ver="V1")
        self._extractor = partial(Extractor, cpu_session(features, this_processor().threads))

    def groups(self, page: pymupdf.Page, picture: Pixels) -> list[tuple[str, list[float]]]:
        """The class and the box of each group of the page's lines. `picture` is grey."""
        small = cv2.resize(picture, _PICTURE_SIZE, interpolation=cv2.INTER_LINEAR)
        self._model.feature_extractor = self._extractor()
        self._model.feature_extractor.picture = cv2.cvtColor(small, cv2.COLOR_GRAY2RGB)
        groups = self._model.predict(page, return_raw=True)
        # Its maps lie in the middle of the arena that the detector needs next.
        self._model.feature_extractor = None
        return [(group["class_name"], group["group_bbox"][:4]) for group in groups]


@cache
def layout_model() -> LayoutModel:
    return LayoutModel()


def _lighter(source: Path) -> bytes:
    from pagelift_engine.runtimes.graphs.shaping import shaped_layout_features

    return shaped_layout_features(source.read_bytes(), _FEATURE_SIZE)
