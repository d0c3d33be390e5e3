"""Trains the models in kbuild/models/definitions. See docs/definitions.md."""
