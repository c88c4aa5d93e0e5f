"""Puts the jar into the package. A source archive holds it already, so only a checkout needs a JDK and Maven."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

MODULES = ("core", "io", "report", "cli")


class JarHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        jar = root / "src" / "stepnet" / "stepnet.jar"
        if (root / "PKG-INFO").exists():
            return
        if built := os.environ.get("STEPNET_JAR"):
            shutil.copyfile(built, jar)
        else:
            build(root.parent, jar)


def build(checkout: Path, jar: Path) -> None:
    """Builds a copy, which holds no stale class and never disturbs a developer's own build."""
    maven = shutil.which("mvn")
    if maven is None:
        raise RuntimeError(
            "Building stepnet from a checkout needs Maven 3.8 or newer (mvn) and a JDK, version 17 or newer. "
            "Install them, or install stepnet's wheel or source archive, which hold the jar."
        )
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in (".mvn", *(f"{module}/src/main" for module in MODULES)):
            shutil.copytree(checkout / part, copy / part)
        for pom in (checkout / "pom.xml", *checkout.glob("*/pom.xml")):
            target = copy / pom.relative_to(checkout)
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(pom, target)
        options = ["--batch-mode", "--quiet", "-Dquick", "-Dmaven.test.skip=true", "-pl", "cli", "-am"]
        subprocess.run([maven, *options, "package"], cwd=copy, check=True)
        shutil.copyfile(copy / "cli" / "target" / "stepnet.jar", jar)
