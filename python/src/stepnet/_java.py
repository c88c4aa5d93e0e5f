"""Finds Java, and says how to start the jar. The options are those of the launcher in the repository's root."""

import locale
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

JAR = Path(__file__).resolve().with_name("stepnet.jar")

_OLDEST = 17
_INSTALL = (
    f"Install a Java runtime, version {_OLDEST} or newer, as with 'conda install -c conda-forge openjdk', "
    "'apt install default-jre-headless', 'brew install --cask temurin' or the installer from adoptium.net."
)
_OPTION_VARIABLES = ("STEPNET_JAVA_OPTS", "JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")


class JavaError(RuntimeError):
    """Java is missing or too old, ran out of memory, or failed. The message holds Java's own words."""


def command(main_class: str) -> list[str]:
    java = _find()
    _require_recent(java)
    given = " ".join(os.environ.get(name, "") for name in _OPTION_VARIABLES)
    return [
        java,
        # By default the JVM writes its own warnings to standard output, where they would spoil a result.
        "-XX:+DisplayVMOutputToStderr",
        "-Xlog:disable",
        "-Xlog:all=warning,cds*=off:stderr",
        "-XX:FreqInlineSize=60",
        "-XX:InlineSmallCode=600",
        # The JVM refuses two collectors.
        *([] if re.search(r"\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC", given) else ["-XX:+UseParallelGC"]),
        *os.environ.get("STEPNET_JAVA_OPTS", "").split(),
        "-cp",
        str(JAR),
        main_class,
    ]


def environment() -> dict[str, str]:
    # In an ASCII locale the JVM garbles other letters in arguments and file names.
    return {**os.environ, **({"LC_ALL": "C.UTF-8"} if locale.getencoding() == "ANSI_X3.4-1968" else {})}


def hidden_window() -> int:
    """The flag without which Windows opens a console for Java. It also keeps the parent's Ctrl-C from Java."""
    if sys.platform == "win32":
        return subprocess.CREATE_NO_WINDOW
    return 0


def _find() -> str:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=Path(home, "bin") if home else None)
    if java is not None:
        return os.path.abspath(java)
    if home:
        raise JavaError(f"JAVA_HOME is {home}, which has no bin/java. {_INSTALL} Then correct JAVA_HOME, or unset it.")
    raise JavaError(f"Java was not found. {_INSTALL} Then put it on the PATH, or set JAVA_HOME.")


def _require_recent(java: str) -> None:
    try:
        said = subprocess.run(
            [java, "-version"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            creationflags=hidden_window(),
            check=False,
        ).stdout
    except OSError as error:
        said = str(error)
    # Java 8 calls itself 1.8. On macOS without Java, the command exists and only says so.
    version = re.search(r' version "(?:1\.)?(\d+)', said)
    if version is None:
        raise JavaError(f"{java} does not start. {_INSTALL} It said: {said.strip()}")
    if int(version[1]) < _OLDEST:
        raise JavaError(f"{java} is Java {version[1]}, which is too old. {_INSTALL} JAVA_HOME chooses among several.")
