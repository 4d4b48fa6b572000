import csv
import sys
from pathlib import Path

import ninecell
import ninecell.dask

package = Path(ninecell.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists()
assert (package / "_core.pyi").exists()

with open("airports.csv", encoding="utf-8", newline="") as file:
    rows = list(csv.DictReader(file))
tree = ninecell.KDTree([(float(row["lon"]), float(row["lat"])) for row in rows])
_, nearest = tree.query([2.35, 48.85], k=5)
print(len(tree.query_pairs(0.1001)), *(rows[i]["icao"] for i in nearest))
