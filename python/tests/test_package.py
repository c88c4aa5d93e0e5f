"""The installed package, and its page of the manual."""

import doctest
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from importlib.metadata import version

import stepnet
from conftest import ROOT
from stepnet._java import JAR


def test_the_command_is_the_jars_and_has_the_packages_version():
    command = shutil.which("stepnet", path=sysconfig.get_path("scripts"))
    assert subprocess.check_output([command, "--version"], text=True).split() == ["stepnet", version("stepnet")]
    refused = subprocess.run(
        [command, "fit", "-", "--target", "é"], input="a,b\n1,2\n", capture_output=True, encoding="utf-8"
    )
    assert refused.returncode == 2
    assert "standard input has no column 'é'" in refused.stderr


def test_the_command_does_not_wait_for_scikit_learn():
    subprocess.run(
        [sys.executable, "-c", "import sys, stepnet.__main__; assert 'numpy' not in sys.modules"], check=True
    )


def test_each_public_name_exists():
    assert [getattr(stepnet, name).__name__ for name in dir(stepnet)] == stepnet.__all__


def test_each_library_in_the_jar_has_its_licence_listed():
    with zipfile.ZipFile(JAR) as jar:
        names = jar.namelist()
        listed = re.findall(
            r"(?m)^\S.{23} (\S+) +(?:Apache|MIT|BSD|ISC)", jar.read("META-INF/THIRD-PARTY.txt").decode()
        )
        assert b"TERMS AND CONDITIONS FOR USE" in jar.read("META-INF/LICENSE")
    known = (*(folder + "/" for folder in listed), "dev/stepnet/")
    code = [re.sub(r"^META-INF/versions/\d+/", "", name) for name in names if name.endswith((".class", ".js"))]
    assert [name for name in code if not name.startswith(known)] == []


def test_the_examples_print_what_the_page_shows(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text("utf-8").replace("```", "")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))
    assert attempted > 0
    assert failed == 0


def test_the_packages_readme_runs(capsys):
    exec((ROOT / "python/README.md").read_text("utf-8").split("```")[1].removeprefix("python"), {})
    assert "Optimal" in capsys.readouterr().out
