"""The shipped models. The scripts in training/ rebuild them."""
