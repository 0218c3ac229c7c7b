"""How a campaign looks and speaks."""
