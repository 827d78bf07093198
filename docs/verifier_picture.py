"""Makes verifier.png, the README's picture: python docs/verifier_picture.py

It needs the `dev` extra, and Chromium on the path.
"""

import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import sync_playwright

from oracle.api import evaluate

SPEC = "keno/stake"
SECRET = {"server_seed": "5eed" * 6}
ROUND = {"client_seed": "lucky", "nonce": 7}
BET = {"risk": "classic", "picks": "3,7,19,24,36", "stake": 10}


def main() -> None:
    commitment = evaluate(SPEC, "seed.commit", SECRET)
    link = urlencode({"spec": SPEC, **SECRET, **ROUND, **BET, "commitment": commitment})
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        out = Path(folder, "verifier.html")
        command = [sys.executable, "-m", "oracle", "verifier", "--spec", SPEC, "--out", out]
        subprocess.run(command, check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1060, "height": 738})
        page.goto(f"{out.as_uri()}#{link}")
        picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    # A palette makes the file much smaller.
    paletted = picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    paletted.save(Path(__file__).with_name("verifier.png"), optimize=True)


if __name__ == "__main__":
    main()
