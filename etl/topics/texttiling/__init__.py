"""Topic signatures from document structure: TR3 of Harabagiu and Lacatusu (2010), section 2.3."""
