"""Opens reports of real searches in Chromium. Usage: browser_test.py EPISWEEP"""

# ruff: noqa: ANN001, ANN201, ANN206

import random
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from chromium import Chromium

SKIPPED = 77
BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
NAMES = [b"<script>window.ran=1</script>", b"</svg><img/src/onerror=ran=1>", b"=1+1\"'&\x01\xff", b"W" * 300]
TRAIT = "</title><i>t"
# Flags, and the figures that the report must have beside those of every report.
SEARCHES = {
    "two_class": (["--trait", TRAIT, "--ignore=time", "--orders=4"], {"cells-order-4"}),
    "quantitative": (["--trait=time", "--ignore", TRAIT, "--orders=3"], {"cells-order-3"}),
    "survival": (
        ["--time=time", "--event", TRAIT, "--orders=1,2", "--permutations=19"],
        {"cells-order-1", "cells-order-2", "survival-order-1", "survival-order-2", "permutations"},
    ),
}


def write_table(path):
    draw = random.Random(1)
    columns = [*NAMES, b"time", TRAIT.encode()]
    lines = [b"\t".join(b'"%s"' % name.replace(b'"', b'""') for name in columns)]
    for _ in range(300):
        calls = [draw.randrange(3) for _ in NAMES]
        time = draw.expovariate(1 + 3 * ((calls[0] + calls[1]) % 2))
        lines.append("\t".join(map(str, [*calls, time, int(draw.random() < 0.7)])).encode())
    path.write_bytes(b"\n".join(lines) + b"\n")


class ReportInBrowser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.dir = Path(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        write_table(cls.dir / "study.tsv")
        for name, (flags, _) in SEARCHES.items():
            command = [sys.argv[1], "run", "--table=study.tsv", "--backend=cpu", "--out", name, *flags]
            subprocess.run(command, cwd=cls.dir, check=True, stdout=subprocess.DEVNULL)
        cls.browser = Chromium(BROWSER, cls.dir)
        cls.addClassCleanup(cls.browser.close)

    def open(self, name):
        self.browser.open(self.dir / name / "report.html")

    def each(self, selector, expression):
        return self.browser.evaluate(f"[...document.querySelectorAll('{selector}')].map(e => {expression})")

    def test_names_stay_text(self):
        for name in SEARCHES:
            with self.subTest(name):
                self.open(name)
                self.assertIsNone(self.browser.evaluate("window.ran"))
                self.assertEqual(self.each("script, img, i", "e.tagName"), ["SCRIPT"])
                self.assertEqual(self.browser.complaints(), [])
                shown = self.each("bdi", "e.textContent")
                for expected in (NAMES[0].decode(), NAMES[1].decode(), "=1+1\"'&\\x01\\xff"):
                    self.assertIn(expected, shown)

    def test_every_figure_holds_its_labels(self):
        overflow = """(({x, y, width, height}) => Math.max(-x, -y, x + width - e.viewBox.baseVal.width,
                       y + height - e.viewBox.baseVal.height))(e.getBBox())"""
        for name, (_, figures) in SEARCHES.items():
            with self.subTest(name):
                self.open(name)
                self.each("details", "e.open = true")
                expected = {f"{figure}.svg" for figure in figures | {"scores-by-order", "network"}}
                self.assertEqual(set(self.each("a[download]", "e.download")), expected)
                self.assertLess(max(self.each("svg", overflow)), 1)

    def test_a_phone_does_not_scroll_sideways(self):
        self.browser.call(
            "Emulation.setDeviceMetricsOverride", width=380, height=800, deviceScaleFactor=1, mobile=False
        )
        self.addCleanup(self.browser.call, "Emulation.clearDeviceMetricsOverride")
        self.open("two_class")
        self.assertEqual(self.each("html", "e.scrollWidth - e.clientWidth"), [0])

    def test_a_heading_sorts_its_table(self):
        self.open("survival")
        table = "#top .scroll:last-of-type"
        by_rank = [float(key) for key in self.each(f"{table} td:nth-child(5)", "e.dataset.key")]
        self.assertEqual(len(set(by_rank)), 6)
        for descending in (False, True):
            self.each(f"{table} th:nth-child(5) button", "e.click()")
            shown = self.each(f"{table} td:nth-child(5)", "e.textContent.replace('−', '-')")
            self.assertEqual(shown, [f"{score:.3f}" for score in sorted(by_rank, reverse=descending)])

    def test_a_link_saves_a_well_formed_figure(self):
        self.open("two_class")
        self.each("#model a[download]", "e.click()")
        self.browser.wait_for_download()
        svg = ElementTree.parse(self.dir / "cells-order-4.svg").getroot()
        self.assertEqual(
            {element.tag.split("}")[1] for element in svg.iter()}, {"svg", "title", "rect", "text"}
        )
        self.assertIn(NAMES[1].decode(), svg.findtext("{http://www.w3.org/2000/svg}title"))
        self.assertIn("sans-serif", svg.get("font-family"))


if __name__ == "__main__":
    if BROWSER is None:
        print("Skipped: chromium is not installed")
        sys.exit(SKIPPED)
    unittest.main(argv=sys.argv[:1])
