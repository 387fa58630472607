"""The one value in the graph that depends on other collections: each entity's identity across the workspace."""

from themeflow.workspace.session import Session


def align_identities(session: Session) -> None:
    """Give `Entity` nodes the identities of the view `entities`. A namesake that arrives or leaves can change one."""
    wanted = session.database.run("runner/identities")
    held = session.graph.read("engine/identities")
    if held.height:
        found = held.join(wanted, ["collection", "id"], suffix="_wanted")
        stale = found.filter(found["identity"].ne_missing(found["identity_wanted"]))
        session.graph.update("Entity", stale.select("key", "collection", "id", identity="identity_wanted"))
