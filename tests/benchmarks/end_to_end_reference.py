"""Compare the converted model with transformers in fp32.

    python tests/benchmarks/end_to_end_reference.py OTHER_PYTHON PICTURE...

OTHER_PYTHON has torch, transformers and Pillow; this one has Pagelift and its end-to-end model.
Both get the same tiles of a full page. Ours answers; the reference then says, at every token of
that answer, which one it would have chosen.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

THREADS, MOST_TOKENS = 2, 700


def go_on(*_):
    return True


def record_ours(picture, record):
    from pagelift._geometry import Box
    from pagelift._models import store
    from pagelift_engine.end_to_end import conversion, decoding, network, tiling
    from pagelift_engine.end_to_end.granite.language import Granite
    from pagelift_models import TOKENIZER

    pixels = np.asarray(Image.open(picture).convert("RGB"))
    language, folder = Granite(store.load(TOKENIZER)), conversion.Conversion().prepared(go_on)
    frame = Box(0, 0, pixels.shape[1], pixels.shape[0])
    grid = tiling.grid_for(frame, 1, language.tile_size, language.most_tiles_along)
    tiles, prompt = (
        tiling.tiles_of(pixels, grid, language.tile_size),
        language.prompt("page", *grid),
    )
    seen, decoder = network.encode(folder, tiles, THREADS, go_on), network.Decoder(folder, THREADS)
    embeddings = decoder.embed(prompt)
    embeddings[np.array(prompt) == language.image_token] = seen
    logits = decoding.take_in(decoder, embeddings, go_on)
    grammar = language.grammar("page")
    answer = decoding.decode(decoder, grammar, logits, len(prompt), [], MOST_TOKENS, go_on).tokens
    grammar = language.grammar("page")
    is_coordinate = [grammar.advance(token) != token for token in answer]
    np.savez(record, tiles=tiles, seen=seen, prompt=prompt, answer=answer, placing=is_coordinate)


def compare(picture, record):
    import torch
    from transformers import AutoModelForImageTextToText, AutoProcessor

    name, ours = "ibm-granite/granite-docling-258M", np.load(record)
    processor = AutoProcessor.from_pretrained(name)
    content = [{"type": "image"}, {"type": "text", "text": "Convert this page to docling."}]
    messages = [{"role": "user", "content": content}]
    text = processor.apply_chat_template(messages, add_generation_prompt=True)
    theirs = processor(text=text, images=[Image.open(picture).convert("RGB")], return_tensors="pt")

    pixels = torch.tensor(ours["tiles"]).permute(0, 3, 1, 2)[None] / 127.5 - 1
    tokens = torch.tensor(np.concatenate([ours["prompt"], ours["answer"]]))[None]
    model = AutoModelForImageTextToText.from_pretrained(name, dtype=torch.float32)
    with torch.no_grad():
        output = model(input_ids=tokens, pixel_values=pixels)
    seen = torch.cat(output.image_outputs.pooler_output).numpy().reshape(ours["seen"].shape)
    same = output.logits[0, len(ours["prompt"]) - 1 : -1].argmax(-1).numpy() == ours["answer"]
    placing = ours["placing"]
    print(
        Path(picture).name,
        f"same prompt: {ours['prompt'].tolist() == theirs['input_ids'][0].tolist()}",
        f"tiles differ by {(pixels - theirs['pixel_values']).abs().mean() * 127.5:.2f} of 255",
        f"embeddings differ by {np.linalg.norm(ours['seen'] - seen) / np.linalg.norm(seen):.1e}",
        f"same tokens of text and tags: {same[~placing].sum()} of {(~placing).sum()}",
        f"same coordinates: {same[placing].sum()} of {placing.sum()}",
        sep="\n  ",
    )


if __name__ == "__main__":
    if sys.argv[1] == "--compare":
        compare(*sys.argv[2:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            for path in sys.argv[2:]:
                record_ours(path, f"{scratch}/ours.npz")
                command = [sys.argv[1], __file__, "--compare", path, f"{scratch}/ours.npz"]
                subprocess.run(command, check=True)
