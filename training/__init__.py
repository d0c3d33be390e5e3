"""Scripts that rebuild the shipped models. See docs/training.md."""
