"""Articles for tests. All of them are our own, about invented events and people."""

from pathlib import Path

from themeflow import Workspace

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "dam-collapse"

BRIDGE = {
    "closure.txt": """Orlen Bridge closed after cracks are found

March 4, 2031

Engineers closed the Orlen Bridge in Tessaly on Tuesday after inspectors found deep cracks in two piers.
The closure forced 12,000 drivers onto a mountain road.

Mayor Ilse Karvan ordered a free ferry service across the river. She said the town would pay for the boats.
""",
    "repairs.txt": """Repairs to the Orlen Bridge will take a year

March 7, 2031

Repairs to the Orlen Bridge will take a year and cost $9 million, the roads ministry said on Friday.
The ministry blamed winter floods for the cracks in the piers.

Shop owners in Tessaly demanded compensation for the closure of the bridge. However, the ministry refused to pay them.
""",
}

ORCHARD = {
    "frost.txt": """Late frost ruins the Velm cherry crop

May 12, 2031

A late frost destroyed most of the cherry crop in the Velm valley on Monday, growers said.
Farmers lit thousands of candles between the trees to warm the blossom.

The growers' union asked the government for emergency loans.
""",
}


def write_story(folder, story):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in story.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def build_bridge(folder):
    workspace = Workspace(folder / "w")
    workspace.ingest(write_story(folder / "bridge", BRIDGE), "bridge", jobs=1)
    return workspace
