"""The stepnet command."""

import os
import signal
import subprocess
import sys

from stepnet import _java

_INTERNAL_ERROR = 70


def main() -> int:
    try:
        command = [*_java.command("dev.stepnet.cli.Main"), *sys.argv[1:]]
    except _java.JavaError as error:
        print(f"stepnet: {error}", file=sys.stderr)
        return _INTERNAL_ERROR
    if os.name == "posix":
        os.execve(command[0], command, _java.environment())
    # Windows cannot replace a process. Ctrl-C reaches Java too, which then ends with its result.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command, env=_java.environment())


if __name__ == "__main__":
    sys.exit(main())
