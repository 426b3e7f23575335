"""Running ONNX graphs, on the processor or on a device."""
