"""What the odds make of a position: the danger to each area, and where units should go."""
