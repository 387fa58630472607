"""G-FLOW's approximate discourse graph (Christensen et al. 2013, sections 3 and 4.3)."""
