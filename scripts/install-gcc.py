"""Installs conda-forge's GCC 16 in the directory given as the only argument."""

import asyncio
import sys

import rattler


async def install_gcc(prefix: str) -> None:
    virtual_packages = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], ["gxx=16"], virtual_packages=virtual_packages)
    await rattler.install(records, prefix, show_progress=False)


asyncio.run(install_gcc(sys.argv[1]))
