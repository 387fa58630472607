"""The methods of the two papers, as they describe them."""
