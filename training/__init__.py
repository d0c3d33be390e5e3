"""Scripts that rebuild the shipped models. See docs/method.md."""
