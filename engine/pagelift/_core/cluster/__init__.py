"""Spreading a batch's pages over the workers of a Dask cluster, each with an engine of its own."""
