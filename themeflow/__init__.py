"""Turn related articles into a short, coherent, cited brief."""
