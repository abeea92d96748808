"""Classifiers, and the model that a user keeps."""
