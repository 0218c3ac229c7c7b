"""World War 1942: five powers in two sides, on a map of the world."""
