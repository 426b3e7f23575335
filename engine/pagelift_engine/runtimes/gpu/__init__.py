"""Running the models on a GPU or another onnxruntime provider.

Drivers crash and hang, so they are loaded only in a worker process, which the engine can outlive.
"""
