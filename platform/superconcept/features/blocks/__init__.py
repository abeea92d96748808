"""Blocks: each turns documents into some columns. Importing a block's module registers its kind."""

from superconcept.features.blocks import concepts, embeddings, terms, ties

__all__ = ["concepts", "embeddings", "terms", "ties"]
