"""Another OCR program, for compare.py: a path comes in on each line, and its text goes out.

It runs in the peers' own environment and imports nothing of Pagelift.
"""

import json
import os
import subprocess
import sys
from pathlib import Path


def faster_paddle(size):
    from faster_paddle import OcrEngine

    engine = OcrEngine(model_size=size)
    return lambda path: engine.ocr(Path(path).read_bytes())["text"]


def rapidocr():
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "error"})
    return lambda path: "\n".join(engine(path).txts or ())


def tesseract():
    def read(path):
        language = json.loads(Path(path).with_suffix(".truth.json").read_bytes()).get("language")
        name = {"de": "deu", "fr": "fra", "zh": "chi_sim"}.get(language, "eng")
        # Its threads slow it down on a small machine.
        environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
        command = ["tesseract", path, "-", "-l", name]
        return subprocess.run(command, capture_output=True, env=environment).stdout.decode()

    return read


if __name__ == "__main__":
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    program, *arguments = sys.argv[1].split(":")
    read = {"faster-paddle": faster_paddle, "rapidocr": rapidocr, "tesseract": tesseract}[program]
    read = read(*arguments)
    for line in sys.stdin:
        print(json.dumps(read(json.loads(line))), file=answers, flush=True)
