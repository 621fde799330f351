"""`conda_install.py FOLDER PLATFORM PACKAGE...` unpacks conda-forge's packages, for any system."""

import asyncio
import os
import sys

from rattler import GenericVirtualPackage, PackageName, Platform, Version, install, solve
from rattler.package.build_string import BuildString


async def main(folder: str, system: str, *packages: str) -> None:
    linux = {"__unix": "0", "__linux": "5.10", "__glibc": "2.28"}
    versions = {"__win": "10"} if system.startswith("win") else linux
    virtual = [
        GenericVirtualPackage(PackageName(n), Version(v), BuildString("0"))
        for n, v in versions.items()
    ]
    platforms = [Platform(system), Platform("noarch")]
    records = await solve(["conda-forge"], packages, platforms=platforms, virtual_packages=virtual)
    await install(records, folder, platform=Platform(system), show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
    # One of rattler's threads may still be using Python, and would crash as that shuts down.
    os._exit(0)
