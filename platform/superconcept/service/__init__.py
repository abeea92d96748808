"""Saved models over HTTP, with no database: their own routes, and those of Annif's API."""
