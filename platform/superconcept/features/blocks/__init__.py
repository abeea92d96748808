"""Blocks: each turns documents into some columns. Importing a block's module registers its kind."""

from superconcept.features.blocks import concepts, terms

__all__ = ["concepts", "terms"]
