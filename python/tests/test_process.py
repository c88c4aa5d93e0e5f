"""The life of the Java process. What could harm the tests' own process runs in another."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from stepnet import JavaError, StepRegressor, _session

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals or a shell")

PRELUDE = """
import os, sys, time, warnings
import numpy as np
from stepnet import StepRegressor, _session
def small(): return StepRegressor().fit([[0], [1]], [3, 4]).predict([[1]])[0]
noise = np.random.default_rng(0).normal(size=(200, 8))
def endless(): return StepRegressor(layers=3, time_limit=None, verbose=True).fit(noise[:, 1:], noise[:, 0])
"""


@pytest.fixture
def start():
    """Starts a script in a group of processes of its own, as a shell would."""
    started = []

    def script(text, **variables):
        child = subprocess.Popen(
            [sys.executable, "-u", "-c", PRELUDE + text],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env={**os.environ, **variables},
            start_new_session=True,
            # A job in the background inherits an ignored SIGINT.
            preexec_fn=(lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) if os.name == "posix" else None,
        )
        started.append(child)
        return child

    yield script
    for child in started:
        with child:
            child.kill()


def read_until(child, words):
    seen = ""
    for line in child.stdout:
        seen += line
        if words in line:
            return line
    pytest.fail(seen)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] in ("", "Z")


def small(level=4):
    return StepRegressor().fit([[0], [1]], [3, level]).predict([[1]])[0]


def test_threads_share_one_java_and_get_their_own_answers():
    java = _session.process()
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(small, range(64))) == list(range(64))
    assert _session.process() is java


@posix
def test_a_crash_fails_the_fit_under_way_and_no_other():
    noise = np.random.default_rng(0).normal(size=(200, 8))
    model = StepRegressor().fit([[0], [1]], [3, 4])
    java = _session.process()
    with ThreadPoolExecutor(1) as threads:
        fit = threads.submit(StepRegressor(layers=3).fit, noise[:, 1:], noise[:, 0])
        wait_until(lambda: any(call.begun for call in java._calls.copy().values()))
        assert model.predict([[1]]) == 4
        assert not fit.done()
        os.kill(java.pid, signal.SIGKILL)
        with pytest.raises(JavaError, match="ended by signal 9"):
            fit.result()
    assert model.predict([[1]]) == 4


@posix
def test_a_crash_while_idle_goes_unnoticed():
    small()
    java = _session.process()
    # Stopped first, so that the next command is sent before the death is known.
    os.kill(java.pid, signal.SIGSTOP)
    threading.Timer(0.3, os.kill, [java.pid, signal.SIGKILL]).start()
    assert small() == 4
    assert _session.process() is not java


@posix
def test_a_fork_gets_its_own_java(start):
    child = start(
        """
small()
ours = _session.process().pid
warnings.simplefilter("ignore", DeprecationWarning)
with _session._lock:
    fork = os.fork()
if fork == 0:
    print("fork", small(), _session.process().pid != ours)
    sys.exit()
os.waitpid(fork, 0)
print("parent", small(), _session.process().pid == ours)
""",
        PYTHONDEVMODE="1",
    )
    assert child.communicate()[0] == "fork 4.0 True\nparent 4.0 True\n"


@posix
def test_java_ends_with_a_killed_parent_even_if_a_fork_lives_on(start):
    child = start("""
small()
if os.fork() == 0:
    sys.stdin.read()
    os._exit(0)
print("java", _session.process().pid)
endless()
""")
    java = int(read_until(child, "java ").split()[1])
    read_until(child, "bound")
    assert not has_ended(java)
    child.kill()
    wait_until(lambda: has_ended(java))


@posix
def test_ctrl_c_returns_the_best_model_so_far(start):
    child = start("""
model = endless()
error = ((model.predict(noise[:, 1:]) - noise[:, 0]) ** 2).sum()
print("result", model.status_, np.isclose(error, model.objective_), error < 0.9 * 200 * noise[:, 0].var(), small())
""")
    read_until(child, "bound")
    os.killpg(child.pid, signal.SIGINT)
    assert "stopped on an interrupt" in read_until(child, "StoppedWarning")
    assert read_until(child, "result") == "result stopped True True 4.0\n"


@posix
def test_ctrl_c_twice_leaves_a_loop_of_fits(start):
    child = start("""
_session._TWICE_SECONDS = 600
try:
    while True:
        endless()
except KeyboardInterrupt:
    print("left", small())
""")
    for _ in range(2):
        read_until(child, "nodes")
        os.killpg(child.pid, signal.SIGINT)
    assert read_until(child, "left") == "left 4.0\n"


def test_javas_own_errors_are_passed_on(start):
    child = start("""
from stepnet import JavaError
for options in "-XX:+NoSuchOption", "-Xmx32m -XX:+UseSerialGC -XX:+PrintCommandLineFlags":
    os.environ["STEPNET_JAVA_OPTS"] = options
    try:
        StepRegressor().fit(np.zeros((1_000_000, 8)), np.zeros(1_000_000))
    except JavaError as error:
        print(repr(error))
print(small())
""")
    unknown, memory, after = child.communicate()[0].splitlines()
    assert "NoSuchOption" in unknown
    assert "out of memory" in memory
    assert "STEPNET_JAVA_OPTS=-Xmx8g" in memory
    assert after == "4.0"


@posix
@pytest.mark.parametrize(
    ("says", "variable", "words"),
    [
        (None, "PATH", "Java was not found"),
        (None, "JAVA_HOME", "which has no bin/java"),
        ('java version "1.8.0_402"', "PATH", "is Java 8, which is too old"),
        ('openjdk version "11.0.22" 2024-01-16', "JAVA_HOME", "is Java 11, which is too old"),
        ("Unable to locate a Java Runtime.", "PATH", "It said: Unable to locate"),
    ],
)
def test_a_missing_or_old_java_says_what_to_install(tmp_path, monkeypatch, says, variable, words):
    (tmp_path / "bin").mkdir()
    if says:
        (tmp_path / "bin/java").write_text(f"#!/bin/sh\necho '{says}' >&2\n")
        (tmp_path / "bin/java").chmod(0o755)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path / "bin" if variable == "PATH" else tmp_path))
    monkeypatch.setattr(_session, "_process", None)
    with pytest.raises(JavaError, match=words) as error:
        small()
    assert "Install a Java runtime, version 17 or newer" in str(error.value)
    done = subprocess.run([sys.executable, "-m", "stepnet", "--version"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (70, f"stepnet: {error.value}\n")
