"""Write the handout's folder and zip: `python -m tools.handout CHAPTERS FOLDER`."""

import sys
from pathlib import Path

from extensions.handout.folder import ZIP, write_handout, write_zip

if __name__ == "__main__":
    handout = Path(sys.argv[2])
    write_zip(write_handout(Path(sys.argv[1]), handout), handout.parent / ZIP)
    print(f"The handout is in {handout}, and zipped in {handout.parent / ZIP}.")
