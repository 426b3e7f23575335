"""Batches and watched folders."""
