"""Run the real command, and wait for what it does."""

import os
import shlex
import subprocess
import sys
import time


def command_line(arguments):
    return [sys.executable, "-m", "kbuild", *shlex.split(arguments)]


def run_kbuild(arguments, folder, status=0, input="", **variables):
    options = {"cwd": folder, "env": os.environ | variables, "input": input, "encoding": "utf-8"}
    done = subprocess.run(command_line(arguments), capture_output=True, **options)
    assert done.returncode == status, done.stderr
    return done


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
